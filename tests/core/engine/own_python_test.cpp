#include "core/engine/engine.h"
#include "core/formats/tables.h"
#include "core/wording/wording.h"
#include "tests/support/index_server.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

namespace opwright::test {

/// A new environment on a machine that lacks the Python for it.
class OwnPythonTest : public QObject {
    Q_OBJECT

    struct FirstFix : FixChooser {
        std::optional<Offer> chooseFix(const Findings&, QList<Offer> offers, bool) override
        {
            return offers.first();
        }
    };

    std::optional<Sandbox> m_box;

    Request newEnvironment(const QString& python = {}) const
    {
        return {.python = python, .newEnvironment = m_box->path("env")};
    }

    static QString labelOfFix(const Assessment& assessment)
    {
        return textOf(Engine::recommendedFixes(assessment.findings()).value(0).fix.label);
    }

    QString causeOfFetching() const
    {
        const Assessment assessment = Engine().assess(newEnvironment());
        FirstFix user;
        return causeThrownBy(
            [&] { Engine().fixOne(assessment.findings(), assessment.common(), user); });
    }

private Q_SLOTS:
    void init()
    {
        m_box.emplace();
        const QString alias = qEnvironmentVariable("CONDA_CHANNEL_ALIAS");
        m_box->hideUserTools();
        hideGpus();
        if (!alias.isEmpty())
            setVariable("CONDA_CHANNEL_ALIAS", alias);
        setVariable("OPWRIGHT_PYTHON_PATH", m_box->path("none"));
    }

    void cleanup() { m_box.reset(); }

    void withoutAnyPythonTheOnlyFindingOffersOne()
    {
        QVERIFY(Engine().environments({}).isEmpty());
        Request request = newEnvironment();
        for (const QString& spec : {QString(), QString("gsplat"), tinySource(*m_box, "tiny", {})}) {
            request.first().spec = spec;
            const Assessment assessment = Engine().assess(request);
            QVERIFY(!assessment.isReady());
            QCOMPARE(causesOf(assessment.findingsToShow()), QStringList{"no-suitable-python"});
            QCOMPARE(assessment.common().name(), spec.isEmpty() ? "deepspeed" : fileNameOf(spec));
            QCOMPARE(assessment.common().request, request);
            QCOMPARE(labelOfFix(assessment), "Get Python 3.12");
            QVERIFY(assessment.common().environment.torch);
            QCOMPARE(assessment.fullest().blockedOps().contains("cpu_adam"), spec.isEmpty());
        }
    }

    void aProjectGetsOneThatItAllows()
    {
        m_box->write("project/pyproject.toml", "[project]\nname = 'p'\nversion = '1'\n"
                                               "requires-python = '>=3.13'\n"
                                               "dependencies = ['torch']\n");
        Request request;
        Engine().chooseForSetup(request, m_box->path("project"));
        QCOMPARE(labelOfFix(Engine().assess(request)), "Get Python 3.13");
        m_box->write("project/.python-version", "3.14\n");
        QCOMPARE(labelOfFix(Engine().assess(request)), "Get Python 3.14");
    }

    void aVersionIsTakenFromTheMachineOrElseOffered()
    {
        const QString python = m_box->venv("base");
        setVariable("OPWRIGHT_PYTHON_PATH", parentOf(python));
        setVariable("PIP_NO_INDEX", "1");
        const QString present = outputOf(python, {"-V"}).section(' ', 1).section('.', 0, 1);
        const Situation found = Engine().assess(newEnvironment(present)).common();
        QCOMPARE(majorMinor(found.environment.version).toString(), present);
        QCOMPARE(parentOf(found.request.python), parentOf(python));

        const QString other = without(Engine::pythonsForNewEnvironment(), QStringList{present})[0];
        QCOMPARE(labelOfFix(Engine().assess(newEnvironment(other))), "Get Python " + other);
        const auto failure = failureOf([&] { Engine().assess(newEnvironment("3.6")); });
        QCOMPARE(failure.value().finding.cause, Cause::NoSuitablePythonChosen);
    }

