#include "core/base/json_values.h"
#include "core/formats/tables.h"
#include "tests/support/index_server.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// The real wheel of the portable compiler, from an index that misbehaves.
class PortableDownloadTest : public QObject {
    Q_OBJECT

    Sample m_sample;
    QString m_index = m_sample.box.path("index");
    QString m_wheel = m_index + "/ziglang/" + portableTable("system")["file"].toString();
    IndexServer m_server{m_index};

    CliRun install(const QString& ops = "cpu_adam") const
    {
        return m_sample.install(ops, {"--compiler", "portable"});
    }
    static bool isListed() { return runCli({"scan", "--json"}).output.contains("\"portable\""); }

private Q_SLOTS:
    void initTestCase()
    {
        outputOf(m_sample.python,
                 {"-m", "pip", "download", "--no-deps", "--dest", parentOf(m_wheel),
                  "ziglang==" + portableTable("release").toString()});
        for (const char* name : {"PIP_FIND_LINKS", "PIP_EXTRA_INDEX_URL"})
            qunsetenv(name);
        setVariable("PIP_CONFIG_FILE", "/dev/null");
        setVariable("PIP_NO_CACHE_DIR", "1");
        setVariable("PIP_INDEX_URL", m_server.address());
        setVariable("OPWRIGHT_HOME", m_sample.box.path("home"));
    }

    void itIsNotDownloadedWithoutConsent()
    {
        const CliRun run =
            m_sample.run({"build", "--source", m_sample.source, "--ops", "cpu_adam", "--compiler",
                          "portable", "--out", m_sample.box.path("out")});
        QVERIFY(run.status != 0);
        VERIFY_CONTAINS(run.errors, "Download the portable compiler, 96.4 MiB");
        QVERIFY(!QFile::exists(m_index + "/requests") && !isListed());
    }

    void anAlteredWheelIsRefused()
    {
        const QString before = snapshotOf(m_sample.packages);
        const QByteArray real = readFile(m_wheel);
        for (const QByteArray& other : {QByteArray(real).replace(5000, 3, "bad"), real + "more"}) {
            writeFile(m_wheel, other);
            QCOMPARE(install().causes(), QStringList{"download-damaged"});
        }
        writeFile(m_wheel, real);
        QVERIFY(!isListed());
        QCOMPARE(snapshotOf(m_sample.packages), before);
    }

    void aFullDiskLeavesNoHalfOfIt()
    {
        m_sample.box.write("hook/sitecustomize.py",
                           "import errno, zipfile\n"
                           "def refuse(*_, **__): raise OSError(errno.ENOSPC, 'full')\n"
                           "zipfile.ZipFile.extract = refuse\n");
        setVariable("PYTHONPATH", m_sample.box.path("hook"));
        QCOMPARE(install().causes(), QStringList{"disk-full"});
        qunsetenv("PYTHONPATH");
        QVERIFY(!isListed());
        VERIFY_STATUS(runCli({"cache", "clear"}), 0);
    }

    void aCutDownloadGoesOnInTheNextRun()
    {
        writeFile(m_index + "/requests", {});
        writeFile(m_index + "/allowance", QByteArray::number(40 << 20));
        QCOMPARE(install().causes(), QStringList{"index-unreachable"});
        QVERIFY(!isListed());

        QFile::remove(m_index + "/allowance");
        const CliRun run = install();
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.ops().value("cpu_adam"), "ran");
        QCOMPARE(readText(m_index + "/requests").split('\n', Qt::SkipEmptyParts),
                 (QStringList{"0", "41943040", "41943040"}));
        QVERIFY(isListed());
    }

    void onceThereItWorksOfflineAndIsRepeated()
    {
        setVariable("PIP_NO_INDEX", "1");
        const CliRun run = install("cpu_adam,fused_adam");
        VERIFY_STATUS(run, 0);
        QVERIFY(!run.errors.contains("Download the portable"));
        const CliRun again = m_sample.run({"rebuild", "--yes"});
        VERIFY_CONTAINS(
            readJson(again.json["wheel"].toString() + ".json").value("compiler").toString(),
            "portable clang");
    }

    void whatTheThinHeadersLackIsOurLimit()
    {
        // Even where the user's variables lead to the real one.
        setVariable("CPATH", sitePackagesOf(qEnvironmentVariable("OPWRIGHT_TEST_PYTHON")) +
                                 "/torch/include");
        writeFile(m_sample.source + "/csrc/fused_adam.cpp", "#include <c10/macros/Export.h>\n");
        const CliRun run = install("fused_adam");
        VERIFY_STATUS(run, 1);
        QVERIFY2(run.causes().contains("portable-limit"), qUtf8Printable(run.output));
    }

    void clearingTheCacheRemovesIt()
    {
        VERIFY_STATUS(runCli({"cache", "clear"}), 0);
        QCOMPARE(entriesOf(m_sample.box.path("home/cache/tools")), QStringList());
    }
};

OPWRIGHT_SUITE(PortableDownloadTest)

} // namespace opwright::test

#include "portable_download_test.moc"
