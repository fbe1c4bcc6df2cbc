#include "core/install/remedies.h"
#include "core/job/download_meter.h"
#include "core/wording/wording.h"
#include "tests/support/index_server.h"
#include "tests/support/install_scene.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace opwright::test {

class DownloadBytesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFixReportsWhatItsInstallerDownloads_data()
    {
        QTest::addColumn<QString>("base");
        QTest::addColumn<QString>("into");
        QTest::newRow("pip") << providedPython("new-pip") << "";
        QTest::newRow("uv, into a folder of Opwright's") << ""
                                                         << "cutlass";
    }

    void aFixReportsWhatItsInstallerDownloads()
    {
        QFETCH(QString, base);
        QFETCH(QString, into);
        const InstallScene scene(base);
        QByteArray noise(3'000'000, Qt::Uninitialized);
        std::ranges::generate(noise, [random = QRandomGenerator(1)]() mutable {
            return static_cast<char>(random.generate());
        });
        const QString wheel = smallWheel(scene.box, "large", "1", {{"large/noise", noise}});
        writeFile(scene.box.path("index/large/" + fileNameOf(wheel)), readFile(wheel));
        const IndexServer index(scene.box.path("index"));
        for (const char* name : {"PIP_FIND_LINKS", "PIP_NO_INDEX"})
            qunsetenv(name);
        setVariable("PIP_INDEX_URL", index.address());
        setVariable("UV_CACHE_DIR", scene.box.path("uv"));
        scene.box.write("uv.toml", "index-url = '" + index.address() + '\'');

        qint64 arrived = 0;
        JobContext context(here(), {.downloaded = [&](qint64 bytes, qint64) { arrived = bytes; }},
                           textOf);
        applyRemedy({Remedy::Kind::Pip, {"large"}, into}, scene.plan().common(),
                    Elevation::Unattended, context);
        // Installers round the sizes that they print.
        QVERIFY2(std::abs(arrived - noise.size()) < 100'000, qPrintable(QString::number(arrived)));
    }

    void aFileCountsWhileItGrowsAndAnOldOneNever()
    {
        const Sandbox box;
        outputOf("touch", {"-d", "yesterday", box.write("packages/old-1-0.conda", "12345")});
        std::atomic<qint64> arrived = 0;
        std::atomic<qint64> total = 0;
        const auto note = [&](qint64 bytes, qint64 all) {
            total = all;
            arrived = bytes;
        };
        JobContext context(here(), {.downloaded = note}, textOf);
        DownloadMeter meter(context);
        meter.watch({box.path("packages")});
        context.log("  Total download: 2kB");
        box.write("packages/linux-64/new-1-0.conda.partial", QString(500, 'x'));
        QTRY_COMPARE(arrived.load(), 500);
        QCOMPARE(total.load(), 2000);
        box.write("packages/linux-64/new-1-0.conda", QString(1900, 'x'));
        QTRY_COMPARE(arrived.load(), 1900);
    }
};

OPWRIGHT_SUITE(DownloadBytesTest)

} // namespace opwright::test

#include "download_bytes_test.moc"
