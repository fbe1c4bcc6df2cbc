#include "core/base/json_values.h"
#include "core/discovery/environment_probe.h"
#include "core/formats/distributions.h"
#include "core/install/installer.h"
#include "core/install/plain_requirements.h"
#include "core/install/rollback.h"
#include "core/install/swap.h"
#include "core/rules/changes.h"
#include "core/wording/wording.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"

#include <QDir>

namespace opwright::test {

/// Real venvs, pip and uv, with wheels of a few files in place of DeepSpeed and its requirements.
class TransactionTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;
    QString m_python;
    QString m_packages;
    QString m_newWheel;

    void uv(const QStringList& words) const
    {
        outputOf("uv", QStringList{"pip"} + words +
                           QStringList{"--quiet", "--no-cache", "--python", m_python});
    }

    void installOld() const
    {
        uv({"install", "--compile-bytecode",
            smallWheel(*m_box, "deepspeed", "0.1",
                       {{"deepspeed/__init__.py", "v = 1"},
                        {"deepspeed/gone/a,b.py", ""},
                        {"deepspeed/x", ""},
                        {"loose.py", ""}})});
    }

    PackagePlan plan() const
    {
        return {{.package = deepSpeed(),
                 .machine = {.programs = {.uv = here().findProgram("uv")}},
                 .environment = probeEnvironment(m_python, here())}};
    }

    void install(const QList<Requirement>& requirements = {}) const
    {
        const PackagePlan whole = plan();
        JobContext context(here(), {}, textOf);
        Transaction transaction(whole.environment, {});
        installRequirements({{whole}, requirements}, transaction, context);
        installWheel(whole, m_newWheel, transaction, context);
        transaction.commit();
    }

    QString importedVersion() const
    {
        return outputOf(m_python, {"-Bc", "import deepspeed; print(deepspeed.v)"});
    }

    QStringList listing() const
    {
        return treeListing(m_box->path("env")) + treeListing(m_box->path("checkout"));
    }

    CliRun rollback() const
    {
        return runCli({"rollback", "--python", m_python, "--yes", "--json"});
    }

    static bool isStoppedAfter(int moves,
                               const std::function<void(const std::function<void()>&)>& action)
    {
        try {
            action([&] {
                if (--moves == 0)
                    throw Cancelled();
            });
        } catch (const Cancelled&) {
            return true;
        }
        return false;
    }

private Q_SLOTS:
    void init()
    {
        m_python = m_box.emplace().venv("env");
        m_packages = sitePackagesOf(m_python);
        m_newWheel = smallWheel(
            *m_box, "deepspeed", "0.2",
            {{"deepspeed/__init__.py", "v = 2\ndef main(): print(v)"}, {"deepspeed/x/y.py", ""}});
        for (const char* name : {"PIP_FIND_LINKS", "UV_FIND_LINKS"})
            setVariable(name, m_box->path("wheels"));
        setVariable("PIP_NO_INDEX", "1");
        setVariable("UV_CONFIG_FILE", m_box->write("uv.toml", "no-index = true"));
    }

    void cleanup() { m_box.reset(); }

    void whateverWasThereComesBackExactly_data()
    {
        QTest::addColumn<QString>("before");
        for (const char* before : {"nothing", "a wheel", "links to a wheel", "an egg link",
                                   "a link", "a copy", "an egg-info"})
            QTest::newRow(before) << before;
    }

    void whateverWasThereComesBackExactly()
    {
        QFETCH(QString, before);
        const QString checkout =
            parentOf(parentOf(m_box->write("checkout/deepspeed/__init__.py", "v = 1")));
        if (before == "a wheel") {
            installOld();
            writeFile(m_packages + "/deepspeed/ops/built_later.so", "mine");
            makeFolder(m_packages + "/deepspeed/empty");
            QFile::setPermissions(m_packages + "/deepspeed/gone", QFile::Permissions(0x7700));
        } else if (before == "links to a wheel") {
            installOld();
            for (const QString& entry : entriesOf(m_packages, "deepspeed*")) {
                const QString elsewhere = checkout + "/other-" + QFileInfo(entry).fileName();
                QVERIFY(QDir().rename(entry, elsewhere) && QFile::link(elsewhere, entry));
            }
        } else if (before == "an egg link") {
            writeFile(m_packages + "/deepspeed.egg-link", checkout.toUtf8() + "\n.");
            writeFile(m_packages + "/easy-install.pth", "/other\n" + checkout.toUtf8() + '\n');
        } else if (before == "a link") {
            QFile::link(checkout + "/deepspeed", m_packages + "/deepspeed");
        } else if (before != "nothing") {
            writeFile(m_packages + "/deepspeed/__init__.py", "v = 1");
            if (before == "an egg-info")
                writeFile(m_packages + "/deepspeed-0.1-py3.11.egg-info/deepSpeed()-INFO",
                          "Name: deepspeed");
        }
        const QStringList old = listing();
        const QStringList behindLinks = treeListing(checkout);
        install();
        QCOMPARE(treeListing(checkout), behindLinks);
        // As a user would, which leaves bytecode.
        qunsetenv("PYTHONDONTWRITEBYTECODE");
        QCOMPARE(outputOf(parentOf(m_python) + "/deepspeed", {}), "2");
        QCOMPARE(distributionsIn(m_packages).values("deepspeed").size(), 1);
        QVERIFY(!QFile::exists(m_packages + "/loose.py") &&
                !QFile::exists(m_packages + "/deepspeed/gone"));
        QVERIFY(!readFile(m_packages + "/easy-install.pth").contains("checkout"));
        QCOMPARE(runCli({"rollback", "--python", m_python, "--json"}).causes(),
                 QStringList{"consent-missing"});
        VERIFY_STATUS(rollback(), 0);
        QCOMPARE(listing(), old);
        QVERIFY(!QFile::exists(Journal::home(m_packages)));
        QCOMPARE(rollback().causes(), QStringList{"nothing-to-roll-back"});
    }