    void aMirrorThatLacksOrAltersTheDownloadLeavesNothing()
    {
        makeFolder(m_box->path("mirror"));
        const IndexServer mirror(m_box->path("mirror"));
        setVariable("CONDA_CHANNEL_ALIAS", mirror.address());
        QCOMPARE(causeOfFetching(), "index-unreachable");
        const QJsonValue pin = toolchainTable("micromamba");
        for (const QString& system : pin["sha256"].toObject().keys())
            m_box->write("mirror/conda-forge/" + system + '/' + pin["file"].toString(), "another");
        QCOMPARE(causeOfFetching(), "download-damaged");
        setVariable("PATH", m_box->path("none"));
        QCOMPARE(causeOfFetching(), "command-not-found");
        QCOMPARE(entriesOf(here().pythonsFolder()), QStringList());
    }

    void mambaIsToldOfCondasMirrorAndItsFailureIsNotPips()
    {
        const QString mamba = m_box->script(
            "mamba/micromamba",
            "echo \"Download error (7) Could not connect [$MAMBA_CHANNEL_ALIAS]\"; exit 1");
        setVariable("PATH", parentOf(mamba) + ':' + qEnvironmentVariable("PATH"));
        setVariable("CONDA_CHANNEL_ALIAS", "http://mirror.invalid");
        const Assessment assessment = Engine().assess(newEnvironment());
        FirstFix user;
        const auto failure =
            failureOf([&] { Engine().fixOne(assessment.findings(), assessment.common(), user); });
        QCOMPARE(failure.value().finding.cause, Cause::IndexUnreachableConda);
        VERIFY_CONTAINS(failure.value().finding.evidence.text, "mirror.invalid");
    }

    void theCommandLineFetchesOneWhoseEnvironmentOutlivesTheCache()
    {
        const QString torch = torchOffers().first().version;
        smallWheel(
            *m_box, "torch", torch,
            {{"torch/__init__.py", "from types import SimpleNamespace as Some\n"
                                   "__version__ = '" +
                                       torch.toUtf8() +
                                       "'\n"
                                       "version, _C = Some(cuda=None, git_version='0'), Some()\n"
                                       "compiled_with_cxx11_abi = manual_seed = lambda *_: True\n"},
             {"torch/utils/cpp_extension.py", {}}});
        setVariable("PIP_NO_INDEX", "1");
        setVariable("PIP_FIND_LINKS", m_box->path("wheels"));
        // The wheel's module is for the system's version of Python.
        const QString version =
            outputOf(Sandbox::systemPython(), {"-V"}).section(' ', 1).section('.', 0, 1);
        const QStringList install{"install", "--new-env", m_box->path("env"),       "--python",
                                  version,   "--wheel",   tinyWheel(*m_box, "1.0"), "--yes"};
        const CliRun refused = runCli(install);
        VERIFY_STATUS(refused, 1);
        VERIFY_CONTAINS(refused.output + refused.errors, "Download Python " + version);
        QVERIFY(!pathExists(here().pythonsFolder()));

        const CliRun fixed = runCli(install + QStringList{"--fix"});
        VERIFY_STATUS(fixed, 0);
        VERIFY_CONTAINS(fixed.output + fixed.errors, "55 MB");
        VERIFY_STATUS(runCli({"cache", "clear"}), 0);
        QCOMPARE(outputOf(m_box->path("env/bin/python"),
                          {"-c", "import ssl, sys, tiny._C; print(sys.base_prefix, tiny._C.f())"}),
                 here().pythonsFolder() + "/python-" + version + " 1.0");
        const QList<Interpreter> own = filtered(
            Engine().environments({}), [](const Interpreter& row) { return row.isLasting(); });
        QCOMPARE(mapped(own, &Interpreter::kind), QStringList{"opwright"});
        QVERIFY(own[0].problem.is(Say::ExternallyManaged));
        QVERIFY(!pathExists(m_box->path(".conda/environments.txt")));
    }
};

OPWRIGHT_SUITE(OwnPythonTest)

} // namespace opwright::test

#include "own_python_test.moc"
