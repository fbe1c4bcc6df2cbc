#include "app/gui/pages/page.h"
#include "core/wording/wording.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QAccessible>
#include <QApplication>

namespace opwright::test {

/// Languages, themes, small screens, screen readers and terminals.
class PresentationTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;

    /// What keeps the present page from being used with a keyboard, a screen reader or a small
    /// screen.
    static QStringList flawsOf(const WizardUser& user)
    {
        QCoreApplication::processEvents();
        const QWidget* window = user.dialog() ? user.dialog() : &user.wizard;
        QStringList flaws;
        QStringList shortcuts;
        int accents = 0;
        for (QWidget* widget : filtered(window->findChildren<QWidget*>(), &QWidget::isVisible)) {
            const QString name = widget->objectName() + ' ' + widget->metaObject()->className();
            const bool isPart = widget->parentWidget()->focusPolicy() != Qt::NoFocus;
            if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !isPart &&
                widget->accessibleName().isEmpty() &&
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
                flaws << "No name: " + name;
            if (const auto* button = qobject_cast<QAbstractButton*>(widget))
                shortcuts << button->shortcut().toString();
            if (const auto* button = qobject_cast<gui::Button*>(widget))
                accents += button->look() == gui::Button::Look::Accent ? 1 : 0;
            if (widget->mapTo(window, widget->rect().topRight()).x() > window->width())
                flaws << "Cut off: " + name;
        }
        if (nonEmpty(shortcuts) != distinct(nonEmpty(shortcuts)))
            flaws << "Shortcuts clash: " + shortcuts.join(' ');
        if (accents > 1)
            flaws << "Several accent buttons";
        if (const auto* main = user.wizard.page()->mainButton();
            main && !main->isEnabled() && user.text("note").isEmpty())
            flaws << "No reason beside the disabled button";
        return flaws;
    }

    /// As a terminal shows it.
    static QString onTerminal(const QStringList& arguments)
    {
        return runCli(arguments, {"python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])"})
            .output;
    }

private Q_SLOTS:
    void init() { m_box.emplace(); }

    void cleanup()
    {
        useLanguage("en");
        gui::useTheme("light");
        m_box.reset();
    }

    void everyPageIsNamedHasDistinctShortcutsAndFitsASmallScreen_data()
    {
        QTest::addColumn<QString>("language");
        for (const QString& code : languages().keys())
            QTest::newRow(qPrintable(code)) << code;
    }

    void everyPageIsNamedHasDistinctShortcutsAndFitsASmallScreen()
    {
        QFETCH(QString, language);
        useLanguage(language);
        WizardUser user;
        // 1366x768 at 125%, less the title bar and a task bar.
        user.wizard.resize(1092, 520);
        QTRY_VERIFY(!user.find("scanning"));
        user.click("otherPython");
        QCOMPARE(flawsOf(user), QStringList());
        user.makeEnvironment(m_box->path("new"));
        QCOMPARE(flawsOf(user), QStringList());
        user.chooseOps({"cpu_lion"});
        QCoreApplication::processEvents();
        QVERIFY2(!user.find("summary")->visibleRegion().isEmpty(), "The consent is out of sight.");
        user.click("showDetails");
        QCOMPARE(flawsOf(user), QStringList());
        for (const char* place : {"options", "explainLog", "history", "settings", "help"}) {
            user.click(place);
            QCOMPARE(flawsOf(user), QStringList());
            user.key(Qt::Key_Escape);
            QVERIFY(!user.dialog() && user.wizard.isVisible());
        }
        QCOMPARE(user.wizard.size(), QSize(1092, 520));
    }