    void aSwapAndItsRevertCanStopAfterAnyFile_data()
    {
        QTest::addColumn<bool>("linked");
        QTest::newRow("a wheel") << false;
        QTest::newRow("a link") << true;
    }

    void aSwapAndItsRevertCanStopAfterAnyFile()
    {
        QFETCH(bool, linked);
        makeFolder(m_box->path("checkout/deepspeed/x"));
        m_box->write("checkout/deepspeed/__init__.py", "v = 1");
        if (linked)
            QFile::link(m_box->path("checkout/deepspeed"), m_packages + "/deepspeed");
        else
            installOld();
        const QStringList old = listing();
        const Environment environment = plan().environment;
        const SwapPlace place{m_packages, m_box->path("swap")};
        uv({"install", "--prefix", m_box->path("staged"), m_newWheel});
        int stops = 0;
        for (bool applyStopped = true; applyStopped; ++stops) {
            bool revertStopped = true;
            for (int reverts = 1; revertStopped; ++reverts) {
                QDir(place.folder).removeRecursively();
                makeFolder(place.folder);
                outputOf("cp", {"-a", m_box->path("staged"), place.folder + "/new"});
                // As a later run would read it.
                Journal{.swaps = {planSwap(environment, place.folder)}}.write(
                    m_box->path("journal"));
                const Swap swap =
                    Journal::read(m_box->path("journal")).value_or(Journal()).swaps.value(0);
                applyStopped = isStoppedAfter(
                    stops + 1, [&](const auto& moved) { applySwap(swap, place, moved); });
                revertStopped = isStoppedAfter(
                    reverts, [&](const auto& moved) { revertSwap(swap, place, moved); });
                revertSwap(swap, place);
                QCOMPARE(listing(), old);
            }
        }
        QVERIFY(stops > (linked ? 8 : 20));
    }

    void requirementsAreAPartOfIt_data()
    {
        QTest::addColumn<bool>("withPip");
        QTest::newRow("pip") << true;
        QTest::newRow("uv") << false;
    }

    void requirementsAreAPartOfIt()
    {
        QFETCH(bool, withPip);
        if (withPip)
            outputOf(m_python, {"-m", "ensurepip"});
        uv({"install", smallWheel(*m_box, "core", "1", {{"core.py", "1"}}),
            smallWheel(*m_box, "fine", "1", {{"fine.py", "1"}})});
        for (const char* name : {"core", "fine"})
            smallWheel(*m_box, name, "2", {{name + QString(".py"), "2"}});
        smallWheel(
            *m_box, "needed", "1",
            {{"needed.py", ""}, {"requires", "Requires-Dist: core>=2\nRequires-Dist: fine\n"}});
        const QStringList old = listing();
        install({{"needed"}});
        QCOMPARE(readFile(m_packages + "/core.py") + readFile(m_packages + "/fine.py"), "21");
        QCOMPARE(stringsOf(rollback().json["changes"]),
                 (QStringList{"Remove core 2, needed 1, deepspeed 0.2.", "Put back core 1."}));
        QCOMPARE(listing(), old);

        install({{"needed"}});
        uv({"install", smallWheel(*m_box, "later", "1", {{"later.py", "import needed"}})});
        VERIFY_STATUS(rollback(), 0);
        QVERIFY(QFile::exists(m_packages + "/needed.py") &&
                !QFile::exists(m_packages + "/deepspeed"));
    }

