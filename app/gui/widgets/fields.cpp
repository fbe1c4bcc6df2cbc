#include "fields.h"

#include <QFileDialog>
#include <QShortcut>

namespace opwright::gui {

QLineEdit* textField(const QString& name, const QString& hint)
{
    auto* field = named(name, new QLineEdit);
    field->setAccessibleName(hint);
    field->setPlaceholderText(hint);
    field->setAcceptDrops(false); // The window takes them.
    return field;
}

QLineEdit* searchField(const QString& name, const QString& hint)
{
    QLineEdit* field = textField(name, hint);
    new QShortcut(QKeySequence::Find, field, [field] { field->setFocus(Qt::ShortcutFocusReason); });
    auto* emptying = new QShortcut(Qt::Key_Escape, field, field, &QLineEdit::clear);
    emptying->setContext(Qt::WidgetShortcut);
    emptying->setEnabled(false);
    QObject::connect(field, &QLineEdit::textChanged, emptying,
                     [emptying](const QString& text) { emptying->setEnabled(!text.isEmpty()); });
    return field;
}

QCheckBox* checkBox(const QString& name, const QString& text, bool isChecked)
{
    auto* box = named(name, new QCheckBox(text));
    box->setChecked(isChecked);
    return box;
}

QPlainTextEdit* textView(const QString& name, const QString& title)
{
    auto* view = named(name, new QPlainTextEdit);
    view->setAccessibleName(title);
    view->setReadOnly(true);
    view->setTabChangesFocus(true);
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    view->setFont(fontOf(Type::Code));
    view->document()->setDocumentMargin(px::gap);
    view->viewport()->setAutoFillBackground(false);
    return view;
}

Row* withBrowseButton(QLineEdit* edit, PathKind kind)
{
    auto* browse = new Button(edit->objectName() + "Browse", Button::tr("Browse…"));
    browse->setAccessibleDescription(edit->accessibleName());
    browse->does([edit, kind] {
        const auto options = QFileDialog::DontResolveSymlinks;
        const QString path =
            kind == PathKind::Folder
                ? QFileDialog::getExistingDirectory(edit, {}, edit->text(),
                                                    options | QFileDialog::ShowDirsOnly)
                : QFileDialog::getOpenFileName(edit, {}, edit->text(), {}, nullptr, options);
        if (!path.isEmpty()) {
            edit->setText(path);
            edit->setFocus();
            Q_EMIT edit->editingFinished();
        }
    });
    return (new Row)->add(edit, 1)->add(browse);
}

Picker::Picker(const QString& name, const Entries& entries, const QString& chosen)
{
    setObjectName(name);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    for (const auto& [value, title] : entries)
        addItem(title, value);
    if (findData(chosen) < 0)
        addItem(chosen, chosen);
    setCurrentIndex(findData(chosen));
}

Picker* Picker::typable()
{
    setEditable(true);
    setInsertPolicy(NoInsert);
    setCompleter(nullptr);
    lineEdit()->setCursorPosition(0);
    // Its text then starts where that of the other lists does.
    lineEdit()->setTextMargins(-px::tight, 0, 0, 0);
    return this;
}

QString Picker::value() const
{
    const int index = findText(currentText());
    return index < 0 ? currentText().trimmed() : itemData(index).toString();
}

QStringList commonGpus()
{
    return {"A100", "H100",    "A100, H100", "H200",    "B200",
            "L40S", "RTX3090", "RTX4090",    "RTX5090", "T4"};
}

TypingPause::TypingPause(const std::function<void()>& judge)
{
    constexpr int restMs = 500;
    setSingleShot(true);
    setInterval(restMs);
    callOnTimeout(judge);
}

} // namespace opwright::gui