    void settingsTakeEffectInPlaceAndAreRemembered()
    {
        WizardUser user;
        user.makeEnvironment(m_box->path("new"));
        user.chooseOps({"cpu_lion"});
        user.click("settings");
        user.pick("language", "zh_CN");
        user.pick("theme", "dark");
        user.pick("jobs", "2");
        QVERIFY(QApplication::palette().base().color().lightness() < 128);
        const Preferences saved = Engine::preferences();
        QCOMPARE(saved.language + saved.theme + QString::number(saved.jobs), "zh_CNdark2");
        user.click("back");
        user.check();
        VERIFY_CONTAINS(user.text("op cpu_lion"), "就绪");
        QVERIFY(user.find<QAbstractButton>("tick cpu_lion")->isChecked());
        QCOMPARE(user.wizard.flow().setup.request().tools.jobs, 2);
    }

    void theCommandLineFollowsTheSystemAndThenTheSettings()
    {
        const auto summary = [&] {
            const CliRun run =
                runCli({"diagnose",
                        m_box->write("log", "fatal error: Python.h: No such file or directory"),
                        "--json"});
            return run.json["findings"][0]["summary"].toString();
        };
        qunsetenv("OPWRIGHT_LANGUAGE");
        setVariable("LANGUAGE", "zh_CN");
        VERIFY_CONTAINS(summary(), "头文件");
        // This detail is worded by a Python task.
        VERIFY_CONTAINS(runCli({"check", "--python", "python3", "--source", m_box->path()}).errors,
                        "其中没有 setup.py");
        Engine::savePreference("language", "en");
        VERIFY_CONTAINS(summary(), "headers");
    }

    void damagedOrNewerSettingsGetAMessage()
    {
        writeFile(here().dataPath("settings.json"), "{oops");
        QCOMPARE(runCli({"cache", "info", "--json"}).causes(),
                 QStringList{"stored-file-unreadable"});
        const QByteArray newer = "{\"format\": 2}";
        writeFile(here().dataPath("settings.json"), newer);
        const CliRun run = runCli({"cache", "info"});
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.output, "newer Opwright");
        QCOMPARE(causeThrownBy([] { Engine::savePreference("theme", "dark"); }),
                 "stored-file-unreadable");
        QCOMPARE(readFile(here().dataPath("settings.json")), newer);
    }

    void colourIsForATerminalWithoutNoColor()
    {
        setVariable("TERM", "xterm");
        qunsetenv("NO_COLOR");
        VERIFY_CONTAINS(onTerminal({"oops"}), "\x1b[1;31merror:\x1b[0m");
        QVERIFY(runCli({"oops"}).errors.startsWith("error: "));
        setVariable("NO_COLOR", "1");
        QVERIFY(onTerminal({"oops"}).startsWith("error: "));
    }

    void everyCommandHasExamplesThatParseAndIsInTheManPage()
    {
        // The examples name folders in the home folder, which are not there.
        const Sandbox box;
        box.hideUserTools();
        int examples = 0;
        for (const QString& line : runCli({"--help"}).output.split('\n').filter("  opwright ")) {
            const QString command = line.simplified().section(' ', 1, 1);
            VERIFY_CONTAINS(readFile(OPWRIGHT_SOURCE_DIR "/installers/linux/opwright.1"),
                            "\n.B " + command + '\n');
            const QString help = runCli({command, "--help"}).output;
            for (const QString& example :
                 help.section("Examples:", 1).split('\n', Qt::SkipEmptyParts)) {
                QStringList words = QProcess::splitCommand(example).mid(1);
                if (help.contains("  --json"))
                    words << "--json";
                const CliRun run = runCli(words);
                // What run prints is its command's own, so it has no JSON.
                QVERIFY2(run.status == 0 || !run.json.isEmpty() ||
                             (command == "run" && !run.errors.contains("--help")),
                         qUtf8Printable(example + run.errors));
                QVERIFY2(!run.causes().contains("bad-option") &&
                             !run.causes().contains("unknown-op"),
                         qUtf8Printable(example + run.errors));
                ++examples;
            }
        }
        QVERIFY(examples > 15);
    }
};

OPWRIGHT_SUITE(PresentationTest)

} // namespace opwright::test

#include "presentation_test.moc"