    void whatAnotherInstallerPutThereSinceIsLeftAlone()
    {
        install();
        installOld();
        // It has removed all of ours, the saved choices too.
        QCOMPARE(distributionsIn(m_packages).values("deepspeed").size(), 1);
        const QStringList theirs = listing();
        QCOMPARE(rollback().causes(), QStringList{"nothing-to-roll-back"});
        QCOMPARE(listing(), theirs);
    }

    void aLiveRunKeepsOthersOutAndADeadOneIsOfferedForUndoing()
    {
        installOld();
        const PackagePlan whole = plan();
        const auto checked = [&](const QString& python) {
            return runCli({"check", "--python", python, "--json"});
        };
        {
            JobContext context(here(), {}, textOf);
            Transaction transaction(whole.environment, {});
            QCOMPARE(causeThrownBy([&] { Transaction(whole.environment, {}); }),
                     "environment-busy");
            installWheel(whole, m_newWheel, transaction, context);
            QCOMPARE(checked(m_python).causes().value(0), "environment-busy");
            QCOMPARE(rollback().causes(), QStringList{"environment-busy"});
            // A copy is what a kill at this point leaves.
            outputOf("cp", {"-a", m_box->path("env"), m_box->path("copy")});
        }
        QCOMPARE(importedVersion(), "1");
        const QStringList original = listing();
        m_python = m_box->path("copy/bin/python");
        QCOMPARE(importedVersion(), "2");
        const QJsonValue finding = checked(m_python).json.value("findings")[0];
        QCOMPARE(finding["cause"], "install-interrupted");
        QVERIFY(finding["fixes"][0]["applicable"].toBool() &&
                finding["fixes"][1]["applicable"].toBool());

        const QString journal = Journal::file(sitePackagesOf(m_python), Journal::Open);
        const QByteArray intact = readFile(journal);
        for (const QByteArray& spoilt :
             {intact.left(100), QByteArray("{\"format\": 1}"), QByteArray("{\"format\": 2}")}) {
            writeFile(journal, spoilt);
            QCOMPARE(rollback().causes(), QStringList{"stored-file-unreadable"});
        }
        writeFile(journal, intact);
        runCli({"install", "--python", m_python, "--yes"});
        QCOMPARE(importedVersion(), "1");
        QCOMPARE(listing(), original);
    }

    void whatTheUserHadOutlivesAnyNumberOfInstalls()
    {
        const auto kept = [&](const QString& name) {
            QStringList contents;
            for (const QString& folder : entriesOf(Journal::home(m_packages), "kept-*"))
                contents << readFile(folder + "/files/" + name);
            return contents;
        };
        installOld();
        writeFile(m_packages + "/deepspeed/__init__.py", "v = 1 # patched");
        install();
        VERIFY_CONTAINS(textsOf(changesOf(Plan{{plan()}})).last(), "(deepspeed 0.1)");
        install();
        install();
        // Opwright's own files would only fill the disk.
        QCOMPARE(kept("deepspeed/__init__.py"), QStringList{"v = 1 # patched"});

        writeFile(m_packages + "/deepspeed/x/y.py", "patched too");
        install();
        install();
        QCOMPARE(kept("deepspeed/x/y.py"), (QStringList{"", "patched too"}));
        QCOMPARE(kept("deepspeed/__init__.py").last(), "");
    }

    void theUserSiteIsLeftAloneAndSaidToComeFirst()
    {
        // A venv that sees the user site, with the order of a Python that is no venv.
        const QString site = m_box->path("user/lib/" + m_packages.section('/', -2));
        setVariable("PYTHONUSERBASE", m_box->path("user"));
        writeFile(m_packages + "/order.pth",
                  "import sys, site; sys.path.insert(1, site.getusersitepackages())");
        uv({"install", "--target", site,
            smallWheel(*m_box, "deepspeed", "0.1", {{"deepspeed/__init__.py", "v = 1"}})});
        const QStringList before = treeListing(site);
        QVERIFY(textsOf(changesOf(Plan{{plan()}}))
                    .contains("Leave the DeepSpeed in " + site + "/deepspeed as it is."));
        install();
        QCOMPARE(treeListing(site), before);
        VERIFY_CONTAINS(runCli({"check", "--python", m_python}).output, "PYTHONNOUSERSITE");
    }

    void consentCoversOnlyWhatWasShown()
    {
        installOld();
        const Environment beforeFirst = plan().environment;
        install();
        QCOMPARE(causeThrownBy([&] { Transaction(beforeFirst, {}); }), "changed-since-review");
        const Environment beforeSecond = plan().environment;
        install();
        const QStringList before = listing();
        QCOMPARE(causeThrownBy([&] { rollBack(beforeSecond); }), "changed-since-review");
        QCOMPARE(listing(), before);
    }
};

OPWRIGHT_SUITE(TransactionTest)

} // namespace opwright::test

#include "transaction_test.moc"
