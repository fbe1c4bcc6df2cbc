#include "tests/support/wizard_user.h"

#include "app/gui/pages/page.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QMenu>
#include <QMimeData>
#include <QTest>

namespace opwright::test {
namespace {

constexpr int patienceMs = 900'000;

void press(QWidget* button)
{
    QVERIFY(button && button->isVisible() && button->isEnabled());
    QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
}

/// In the order on the screen.
QStringList wordsOf(const QWidget* widget)
{
    if (!widget || !widget->isVisible())
        return {};
    if (const auto* area = qobject_cast<const QScrollArea*>(widget))
        return wordsOf(area->widget());
    QStringList words;
    if (const auto* label = qobject_cast<const QLabel*>(widget))
        words << label->text();
    else if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
        words << button->text().remove('&');
    for (int index = 0; widget->layout() && index < widget->layout()->count(); ++index)
        words += wordsOf(widget->layout()->itemAt(index)->widget());
    return nonEmpty(words);
}

} // namespace

WizardUser::WizardUser(const QString& project) : wizard({}, project)
{
    wizard.show();
    QVERIFY(QTest::qWaitForWindowExposed(&wizard));
    wizard.activateWindow();
}

QWidget* WizardUser::dialog() const
{
    const QList<QDialog*> open = filtered(wizard.findChildren<QDialog*>(), &QWidget::isVisible);
    return open.isEmpty() ? nullptr : open.last();
}

QString WizardUser::text(const QString& name) const
{
    // A widget that has been added to a layout is shown with the next event.
    QCoreApplication::sendPostedEvents();
    return wordsOf(name.isEmpty() ? wizard.page() : find(name)).join('\n');
}

QString WizardUser::card(const QString& python) const
{
    if (!QTest::qWaitFor([&] { return find(python) && !find("scanning"); }, 60'000))
        return {};
    return text(python) + "\n[" + find(python)->findChild<QAbstractButton*>("start")->text() + ']';
}

QString WizardUser::log() const
{
    return const_cast<gui::JobRun&>(wizard.flow().job).log().lines().join('\n');
}

bool WizardUser::canGoOn() const
{
    return wizard.page()->mainButton() && wizard.page()->mainButton()->isEnabled();
}

void WizardUser::click(const QString& button, const QString& within) const
{
    // A test goes on after a failure in here, and would wait for each later button in vain.
    if (QTest::currentTestFailed())
        return;
    const auto found = [&]() -> QAbstractButton* {
        if (within.isEmpty())
            return find<QAbstractButton>(button);
        const QWidget* around = find(within);
        return around
                   ? filtered(around->findChildren<QAbstractButton*>(button), &QWidget::isVisible)
                         .value(0)
                   : nullptr;
    };
    QVERIFY2(QTest::qWaitFor([&] { return found() && found()->isEnabled(); }, 60'000),
             qUtf8Printable("No button " + button + " in " + text()));
    press(found());
}

void WizardUser::type(const QString& field, const QString& text) const
{
    QTRY_VERIFY(find(field));
    const auto* list = find<QComboBox>(field);
    QWidget* edit = list ? list->lineEdit() : find(field);
    find(field)->setFocus(Qt::MouseFocusReason);
    // Pasted, since QtTest has keys only for ASCII.
    QApplication::clipboard()->setText(text);
    QTest::keyClick(edit, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(edit, Qt::Key_V, Qt::ControlModifier);
}

void WizardUser::pick(const QString& list, const QString& value) const
{
    QTRY_VERIFY(find<QComboBox>(list));
    auto* box = find<QComboBox>(list);
    const int row = box->findData(value);
    QVERIFY(row >= 0);
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(row, 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
}

void WizardUser::clickOnCard(const QString& python) const
{
    QVERIFY(!card(python).isEmpty());
    click("start", python);
}

void WizardUser::chooseInCardMenu(const QString& python, const QString& action) const
{
    QVERIFY(!card(python).isEmpty());
    click("more", python);
    auto* menu = find<QMenu>({});
    QVERIFY(menu && menu->findChild<QAction*>(action));
    // A menu takes a click only once the real pointer has moved.
    menu->setActiveAction(menu->findChild<QAction*>(action));
    QTest::keyClick(menu, Qt::Key_Return);
}

void WizardUser::waitForChecks() const
{
    QTRY_VERIFY_WITH_TIMEOUT(!wizard.flow().setup.isBusy() && !wizard.flow().fixer.isRunning(),
                             patienceMs);
}

void WizardUser::useEnvironment(const QString& path) const
{
    click("otherPython");
    type("pythonPath", path);
    click("usePath");
    QCOMPARE(wizard.step(), PageId::Packages);
    waitForChecks();
}

void WizardUser::makeEnvironment(const QString& folder) const
{
    click("makeNew");
    type("newFolder", folder);
    click("agree");
    waitForChecks();
}

void WizardUser::addPackage(const QString& spec) const
{
    type("packageSpec", spec);
    QTest::keyClick(find("packageSpec"), Qt::Key_Return);
}

void WizardUser::check() const
{
    if (wizard.step() == PageId::Packages)
        QVERIFY(goOn());
    QCOMPARE(wizard.step(), PageId::Check);
    waitForChecks();
}

void WizardUser::chooseOps(const QStringList& ops) const
{
    check();
    if (!find("none"))
        click("allOps");
    click("none");
    for (const QString& op : ops)
        click("tick " + op);
}

void WizardUser::setOption(const QString& field, const QString& text) const
{
    check();
    click("options");
    type(field, text);
    click("agree");
    waitForChecks();
}

void WizardUser::willAnswerInTurn(const QStringList& buttons) const
{
    if (buttons.isEmpty())
        return;
    // The question can follow work on another thread.
    QTimer::singleShot(10, &wizard, [this, buttons] {
        const QWidget* question = find("question");
        if (question)
            press(question->findChild<QAbstractButton*>(buttons.first()));
        willAnswerInTurn(buttons.mid(question ? 1 : 0));
    });
}

void WizardUser::drop(const QString& file, QWidget* target)
{
    target = target ? target : &wizard;
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target, &enter);
    QVERIFY(enter.isAccepted());
    QDropEvent release({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target, &release);
}

void WizardUser::key(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    QCoreApplication::processEvents();
    QTest::keyClick((dialog() ? dialog() : &wizard)->windowHandle(), key, modifiers);
}

bool WizardUser::tabTo(const QString& name) const
{
    const auto arrived = [&] { return find(name) && find(name)->hasFocus(); };
    for (int presses = 0; presses < 120 && !arrived(); ++presses)
        key(Qt::Key_Tab);
    return arrived();
}

bool WizardUser::goOn() const
{
    waitForChecks();
    if (!QTest::qWaitFor([this] { return canGoOn(); }, 10'000)) {
        qWarning().noquote() << text();
        return false;
    }
    press(wizard.page()->mainButton());
    return true;
}

bool WizardUser::install() const
{
    check();
    return goOn() && waitFor(PageId::Result);
}

bool WizardUser::waitFor(PageId step) const
{
    // With nothing under way, the wizard would stay where it is for good.
    const auto isUnderWay = [this] {
        return wizard.flow().isWorking() || wizard.flow().setup.isBusy();
    };
    do {
        if (!QTest::qWaitFor([&] { return wizard.step() == step || !isUnderWay(); }, patienceMs))
            break;
        QCoreApplication::processEvents();
    } while (wizard.step() != step && isUnderWay());
    if (wizard.step() != step)
        qWarning().noquote() << text();
    return wizard.step() == step;
}

bool WizardUser::waitForLog(const QString& text) const
{
    const auto appeared = [&] { return log().contains(text); };
    return QTest::qWaitFor([&] { return appeared() || wizard.flow().job.hasEnded(); },
                           patienceMs) &&
           appeared();
}

void WizardUser::screenshot(const QString& name)
{
    const QString folder = qEnvironmentVariable("OPWRIGHT_SCREENSHOTS");
    if (folder.isEmpty())
        return;
    for (const char* theme : {"dark", "light"}) {
        gui::useTheme(theme);
        // The events of a longer wait could turn the page between the two pictures.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::ApplicationPaletteChange);
        // Each level of widgets asks the one above for a new layout.
        for (int level = 0; level < 12; ++level)
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        QVERIFY((dialog() ? dialog() : &wizard)
                    ->grab()
                    .save(folder + '/' + name + '-' + theme + ".png"));
    }
}

} // namespace opwright::test
