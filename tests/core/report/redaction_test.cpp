#include "core/base/shell.h"
#include "core/report/redaction.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace opwright::test {

class RedactionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void hides_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const QString& text, const QString& expected) {
            QTest::newRow(qUtf8Printable(text)) << text << expected;
        };
        row("/home/zoë/env and /home/zoë", "~/env and ~");
        row("-I/home/zoë/include", "-I~/include");
        row("/scratch/zoë/zoë_env", "/scratch/<user>/<user>_env");
        row("zoë@node7.lab.test, NODE7:29500", "<user>@<host>, <host>:29500");
        row("https://me:p@ss@index.test/simple", "https://<hidden>@index.test/simple");
        row("https://channel.test/t/ab-12/main", "https://channel.test/<hidden>");
        row("(https://index.test/anything/simple/tqdm/).",
            "(https://index.test/<hidden>/simple/tqdm/).");
        row("http://me:a/b#c@index.test:80/simple", "http://<hidden>@index.test:80/simple");
        row("http://1.2.3.4/a/b@index.test", "http://<hidden>@index.test");
        row("file:///a/b/c-1.whl?x=1", "file:///<hidden>/c-1.whl?<hidden>");
        row("PROXY_PASS=abc GITHUB_PAT=def", "PROXY_PASS=<hidden> GITHUB_PAT=<hidden>");
        row("a.whl?X-Amz-Signature=f00&b=1", "a.whl?X-Amz-Signature=<hidden>&b=1");
        row("HF_TOKEN=abc WANDB_API_KEY: def", "HF_TOKEN=<hidden> WANDB_API_KEY: <hidden>");
        row("{'password': 'two words'}", "{'password': <hidden>}");
        row("login --token abc", "login --token <hidden>");
        row("Authorization: Bearer abc.def", "Authorization: Bearer <hidden>");
        row("with hf_" + QString("aB3").repeated(11) + " set", "with <hidden> set");
    }

    void hides()
    {
        QFETCH(QString, text);
        const Redactor redactor({"/home/zoë", {"zoë"}, {"node7", "node7.lab.test"}});
        QTEST(redactor.text(text), "expected");
    }

    void aWindowsHomeGoesHoweverItIsSpelled()
    {
        const Redactor redactor({"C:/Users/Lab PC (2)"});
        QCOMPARE(redactor.text(R"(c:\users\lab pc (2)\a C:\\Users\\Lab PC (2)\\b)"), R"(~\a ~\\b)");
    }

    void whatNamesNobodyStays()
    {
        const Redactor redactor({"/", {"root", "ada", ""}, {"localhost"}});
        const QString text = "/usr/lib: the root cause in cpu_adam, tokenizers==0.20 hf_xet "
                             "expected ';' before '(' token, https://github.com/a/b@c "
                             "https://download.pytorch.org/whl/cu121";
        QCOMPARE(redactor.text(text), text);
    }

    void keysAndFixedValuesStay()
    {
        const Redactor redactor({"/home/cuda", {"cuda"}});
        const QJsonObject before{{"accelerator", "cuda"}, {"cuda", QJsonArray{"/home/cuda/a", 1}}};
        const QJsonObject after{{"accelerator", "cuda"}, {"cuda", QJsonArray{"~/a", 1}}};
        QCOMPARE(redactor.json(before), after);
    }

    void aKnownValueGoesWhereverItStands_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("printed");
        const auto row = [](const char* name, const char* value, const char* printed) {
            QTest::newRow(name) << name << value << printed;
        };
        row("PIP_INDEX_URL", "http://me:MADEUP/more@a.test/simple", "port 'MADEUP' is not valid");
        row("HTTPS_PROXY", "http://me:MADEUP%40x@a.test", "MADEUP@x was refused");
        row("UV_INDEX", "https://a.test/MADEUP/simple",
            "retries exceeded with url: /MADEUP/simple/a/");
        row("AZURE_OPENAI_KEY", "MADEUP", "sent MADEUP");
        row("DB_PASSWORD", "two MADEUP\\", "'two MADEUP\\\\'");
        row("SSH_KEY", "-----\nMADEUP\n-----", "MADEUP");
        row("CCACHE_REMOTE_STORAGE", "file:/x|bearer-token=MADEUP", "using MADEUP");
        row("STORAGE", "AccountName=a;AccountKey=MADEUP", "key MADEUP");
        row("ANY_NAME", "MADEUP", "{'ANY_NAME': 'MADEUP'}");
        row("OTHER_NAME", "MADEUP and long", "got MADEUP and long");
    }

    void aKnownValueGoesWhereverItStands()
    {
        QFETCH(QString, name);
        QFETCH(QString, value);
        QFETCH(QString, printed);
        Secrets secrets;
        secrets.addVariable(name, value);
        secrets.distrustVariables({});
        const QString shown = Redactor({}, secrets).text(printed);
        QVERIFY2(!shown.contains("MADEUP") && shown.contains("<hidden>"), qUtf8Printable(shown));
    }

    void ordinaryVariablesHideNothing()
    {
        Secrets secrets;
        const QList<std::pair<QString, QString>> variables{
            {"TOKENIZERS_PARALLELISM", "false"},
            {"SLURM_JOB_NAME", "deepspeed"},
            {"CFLAGS", "-march=haswell"},
            {"HOST", "x86_64-conda-linux-gnu"},
            {"PIP_INDEX_URL", "https://download.pytorch.org/whl/cu121"},
            {"WORLD_SIZE", "1024"}};
        for (const auto& [name, value] : variables)
            secrets.addVariable(name, value);
        secrets.distrustVariables("/env/bin/x86_64-conda-linux-gnu-g++");
        const QString text =
            "x86_64-conda-linux-gnu-g++ -march=haswell deepspeed false whl/cu121 WORLD_SIZE=1024";
        QCOMPARE(Redactor({}, secrets).text(text), text);
    }

    void anyPasswordInAnAddressGoes()
    {
        QRandomGenerator random(12);
        const QString marks = "/:@#?&=+%!$*(),;'~[]";
        for (int round = 0; round < 300; ++round) {
            QString password = "MADEUP";
            for (int count = random.bounded(6); count > 0; --count)
                password.insert(random.bounded(2) * password.size(),
                                marks[random.bounded(marks.size())]);
            const QString address = "https://me:" + password + "@a.test/simple";
            Secrets secrets;
            secrets.addVariable("PIP_INDEX_URL", address);
            for (const Redactor& redactor : {Redactor({}), Redactor({}, secrets)})
                QVERIFY2(!redactor.text("in " + address + " now").contains("MADEUP"),
                         qPrintable(address));
        }
    }

    void aNameThatIsAlsoOneOfOurWordsGoesOnlyWhereItNamesSomeone()
    {
        const Redactor redactor({"/home/deepspeed", {"deepspeed", "adam"}, {"cuda"}});
        const QString command =
            "opwright install --ops cpu_adam --deepspeed 0.20.4 --accelerator cuda --cuda "
            "/usr/local/cuda "
            "/home/deepspeed/env/lib/python3.11/site-packages/deepspeed/ops/adam";
        QCOMPARE(redactor.text(command), QString(command).replace("/home/deepspeed", "~"));
        QCOMPARE(redactor.text("deepspeed@cuda /scratch/adam/env cuda:29500"),
                 "<user>@<host> /scratch/<user>/env <host>:29500");
    }

    void theUserIsKnownWithoutAnyVariable()
    {
        const Identity identity = identityOn({.home = "/srv/homes/rosalind"});
        QVERIFY(identity.users.contains("rosalind"));
        QVERIFY(identity.users.contains(platform::accountName()));
    }

    void aCommandStillRunsInTheShell()
    {
        const Redactor inPowerShell({"/home/ann", {"ann"}, {}, "pwsh"});
        QCOMPARE(inPowerShell.command("/home/ann/python -V"), "& \"${HOME}/python\" -V");
        QCOMPARE(inPowerShell.command("& '/home/ann/a b' -V"), "& \"${HOME}/a b\" -V");
        if (platform::isWindows()) {
            const QString line = QChar(34) + QString(R"(C:\Users\ann\my env\python.exe)") + "\" -V";
            QCOMPARE(Redactor({"C:/Users/ann", {"ann"}, {}, "cmd"}).command(line),
                     "\"%USERPROFILE%\\my env\\python.exe\" -V");
            return;
        }
        const QStringList words{"/home/ann/it's mine/python", "/home/ann/e", "/scratch/ann/my env",
                                "/scratch/ann/e"};
        const QString line = Redactor({"/home/ann", {"ann"}, {}, "bash"})
                                 .command(commandLine(QStringList{"printf", "%s;"} + words));
        QVERIFY2(!line.contains("ann"), qPrintable(line));
        QCOMPARE(outputOf("env", {"HOME=/home/ann", "USER=ann", "sh", "-c", line}),
                 words.join(';') + ';');
    }
};

OPWRIGHT_SUITE(RedactionTest)

} // namespace opwright::test

#include "redaction_test.moc"
