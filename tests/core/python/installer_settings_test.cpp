#include "core/discovery/environment_probe.h"
#include "core/formats/distributions.h"
#include "core/python/installer_settings.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace opwright::test {

class InstallerSettingsTest : public QObject {
    Q_OBJECT

    std::optional<Sandbox> m_box;

    Variables variablesOf(bool isFromUv) const
    {
        return InstallerSettings(
                   {.prefix = m_box->path("project/.venv"), .installer = {.isFromUv = isFromUv}},
                   here())
            .variables();
    }

private Q_SLOTS:
    void init()
    {
        m_box.emplace();
        for (const QString& name : QProcessEnvironment::systemEnvironment().keys().filter(
                 QRegularExpression("^(PIP|UV|XDG)_")))
            qunsetenv(name.toUtf8());
        setVariable("HOME", m_box->path());
        makeFolder(m_box->path("project/.venv"));
    }

    void cleanup() { m_box.reset(); }

    void theToolThatOwnsTheEnvironmentGivesBothTheirIndexes()
    {
        m_box->write(".config/pip/pip.conf",
                     "[global]\nindex-url = https://a.example/simple\nextra-index-url =\n  "
                     "https://b.example\n  # old\n  https://c.example\n");
        m_box->write(
            "project/pyproject.toml",
            "[[tool.uv.index]]\nname = 'my-corp'\nurl = 'https://corp.example/simple'\ndefault = "
            "true\n[[tool.uv.index]]\nurl = 'https://first.example'\n[[tool.uv.index]]\nname = "
            "'only'\nurl = 'https://only.example'\nexplicit = true\n");
        setVariable("UV_INDEX_MY_CORP_USERNAME", "me");
        setVariable("UV_INDEX_MY_CORP_PASSWORD", "a/b");
        QCOMPARE(variablesOf(true).value("PIP_INDEX_URL"), "https://first.example");
        QCOMPARE(variablesOf(true).value("PIP_EXTRA_INDEX_URL"),
                 "https://me:a%2Fb@corp.example/simple");
        QCOMPARE(variablesOf(true).value("UV_DEFAULT_INDEX"),
                 "my-corp=https://corp.example/simple");
        QVERIFY(!variablesOf(false).contains("PIP_INDEX_URL"));
        QCOMPARE(variablesOf(false).value("UV_DEFAULT_INDEX"), "https://a.example/simple");
        QVERIFY(
            variablesOf(false).value("UV_INDEX").startsWith("https://b.example https://c.example"));
    }

    void uvsVariablesReachItAndLoseTheirNamesForPip()
    {
        setVariable("PIP_CONFIG_FILE", "/dev/null");
        setVariable("UV_DEFAULT_INDEX", "corp=https://corp.example/simple");
        QCOMPARE(variablesOf(false).value("PIP_INDEX_URL"), "https://corp.example/simple");
        for (const char* name :
             {"UV_SYSTEM_CERTS", "UV_CREDENTIALS_DIR", "UV_OFFLINE", "UV_HTTP_RETRIES"}) {
            setVariable(name, "1");
            QCOMPARE(variablesOf(true).value(name), "1");
        }
    }

    void anExternallyManagedPythonIsUsedOnceTheUserHasSaidSo()
    {
        const auto isManaged = [] {
            return probeEnvironment(Sandbox::systemPython(), here(), ProbeDepth::Files)
                .installer.externallyManaged;
        };
        QVERIFY(isManaged());
        m_box->write(".config/pip/pip.conf", "[install]\nbreak-system-packages = true");
        QVERIFY(!isManaged());
        setVariable("PIP_BREAK_SYSTEM_PACKAGES", "0");
        QVERIFY(isManaged());
        setVariable("UV_BREAK_SYSTEM_PACKAGES", "true");
        QVERIFY(!isManaged());
    }

