#include "tests/support/wizard_user.h"

#include "app/gui/table.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QTableView>
#include <QTest>
#include <QTextBrowser>
#include <QTimer>

namespace opwright::test {
namespace {

constexpr int patienceMs = 900'000;

void press(QWidget* button)
{
    QVERIFY(button && button->isVisible() && button->isEnabled());
    QTest::mouseClick(button, Qt::LeftButton, {}, {10, button->height() / 2});
}

} // namespace

WizardUser::WizardUser(const QString& project) : wizard({}, project)
{
    wizard.show();
    QVERIFY(QTest::qWaitForWindowExposed(&wizard));
}

QString WizardUser::card(const QString& python) const
{
    if (!QTest::qWaitFor([&] { return find<QFrame>(python) && find<QFrame>(python)->isVisible(); },
                         60'000))
        return {};
    const auto* frame = find<QFrame>(python);
    return mapped(frame->findChildren<QLabel*>(), &QLabel::text).join('\n') + "\n[" +
           frame->findChild<QAbstractButton*>("start")->text() + ']';
}

void WizardUser::clickOnCard(const QString& python, const QString& button) const
{
    QVERIFY(!card(python).isEmpty());
    press(find<QFrame>(python)->findChild<QAbstractButton*>(button));
}

void WizardUser::waitForChecks() const
{
    const auto* what = wizard.page(gui::Goal)->findChild<QLabel*>("checking");
    QTRY_VERIFY_WITH_TIMEOUT(what->text().isEmpty(), 300'000);
}

void WizardUser::useEnvironment(const QString& path) const
{
    type("pythonPath", path);
    QTest::keyClick(find<QLineEdit>("pythonPath"), Qt::Key_Return);
    QTRY_COMPARE(wizard.currentId(), gui::Goal);
    waitForChecks();
}

void WizardUser::makeEnvironment(const QString& folder) const
{
    click("makeNew");
    waitForChecks();
    type("newFolder", folder);
    QTest::keyClick(find<QLineEdit>("newFolder"), Qt::Key_Return);
    waitForChecks();
}

void WizardUser::chooseOps(const QStringList& ops) const
{
    waitForChecks();
    click("chooseOps");
    click("none");
    for (const QString& op : ops)
        tick(op);
}

void WizardUser::click(const QString& button) const
{
    press(find<QAbstractButton>(button));
}

void WizardUser::type(const QString& edit, const QString& text) const
{
    // Pasted, since QtTest has keys only for ASCII.
    QApplication::clipboard()->setText(text);
    QTest::keyClick(find<QLineEdit>(edit), Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(find<QLineEdit>(edit), Qt::Key_V, Qt::ControlModifier);
}

void WizardUser::clickRow(const QString& table, const QString& firstCell) const
{
    auto* tree = find<gui::Table>(table);
    const QTreeWidgetItem* row = tree->rowNamed(firstCell);
    QVERIFY(row);
    tree->scrollToItem(row);
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->visualItemRect(row).center());
}

void WizardUser::tick(const QString& op) const
{
    clickRow("ops", op);
    auto* tree = find<QTreeWidget>("ops");
    const QRect row = tree->visualItemRect(tree->currentItem());
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, {row.left() + 10, row.center().y()});
}

void WizardUser::willAnswer(bool agrees) const
{
    // The question can follow work on another thread.
    QTimer::singleShot(10, &wizard, [this, agrees] {
        if (const auto* box = wizard.findChild<QMessageBox*>(); box && box->isVisible())
            (agrees ? find<QAbstractButton>("agree") : box->button(QMessageBox::Cancel))->click();
        else
            willAnswer(agrees);
    });
}

void WizardUser::willChoose(const QString& entry) const
{
    QTimer::singleShot(10, &wizard, [this, entry] {
        auto* action = wizard.findChild<QAction*>(entry);
        if (action)
            action->trigger();
        action ? willAnswer(true) : willChoose(entry);
    });
}

void WizardUser::key(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    QTest::keyClick(wizard.windowHandle(), key, modifiers);
}

bool WizardUser::tabTo(const QString& name) const
{
    const auto arrived = [&] { return wizard.focusWidget() == find<QWidget>(name); };
    for (int presses = 0; presses < 50 && !arrived(); ++presses)
        key(Qt::Key_Tab);
    return arrived();
}

bool WizardUser::waitForLog(const QString& text) const
{
    const auto appeared = [&] { return log().contains(text); };
    return QTest::qWaitFor([&] { return appeared() || wizard.currentId() == gui::Result; },
                           patienceMs) &&
           appeared();
}

QString WizardUser::log() const
{
    const QAbstractItemModel* model = find<QTableView>("log")->model();
    QStringList lines;
    for (int row = 0; row < model->rowCount(); ++row)
        lines << model->index(row, 0).data().toString();
    return lines.join('\n');
}

void WizardUser::drop(const QString& file, QWidget* target) const
{
    target = target ? target : wizard.currentPage()->window();
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target, &enter);
    QVERIFY(enter.isAccepted());
    QDropEvent release({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target, &release);
}

QString WizardUser::cell(const QString& table, const QString& firstCell, int column) const
{
    const QTreeWidgetItem* row = find<gui::Table>(table)->rowNamed(firstCell);
    return row ? row->text(column) : QString();
}

void WizardUser::followLink(const QString& panel, const QString& text, int skipped) const
{
    auto* browser = find<QTextBrowser>(panel);
    QTextCursor link = browser->document()->find(text);
    while (!link.isNull() && (!link.charFormat().isAnchor() || skipped-- > 0))
        link = browser->document()->find(text, link);
    QVERIFY2(!link.isNull(), qUtf8Printable(browser->toPlainText()));
    link.setPosition(link.selectionStart() + 2);
    browser->setTextCursor(link);
    QTest::mouseClick(browser->viewport(), Qt::LeftButton, {}, browser->cursorRect(link).center());
}

QString WizardUser::panel(const QString& name) const
{
    return (name.isEmpty() ? wizard.currentPage()->findChild<QTextBrowser*>()
                           : find<QTextBrowser>(name))
        ->toPlainText();
}

bool WizardUser::canGoOn() const
{
    return wizard.button(QWizard::NextButton)->isEnabled();
}

bool WizardUser::goOn(const QString& screenshotName)
{
    if (!QTest::qWaitFor([this] { return canGoOn(); }, 120'000))
        return false;
    screenshot(screenshotName);
    press(wizard.button(QWizard::NextButton));
    return true;
}

bool WizardUser::waitForPage(int page) const
{
    return QTest::qWaitFor([&] { return wizard.currentId() == page; }, patienceMs);
}

void WizardUser::screenshot(const QString& name, QWidget* window)
{
    if (const QString folder = qEnvironmentVariable("OPWRIGHT_SCREENSHOTS");
        !folder.isEmpty() && !name.isEmpty()) {
        for (const char* theme : {"dark", "light"}) {
            gui::useTheme(theme);
            QTest::qWait(100);
            QVERIFY((window ? window : &wizard)
                        ->grab()
                        .save(folder + '/' + name + '-' + theme + ".png"));
        }
    }
}

} // namespace opwright::test
