#include "core/formats/tar_bz2.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

class TarBz2Test : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFileComesOutAsPythonPutItInAndDamageGivesNoCrash()
    {
        const Sandbox box;
        QByteArray runs;
        for (int length = 1; length < 600; ++length)
            runs += QByteArray(length, static_cast<char>(length));
        // It takes several of the smallest blocks, and has every byte.
        const QByteArray program = readFile(Sandbox::systemPython()).left(400'000);
        writeFile(box.path("bin/runs"), runs);
        writeFile(box.path("bin/program"), program);
        outputOf(Sandbox::systemPython(),
                 {"-c",
                  "import sys, tarfile\n"
                  "with tarfile.open(sys.argv[1], 'w:bz2', compresslevel=1) as archive:\n"
                  "    archive.add(sys.argv[2], 'bin')",
                  box.path("a.tar.bz2"), box.path("bin")});
        const QByteArray archive = readFile(box.path("a.tar.bz2"));
        QVERIFY(fileInTarBz2(archive, "bin/runs") == runs);
        QVERIFY(fileInTarBz2(archive, "bin/program") == program);
        QVERIFY(fileInTarBz2(archive, "bin/run").isEmpty());
        QVERIFY(fileInTarBz2(archive.left(archive.size() / 2), "bin/runs").isEmpty());
    }
};

OPWRIGHT_SUITE(TarBz2Test)

} // namespace opwright::test

#include "tar_bz2_test.moc"
