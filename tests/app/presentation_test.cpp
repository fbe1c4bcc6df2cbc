#include "app/gui/table.h"
#include "app/gui/text_panel.h"
#include "core/wording/wording.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

#include <QAccessible>
#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTextBrowser>

namespace opwright::test {

/// Languages, themes, small screens, screen readers and terminals.
class PresentationTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;

    static void chooseInView(const WizardUser& user, const QString& value)
    {
        user.find<QPushButton>("view")->menu()->findChild<QAction*>(value)->trigger();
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
        const WizardUser user;
        for (const int id : user.wizard.pageIds()) {
            const QWizardPage* page = user.wizard.page(id);
            // Those of the window's own buttons.
            QString shortcuts = "Alt+B Alt+N Alt+X Alt+P Alt+V";
            for (QWidget* widget : page->findChildren<QWidget*>()) {
                const bool isPart = widget->parentWidget()->focusPolicy() != Qt::NoFocus ||
                                    widget->window() != page->window();
                if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !isPart)
                    QVERIFY2(
                        !QAccessible::queryAccessibleInterface(widget)
                             ->text(QAccessible::Name)
                             .isEmpty(),
                        qPrintable(page->accessibleName() + widget->metaObject()->className()));
                const QString key =
                    QKeySequence::mnemonic(widget->property("text").toString()).toString();
                QVERIFY2(key.isEmpty() || !shortcuts.contains(key),
                         qPrintable(page->accessibleName() + key));
                shortcuts += key;
            }
            // 1366x768 at 125%, less the steps, the buttons, the title bar and a task bar.
            QVERIFY2(page->minimumSizeHint().width() <= 890 &&
                         page->minimumSizeHint().height() <= 470,
                     qPrintable(page->accessibleName()));
        }
    }

    void theLanguageSwitchesInPlaceAndIsRemembered()
    {
        WizardUser user;
        user.makeEnvironment(m_box->path("new"));
        user.chooseOps({"cpu_lion"});
        chooseInView(user, "zh_CN");
        QTRY_COMPARE_WITH_TIMEOUT(user.cell("ops", "cpu_lion", 1), "就绪", 60'000);
        QTRY_COMPARE(user.wizard.currentId(), gui::Ops);
        VERIFY_CONTAINS(user.cell("ops", "cpu_lion", 2), "用于");
        QVERIFY(user.find<QLabel>("opsSummary")->text().endsWith("：cpu_lion。"));
        chooseInView(user, "dark");
        QVERIFY(QApplication::palette().base().color().lightness() < 128);
        QCOMPARE(Engine::preferences().language + Engine::preferences().theme, "zh_CNdark");
    }

    void aCommandStaysReadableOnAShadeThatIsNearlyClear()
    {
        QPalette palette = QApplication::palette();
        palette.setColor(QPalette::AlternateBase, QColor(0, 0, 0, 9));
        QApplication::setPalette(palette);
        WizardUser user;
        user.useEnvironment(m_box->venv("env"));
        QTextDocument* text = user.wizard.currentPage()->findChild<QTextBrowser*>()->document();
        user.find<gui::TextPanel>("goalDetails")->addSteps({{"Train", "deepspeed train.py"}});
        QCOMPARE(text->find("deepspeed train.py").charFormat().background().color().alpha(), 9);
    }

    void anOpenedGroupShowsItsNamesWhole()
    {
        gui::Table table("ops", "Ops", {"Op", "State"});
        auto* group = new QTreeWidgetItem(&table, {"a"});
        const QString name = "a_name_that_is_far_longer_than_its_group";
        group->addChild(new QTreeWidgetItem({name}));
        table.show();
        table.arrange();
        group->setExpanded(true);
        QVERIFY(table.columnWidth(0) > table.fontMetrics().horizontalAdvance(name));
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

    void aSearchHidesOtherRowsAndKeepsTheirGroup()
    {
        gui::Table table("table", {}, {"Op", "Purpose"});
        auto* group = new QTreeWidgetItem(&table, {"Optimizers"});
        const auto* adam = new QTreeWidgetItem(group, {"cpu_adam", "ZeRO-Offload"});
        const auto* lamb = new QTreeWidgetItem(group, {"fused_lamb"});
        const std::unique_ptr<QLineEdit> search(table.makeSearchField({}));
        search->setText("offload");
        QVERIFY(!adam->isHidden() && lamb->isHidden() && !group->isHidden());
        search->setText("optim");
        QVERIFY(!lamb->isHidden());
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