    void pipsFileMayHaveAnyLineEnds()
    {
        for (const char* end : {"\n", "\r\n", "\r"}) {
            m_box->write(".config/pip/pip.conf",
                         QByteArray("[global]|index-url = https://a.example|").replace("|", end));
            QCOMPARE(variablesOf(false).value("UV_DEFAULT_INDEX"), "https://a.example");
        }
    }

    void constraintsAreReadAsPeopleWriteThem()
    {
        const QString text =
            "# all\r\nDeepSpeed == 0.16.4 \\\r\n  --hash=sha256:1\nPy_Dantic[email] (>=1, <2)  # "
            "old\n-c more.txt\nold<1; python_version<'3'\nplain\n";
        QCOMPARE(mapped(demandsIn(text, {}), &Demand::requirement),
                 (QStringList{"deepspeed==0.16.4", "py-dantic>=1,<2", "plain"}));
    }

    void versionsAreInPipsOrder()
    {
        QRandomGenerator random(29);
        const auto oneOf = [&](const QStringList& parts) {
            return parts[random.bounded(static_cast<int>(parts.size()))];
        };
        const auto version = [&] {
            return oneOf({"", "", "", "1!", "v"}) + oneOf({"1", "1.0", "1.0.0", "1.1"}) +
                   oneOf({"", "", "a1", "-beta.1", "RC2", "c2", "pre"}) +
                   oneOf({"", "", ".post1", "-2", ".rev"}) + oneOf({"", "", ".dev1", "dev"}) +
                   oneOf({"", "", "+cpu", "+cu12.9", "+cu12-10", "+7"});
        };
        QStringList words;
        QString ours;
        for (int count = 0; count < 1000; ++count) {
            words << version() << version();
            const auto order = PackageVersion(words[words.size() - 2]) <=> words.last();
            ours += std::is_lt(order) ? '<' : std::is_gt(order) ? '>' : '=';
        }
        const QString theirs =
            "import sys; from pip._vendor.packaging.version import Version as V\n"
            "v = [*map(V, sys.argv[1:])]\n"
            "print(*('=><'[(a > b) - (a < b)] for a, b in zip(v[::2], v[1::2])), sep='')";
        QCOMPARE(ours, outputOf(providedPython("tools"), QStringList{"-c", theirs} + words));
        QVERIFY(!satisfies(QString("2.8.3"), "==2.8.3.post1"));
    }

    void specifiersMeanWhatTheyMeanToPip()
    {
        QRandomGenerator random(15);
        const auto number = [&] {
            return QString("%1.%2").arg(random.bounded(3)).arg(random.bounded(3)) +
                   (random.bounded(2) == 0 ? "" : ".1");
        };
        const QStringList forms{"==%1", "!=%1", "<%1",    "<=%1",  ">%1",
                                ">=%1", "~=%1", "==%1.*", "!=%1.*"};
        const auto clause = [&] {
            return forms[random.bounded(static_cast<int>(forms.size()))].arg(number());
        };
        QStringList words;
        QString ours;
        for (int count = 0; count < 500; ++count) {
            const QStringList endings{"", "", "rc1", "a2", ".post1", ".dev3", "+cpu"};
            const QString version = number() + endings[random.bounded(7)];
            const QString first = clause();
            const QString second = clause();
            words << version + ' ' + first + ',' + second;
            ours += satisfies(version, first + ',' + second) ? '1' : '0';
            QVERIFY(ours.back() == '0' || PackageVersion(version).isPrerelease() ||
                    overlap(first, second));
        }
        const QString theirs =
            "import sys; from pip._vendor.packaging.specifiers import SpecifierSet as S\n"
            "print(*(int(S(s).contains(v, True)) for v, s in map(str.split, sys.argv[1:])), "
            "sep='')";
        QCOMPARE(ours, outputOf(providedPython("tools"), QStringList{"-c", theirs} + words));
        QVERIFY(!overlap("<2", ">=2") && !overlap("~=1.10", ">=2") &&
                overlap(">1,<1.1", "!=1.0.1"));
    }
};

OPWRIGHT_SUITE(InstallerSettingsTest)

} // namespace opwright::test

#include "installer_settings_test.moc"
