#include "core/packages/sources.h"
#include "core/wording/wording.h"
#include "tests/support/index_server.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTcpServer>

namespace opwright::test {

class SourceTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;

    QString packed(const QStringList& options = {}) const
    {
        QString archive = m_box->path("deepspeed-0.19.5.tar.gz");
        outputOf("tar", QStringList{"-C", m_box->path(), "--format=pax", "-Pczf", archive} + options
                            << "ds");
        return archive;
    }

    /// With one more entry, an empty folder `entry` that the Python statement `change` spoils.
    QString packedWithEntry(const QString& change) const
    {
        QString archive = m_box->path("ds.tar");
        outputOf("tar", {"-C", m_box->path(), "-cf", archive, "ds"});
        const QString append = "import sys, tarfile\n"
                               "entry = tarfile.TarInfo('ds/entry')\n"
                               "entry.type = tarfile.DIRTYPE\n"
                               "%1\n"
                               "with tarfile.open(sys.argv[1], 'a') as tar: tar.addfile(entry)";
        outputOf(Sandbox::systemPython(), {"-c", append.arg(change), archive});
        return archive;
    }

    void unpack(const QString& source) const
    {
        readSource({.origin = originAt(source), .recipe = deepSpeed().recipe},
                   Sandbox::systemPython(), m_box->path("out/copy"), here());
    }

    /// Empty if the source is accepted.
    QString reasonToRefuse(const QString& source) const
    {
        try {
            unpack(source);
            return {};
        } catch (const Failure& failure) {
            return textOf(failure.finding.facts[Fact::Detail]);
        }
    }

    /// From an index that only the settings file of pip names.
    QString fetch(const QString& release, const QString& index, Environment environment = {}) const
    {
        for (const QString& name : QProcessEnvironment::systemEnvironment().keys().filter(
                 QRegularExpression("^(PIP|UV)_")))
            qunsetenv(name.toUtf8());
        setVariable(
            "PIP_CONFIG_FILE",
            m_box->write("pip.conf", "[global]\nretries=0\nextra-index-url=\nindex-url=" + index));
        environment.python = m_box->venv("env");
        environment.prefix = m_box->path("env");
        Situation situation{.package = deepSpeed(), .environment = environment};
        situation.package.version = release;
        JobContext context(here(), {}, textOf);
        return obtainSource(situation, context);
    }

    QString mirrorWith(const QString& hash) const
    {
        const QString link = "<a href='../../%1'>%1</a>";
        m_box->write("simple/deepspeed/index.html",
                     link.arg("deepspeed-0.19.5-py3-none-any.whl") +
                         link.arg("deepspeed-0.19.5.tar.gz#sha256=" + hash));
        return "file://" + m_box->path("simple");
    }

private Q_SLOTS:
    void init()
    {
        m_box.emplace();
        for (const char* name : {"ds/setup.py", "ds/op_builder/builder.py", "ds/version.txt"})
            m_box->write(name, "0.19.5\n");
    }

    void cleanup() { m_box.reset(); }

    void longPathsSurviveUnpacking()
    {
        const QString name = QString("kernels/").repeated(20) + "é.cu";
        m_box->write("ds/" + name, "code");
        unpack(packed());
        QCOMPARE(readFile(m_box->path("out/copy/" + name)), "code");
    }

    void aCheckoutIsCopiedWithoutItsLeftovers()
    {
        m_box->write("ds/build/temp.linux/stale.o", "");
        m_box->write("ds/build/generated.h", "");
        outputOf("mkfifo", {m_box->path("ds/op_builder/queue")});
        m_box->write("ds/op_builder/stale.so", "");
        unpack(m_box->path("ds"));
        QCOMPARE(entriesOf(m_box->path("out/copy/build")).size(), 1);
        QCOMPARE(entriesOf(m_box->path("out/copy/op_builder")).size(), 1);
    }

    void aCheckoutWhoseLinksBecameFilesIsNamed()
    {
        m_box->write("ds/deepspeed/ops/csrc", "../../csrc");
        QCOMPARE(causeThrownBy([&] { unpack(m_box->path("ds")); }), "source-tree-links-broken");
    }

