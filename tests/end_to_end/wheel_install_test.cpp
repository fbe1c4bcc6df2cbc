#include "core/base/json_values.h"
#include "tests/support/broken_tools.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"
#include "tests/support/wizard_user.h"

namespace opwright::test {

/// One wheel, and one environment that goes through these steps in order.
class WheelInstallTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithTorch("env");
    QString m_wheel;

    CliRun run(const QStringList& words, const QStringList& launcher = {}) const
    {
        return runCli(words + QStringList{"--python", m_python, "--json"}, launcher);
    }

private Q_SLOTS:
    void aWheelCarriesItsManifestAndALocalVersion()
    {
        const CliRun build = run({"build", "--ops", "cpu_adam", "--accelerator", "cpu", "--out",
                                  m_box.path("out"), "--yes"});
        VERIFY_STATUS(build, 0);
        m_wheel = build.json["wheel"].toString();
        VERIFY_CONTAINS(m_wheel, "+torch2.11.cpu.h");
        outputOf(m_python, {"-m", "zipfile", "-e", m_wheel, m_box.path("unpacked")});
        const QJsonObject manifest =
            readJson(m_box.path("unpacked/" + QString("deepspeed/opwright.json")));
        QCOMPARE(stringsOf(manifest["ops"]), QStringList{"cpu_adam"});
        QCOMPARE(manifest["glibc"], platform::glibcVersion());
        QVERIFY(!stringsOf(manifest["cpu_features"]).isEmpty());
    }

    void itInstallsWithNoCompilerAndADryRunListsEachPackage()
    {
        const QStringList noCompilers =
            hiding(m_box, entriesOf("/usr/bin", "*++*") << "/usr/local"
                                                        << "/usr/include");
        if (runCli({"--version"}, noCompilers).status != 0)
            QSKIP("This system allows no mount namespace to hide its compilers in.");
        QFile::remove(m_wheel + ".json");
        VERIFY_CONTAINS(run({"install", "--wheel", m_wheel, "--dry-run"}).output,
                        "Add pydantic_core==");
        const CliRun install = run({"install", "--wheel", m_wheel, "--yes"}, noCompilers);
        VERIFY_STATUS(install, 0);
        QCOMPARE(install.ops().value("cpu_adam"), "ran");
    }

    void aWheelWhoseOpFailsIsTakenOutAgain()
    {
        QFile::resize(entriesOf(m_box.path("unpacked/deepspeed/ops/adam"), "*.so").value(0), 10);
        const QString spoilt = m_box.path(QFileInfo(m_wheel).fileName());
        outputOf(m_python,
                 QStringList{"-m", "zipfile", "-c", spoilt} + entriesOf(m_box.path("unpacked")));
        const QStringList before = treeListing(m_box.path("env"));
        const CliRun install = run({"install", "--wheel", spoilt, "--yes"});
        VERIFY_STATUS(install, 1);
        QVERIFY2(install.json["rolled_back"].toBool(), qUtf8Printable(install.output));
        QVERIFY2(!install.output.contains("@@opwright"), qUtf8Printable(install.output));
        QCOMPARE(treeListing(m_box.path("env")), before);
    }

    void staleOpsAreNamedEverywhereAndRebuiltOffline()
    {
        // The record of a build for the torch before stands in for upgrading torch.
        const QString packages = sitePackagesOf(m_python);
        const QString record = packages + "/deepspeed/git_version_info_installed.py";
        writeFile(record, readFile(record).replace("'version': '2.11'", "'version': '2.10'"));
        setVariable("VIRTUAL_ENV", m_box.path("env"));
        QVERIFY(runCli({"scan", "--json"}).json.value("interpreters")[0]["stale_ops"].toBool());
        QVERIFY(run({"check"}).causes().contains("built-for-other-torch"));
        const CliRun verify = run({"verify"});
        VERIFY_STATUS(verify, 1);
        VERIFY_CONTAINS(verify.output, "opwright rebuild");
        QVERIFY2(!verify.output.contains("--force-reinstall"), qPrintable(verify.output));
        {
            const WizardUser user;
            VERIFY_CONTAINS(user.card(m_python), "DeepSpeed needs a rebuild");
            VERIFY_CONTAINS(user.card(m_python), "[Rebuild]");
        }
        const QString source = downloadedSource(deepSpeed().recipe.releases.proven.first());
        const CliRun rebuild =
            run({"rebuild", "--source", source, "--yes"}, {"unshare", "--net", "--map-root-user"});
        if (rebuild.errors.startsWith("unshare"))
            QSKIP("This system allows no network namespace.");
        VERIFY_STATUS(rebuild, 0);
        QCOMPARE(rebuild.ops().keys("ran"), QStringList{"cpu_adam"});
        QVERIFY(!run({"check"}).causes().contains("built-for-other-torch"));
    }
};

OPWRIGHT_SUITE(WheelInstallTest)

} // namespace opwright::test

#include "wheel_install_test.moc"
