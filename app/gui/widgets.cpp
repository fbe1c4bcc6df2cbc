#include "widgets.h"

#include "core/wording/wording.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QFontDatabase>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QShortcut>
#include <QToolTip>

namespace opwright::gui {

QLabel* plainLabel(const QString& name, const QString& text)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

void emphasise(QWidget* widget, double scale)
{
    QFont font = widget->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * scale);
    widget->setFont(font);
}

QPushButton* plainButton(const QString& name, const QString& text)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);
    return button;
}

QLineEdit* searchField(const QString& name, const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(placeholder);
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    QObject::connect(new QShortcut(QKeySequence::Find, field), &QShortcut::activated, field,
                     [field] { field->setFocus(Qt::ShortcutFocusReason); });
    return field;
}

void copyAndSaySo(const QString& text, QWidget* beside)
{
    QApplication::clipboard()->setText(text);
    QToolTip::showText(beside->underMouse() ? QCursor::pos() : beside->mapToGlobal(QPoint()),
                       Text::tr("Copied"), beside);
}

void paintEmptyState(QWidget* viewport, const QString& text)
{
    QPainter painter(viewport);
    painter.setPen(colourOf(Tone::Quiet));
    painter.drawText(viewport->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     text);
}

QPlainTextEdit* textView(const QString& name, const QString& title)
{
    auto* view = new QPlainTextEdit;
    view->setObjectName(name);
    view->setAccessibleName(title);
    view->setReadOnly(true);
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    view->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    return view;
}

QWidget* withBrowseButton(QLineEdit* edit, const QString& title, PathKind kind)
{
    auto* row = new QWidget;
    auto* browse = plainButton({}, Text::tr("Browse…"));
    edit->setAccessibleName(title);
    edit->setAcceptDrops(false); // The window takes them.
    browse->setAccessibleDescription(title);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(edit);
    layout->addWidget(browse);
    row->setFocusProxy(edit);
    QObject::connect(browse, &QPushButton::clicked, edit, [edit, kind] {
        const auto options = QFileDialog::DontResolveSymlinks;
        const QString path =
            kind == PathKind::Folder
                ? QFileDialog::getExistingDirectory(edit, {}, edit->text(),
                                                    options | QFileDialog::ShowDirsOnly)
                : QFileDialog::getOpenFileName(edit, {}, edit->text(), {}, nullptr, options);
        if (!path.isEmpty()) {
            edit->setText(path);
            Q_EMIT edit->textEdited(path);
            Q_EMIT edit->returnPressed();
            Q_EMIT edit->editingFinished();
        }
    });
    return row;
}

bool confirm(QWidget* parent, const QString& question, const QString& action)
{
    return confirmOrChoose(parent, question, action, {}, {}).has_value();
}

std::optional<QString> confirmOrChoose(QWidget* parent, const QString& question,
                                       const QString& action, const QString& menuTitle,
                                       const QStringList& alternatives)
{
    QMessageBox box(QMessageBox::Question, "Opwright", question, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    QPushButton* agree = box.addButton(action, QMessageBox::AcceptRole);
    agree->setObjectName("agree");
    box.setDefaultButton(QMessageBox::Cancel);
    std::optional<QString> chosen;
    if (!alternatives.isEmpty()) {
        auto* menu = new QMenu(&box);
        box.addButton(menuTitle, QMessageBox::ActionRole)->setMenu(menu);
        for (const QString& each : alternatives)
            menu->addAction(each, &box,
                            [&, each] {
                                chosen = each;
                                box.reject();
                            })
                ->setObjectName(each);
    }
    box.exec();
    return box.clickedButton() == agree ? QString() : chosen;
}

void inform(QWidget* parent, const QString& text)
{
    QMessageBox box(QMessageBox::Information, "Opwright", text, QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

void informOfFailure(QWidget* parent, const std::function<void()>& action)
{
    if (const auto failure = failureOf(action))
        inform(parent, summaryOf(failure->finding));
}

TypingPause::TypingPause(const std::function<void()>& judge)
{
    setSingleShot(true);
    setInterval(400);
    callOnTimeout(judge);
}

Dialog::Dialog(const QString& title, QSize size, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    resize(size);
}

QDialogButtonBox* Dialog::makeButtons(QDialogButtonBox::StandardButton first)
{
    auto* buttons = new QDialogButtonBox(first);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    return buttons;
}

QString shownPath(const QString& path)
{
    const bool isInHome = !platform::isWindows() && path.startsWith(QDir::homePath() + '/');
    return isInHome ? '~' + path.mid(QDir::homePath().size()) : QDir::toNativeSeparators(path);
}

PathLabel::PathLabel(const QString& path)
{
    setTextFormat(Qt::PlainText);
    setText(path);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void PathLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.drawText(rect(), Qt::AlignVCenter,
                     fontMetrics().elidedText(text(), Qt::ElideMiddle, width()));
}

void SignLabel::setTone(Tone tone)
{
    m_tone = tone;
    update();
}

void SignLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QIcon(signOf(m_tone, colourOf(m_tone))).paint(&painter, rect());
}

QHBoxLayout* rowOf(const QWidgetList& widgets)
{
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets)
        row->addWidget(widget);
    row->addStretch();
    return row;
}

} // namespace opwright::gui