    void aBadArchiveIsRefusedBeforeAnythingIsWritten()
    {
        const auto causeFor = [&](const QString& archive) {
            return causeThrownBy([&] { unpack(archive); });
        };
        m_box->write("ds/other", "");
        QCOMPARE(causeFor(packed({"--transform=s,other,../escaped,"})), "source-unreadable");
        QCOMPARE(causeFor(packed({"--exclude=setup.py"})), "source-unreadable");
        const QString cut = packed();
        QFile::resize(cut, QFileInfo(cut).size() - 6);
        QCOMPARE(causeFor(cut), "source-unreadable");
        QFile::link("/etc", m_box->path("ds/link"));
        QCOMPARE(causeFor(packed()), "source-unreadable");
        QVERIFY(!QFile::exists(m_box->path("out")));
    }

    void linksThatLeadOutOnlyTogetherAreRefused()
    {
        m_box->write("ds/a/b/file", "");
        outputOf("ln", {"-s", "../", m_box->path("ds/a/b/up")});
        unpack(packed());
        QVERIFY(QFile::exists(m_box->path("out/copy/a/b/up/b/file")));

        QDir(m_box->path("out")).removeRecursively();
        outputOf("ln", {"-s", "a/b/up/../..", m_box->path("ds/outside")});
        QCOMPARE(causeThrownBy([&] { unpack(packed()); }), "source-unreadable");
        QVERIFY(!QFile::exists(m_box->path("out")));
    }

    void aNegativeSizeBuysNoRoomBelowTheLimit()
    {
        const QString archive = packedWithEntry("entry.size = -3 << 30");
        QCOMPARE(causeThrownBy([&] { unpack(archive); }), "source-unreadable");
    }

    void aDamagedHeaderIsExplainedInPlainWords()
    {
        const QString archive = packedWithEntry("entry.pax_headers = {'GNU.sparse.map': 'words'}");
        QCOMPARE(reasonToRefuse(archive), "it is damaged, or not a .tar.gz archive");
    }

    void aVersionFileInAnotherEncodingIsNamed()
    {
        // UTF-16, as the ">" of Windows PowerShell writes it.
        writeFile(m_box->path("ds/version.txt"), QByteArray::fromHex("fffe30002e003100"));
        QCOMPARE(reasonToRefuse(m_box->path("ds")), "its version.txt holds no version");
        QCOMPARE(reasonToRefuse(packed()), "its version.txt holds no version");
    }

    void aFileThatCannotBeCopiedIsNamed()
    {
        m_box->write("hook/sitecustomize.py",
                     "import shutil\n"
                     "def refuse(source, *_, **__): raise OSError(5, 'Bad block', str(source))\n"
                     "shutil.copyfile = refuse\n");
        setVariable("PYTHONPATH", m_box->path("hook"));
        const QString reason = reasonToRefuse(m_box->path("ds"));
        QVERIFY2(reason.contains(".py") || reason.contains(".txt"), qPrintable(reason));
        VERIFY_CONTAINS(reason, "Bad block");
    }

    void anArchivePastTheSizeLimitIsRefused()
    {
        QFile::resize(m_box->write("ds/huge", ""), 3LL << 30);
        QCOMPARE(causeThrownBy([&] { unpack(packed({"--sparse"})); }), "source-unreadable");
        QVERIFY(!QFile::exists(m_box->path("out")));
    }

    void aUsedUpQuotaIsNotBlamedOnTheSourceOrTheIndex()
    {
        m_box->write(
            "hook/sitecustomize.py",
            "import errno, os, shutil\n"
            "def refuse(*_, **__): raise OSError(errno.EDQUOT, os.strerror(errno.EDQUOT))\n"
            "shutil.copyfile = refuse\n");
        setVariable("PYTHONPATH", m_box->path("hook"));
        QCOMPARE(causeThrownBy([&] { unpack(m_box->path("ds")); }), "disk-full");
        const QString mirror = mirrorWith(sha256(readFile(packed())));
        QCOMPARE(causeThrownBy([&] { fetch("0.19.5", mirror); }), "disk-full");
    }

    void aSilentIndexTimesOut()
    {
        QTcpServer silent;
        QVERIFY(silent.listen(QHostAddress::LocalHost));
        const QString index =
            QString("http://127.0.0.1:%1/simple\ntimeout=1").arg(silent.serverPort());
        QCOMPARE(causeThrownBy([&] { fetch("0.19.5", index); }), "index-unreachable");
    }

    void theSourceAndNotAWheelComesFromTheUsersMirror()
    {
        const QByteArray archive = readFile(packed());
        QCOMPARE(causeThrownBy([&] { fetch("0.19.5", mirrorWith(sha256("other"))); }),
                 "download-damaged");
        QCOMPARE(causeThrownBy([&] { fetch("0.19.6", mirrorWith(sha256(archive))); }),
                 "release-not-found");
        QCOMPARE(readFile(fetch("0.19.5", mirrorWith(sha256(archive)))), archive);
    }

    void anUnreachableIndexIsNamedWithoutItsPassword()
    {
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        const QString index =
            QString("http://me:secret@127.0.0.1:%1/simple").arg(server.serverPort());
        server.close();
        QCOMPARE(causeThrownBy([&] { fetch("0.19.5", index); }), "index-unreachable");
        QVERIFY(!readFile(entriesOf(m_box->path("opwright/data/logs")).first()).contains("secret"));
    }

    void whatGitIgnoresIsThereTooAndItsBulkIsLinked()
    {
        QFile::resize(m_box->write("ds/output/model.pt", ""), 3LL << 30);
        QCOMPARE(causeThrownBy([&] { unpack(m_box->path("ds")); }), "source-unreadable");
        m_box->write("ds/.gitignore", "output/\n*.log\n");
        m_box->write("ds/op_builder/é.log", "");
        outputOf("git", {"init", "--quiet", m_box->path("ds")});
        unpack(m_box->path("ds"));
        QVERIFY(QFileInfo(m_box->path("out/copy/output")).isSymLink());
        QVERIFY(QFile::exists(m_box->path("out/copy/output/model.pt")));
        QVERIFY(QFileInfo(m_box->path("out/copy/op_builder/é.log")).isFile());
    }

    void whatPipInstallCouldDownloadWeCan()
    {
        const QByteArray archive = readFile(packed());
        const QString settings = "file:///absent\nonly-binary = :all:\n[install]\nindex-url = " +
                                 mirrorWith(sha256(archive));
        QCOMPARE(readFile(fetch("0.19.5", settings)), archive);
    }

    void uvsIndexServesTheEnvironmentsThatItMade()
    {
        const QByteArray archive = readFile(packed());
        m_box->write("uv.toml",
                     "[[index]]\ndefault = true\nurl = '" + mirrorWith(sha256(archive)) + '\'');
        QCOMPARE(causeThrownBy([&] { fetch("0.19.5", "file:///absent"); }), "index-unreachable");
        QCOMPARE(readFile(fetch("0.19.5", "file:///absent", {.installer = {.isFromUv = true}})),
                 archive);
    }

    void theErrorSaysWhyAnIndexGaveNothing()
    {
        const auto reasonAt = [this](const QString& index) {
            const auto failure = failureOf([&] { fetch("0.19.5", index); });
            return failure ? textOf(failure->finding.facts[Fact::Detail]) : QString();
        };
        const QString pem = m_box->write("secure/certificate.pem", {});
        outputOf("openssl", {"req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=mirror",
                             "-keyout", pem, "-out", pem});
        QString gone;
        {
            const IndexServer secure(m_box->path("secure"));
            gone = secure.address();
            QCOMPARE(reasonAt(secure.address().replace("http", "https")),
                     "its certificate is not trusted");
        }
        QCOMPARE(reasonAt(gone), "it did not answer");
        m_box->write("served/login", "me:secret");
        const IndexServer server(m_box->path("served"));
        QCOMPARE(reasonAt(server.address().replace("//", "//me:wrong@")), "HTTP status 401");
        setVariable("http_proxy", gone);
        setVariable("no_proxy", "none.invalid");
        QCOMPARE(reasonAt(server.address()), "the proxy did not answer, or refused");
    }

    void aPasswordInTheKeyringIsUsed()
    {
        const QByteArray archive = readFile(packed());
        writeFile(m_box->path("served/deepspeed/deepspeed-0.19.5.tar.gz"), archive);
        m_box->write("served/login", "me:secret");
        m_box->write("hook/keyring.py", "def get_password(url, user): return 'secret'");
        setVariable("PYTHONPATH",
                    m_box->path("hook") + ':' + sitePackagesOf(providedPython("new-pip")));
        const IndexServer server(m_box->path("served"));
        const QString index = server.address().replace("//", "//me@");
        QCOMPARE(causeThrownBy([&] { fetch("0.19.5", index); }), "index-unreachable");
        QCOMPARE(readFile(fetch("0.19.5", index, {.packages = {{"keyring", "25"}}})), archive);
    }
};

OPWRIGHT_SUITE(SourceTest)

} // namespace opwright::test

#include "source_test.moc"
