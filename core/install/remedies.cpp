#include "remedies.h"

#include "core/base/json_values.h"
#include "core/base/shell.h"
#include "core/diagnosis/diagnosis.h"
#include "core/job/download_meter.h"
#include "core/python/package_tools.h"
#include "core/python/python_task.h"
#include "core/rules/environment_rules.h"
#include "core/store/own_tools.h"
#include "own_python.h"
#include "resolver.h"

#include <QJsonDocument>

namespace opwright {
namespace {

// conda's own library, for machines without conda. Its API changes between minor releases.
constexpr QLatin1StringView condaLibrary("py-rattler>=0.15,<0.31");

class Applier {
public:
    Applier(const Situation& situation, JobContext& context)
        : m_machine(situation.machine), m_environment(situation.environment),
          m_basePython(situation.request.python), m_context(context)
    {
    }

    void fillOwnFolder(const Remedy& remedy)
    {
        const QString folder = m_context.toolsFolder() + '/' + remedy.into;
        makeFolder(parentOf(folder));
        if (remedy.kind == Remedy::Kind::Pip)
            pipInto(folder, remedy.words);
        else if (m_machine.programs.conda.isEmpty())
            createWithoutConda(folder, remedy.words);
        else
            runConda(condaCreator(m_machine) << "--yes"
                                             << "--prefix" << folder << remedy.words);
        for (const QString& entry : entriesOf(folder)) {
            if (!remedy.keep.isEmpty() && !remedy.keep.contains(fileNameOf(entry)))
                removeEntry(entry);
        }
    }

    void fetchPython(const QString& version)
    {
        fillOwnPython(version, m_context, [&](const QString& folder) {
            Machine withConda = m_machine;
            if (withConda.programs.conda.isEmpty())
                withConda.programs.conda = fetchMicromamba(m_scratch, m_meter, m_context);
            runConda(condaCreator(withConda)
                     << "--yes"
                     << "--prefix" << folder << "python=" + version
                     << QString("python_abi=%1=*_cp%2").arg(version, QString(version).remove('.')));
        });
    }

    void installThroughJournal(const Remedy& remedy, const Situation& situation)
    {
        throwFirstError(installProblem(situation, {}));
        watchPip();
        Transaction transaction(situation.environment, {}, Journal::Fix);
        installOrder({remedy.words, remedy.grant == "torch"}, situation, transaction, m_context);
        transaction.commit();
    }

    void installWithConda(const Remedy& remedy)
    {
        runConda(condaInstaller(m_machine, m_environment) << "--yes" << remedy.words);
    }

    void installForSystem(const Remedy& remedy, Elevation elevation)
    {
        const QStringList words = elevatedInstall(m_machine, remedy.words, elevation);
        Command command{words.first(), words.mid(1), m_context.variables};
        command.keepsTerminal = true;
        m_context.record("$ " + commandLine(words));
        // A package manager that is stopped half way leaves the system's packages broken.
        require(runProgram(command, CancelToken::never(), m_context.logSink()));
    }

private:
    void require(const ProcessResult& outcome) const
    {
        if (outcome.succeeded())
            return;
        Findings findings =
            explainFailure(outcome, Cause::FixFailed,
                           fact::python(m_environment.python) + fact::log(m_context.logFile()), {});
        pointIntoLog(findings, m_context.logFile());
        throw Failure(findings.first());
    }

    void run(const QStringList& words)
    {
        require(m_context.run(
            {words.first(), words.mid(1), m_context.cleanVariables(), m_scratch.path()}));
    }

    /// pip downloads into its folder for temporary files, so it gets one that can be watched.
    void watchPip()
    {
        makeFolder(m_scratch.path("temporary"));
        for (const char* name : {"TMPDIR", "TMP", "TEMP"})
            m_context.variables.insert(name, QDir::toNativeSeparators(m_scratch.path("temporary")));
        m_meter.watch({m_scratch.path("temporary")});
    }

    void runConda(const QStringList& words)
    {
        // mamba reads conda's file, but not this variable of conda's.
        if (const QString alias = m_context.variable("CONDA_CHANNEL_ALIAS"); !alias.isEmpty())
            m_context.variables.insert("MAMBA_CHANNEL_ALIAS",
                                       m_context.variable("MAMBA_CHANNEL_ALIAS", alias));
        Command info = m_context.commandFor(words.first(), 60);
        info.arguments = QStringList{"info", "--json"};
        const QString output = runProgram(info, m_context.cancel).output;
        const QJsonDocument answer = QJsonDocument::fromJson(
            output.left(output.lastIndexOf('}') + 1).mid(output.indexOf('{')).toUtf8());
        m_meter.watch(stringsOf(answer["pkgs_dirs"]) + stringsOf(answer["package cache"]));
        run(words);
    }

    /// The environment's own pip has its index settings. One that is yet to be made has no pip.
    Environment environmentWithPip()
    {
        const bool exists = isProgram(m_environment.python);
        if (exists && (m_environment.hasPip() || !m_machine.programs.uv.isEmpty() ||
                       !m_environment.installer.bundledPip.isEmpty()))
            return m_environment;
        run({exists ? m_environment.python : m_basePython, "-m", "venv", m_scratch.path("venv")});
        return {.python = platform::pythonsInPrefix(m_scratch.path("venv")).first(),
                .prefix = m_scratch.path("venv"),
                .packages = {{"pip", "0"}}};
    }

    /// Returns the interpreter that the packages are for.
    QString pipInto(const QString& folder, const QStringList& packages)
    {
        const Environment environment = environmentWithPip();
        watchPip();
        require(m_context.run(pipCommand(m_machine, environment,
                                         QStringList{"--target", folder} + packages, m_scratch,
                                         m_context)));
        return environment.python;
    }

    void createWithoutConda(const QString& folder, const QStringList& packages)
    {
        const QString library = m_scratch.path("library");
        const Command python{pipInto(library, {"--only-binary", ":all:", condaLibrary}),
                             {},
                             m_context.cleanVariables()};
        const QJsonObject request{{"library", library},
                                  {"cache", m_scratch.path("packages")},
                                  {"channel", condaForgeAddress(m_context)},
                                  {"prefix", folder},
                                  {"packages", arrayOf(packages)}};
        m_meter.watch({});
        PythonTask task(python, "conda_forge", request, m_context, m_context.logSink());
        while (const auto message = task.nextMessage()) {
            m_meter.expect(message->value("total").toInteger());
            m_meter.noteArrived(folder, message->value("arrived").toInteger());
        }
        require(task.finish().process);
    }

    const Machine& m_machine;
    const Environment& m_environment;
    QString m_basePython;
    JobContext& m_context;
    ScratchFolder m_scratch{m_context};
    DownloadMeter m_meter{m_context};
};

} // namespace

QStringList elevatedInstall(const Machine& machine, const QStringList& packages,
                            Elevation elevation)
{
    QStringList words;
    if (!machine.system.isAdministrator)
        words << (elevation == Elevation::Desktop ? "pkexec" : "sudo");
    if (!machine.system.isAdministrator && elevation == Elevation::Unattended)
        words << "--non-interactive";
    words += systemInstaller(machine.programs.packageManager, true);
    return words << (machine.programs.packageManager == "pacman" ? "--noconfirm" : "-y")
                 << packages;
}

void applyRemedy(const Remedy& remedy, const Situation& situation, Elevation elevation,
                 JobContext& context)
{
    using Kind = Remedy::Kind;

    context.startStage(remedy.kind == Kind::Remove   ? say(Say::ApplyingFix)
                       : remedy.kind == Kind::System ? say(Say::InstallingForSystem)
                                                     : say(Say::DownloadingPackages));
    Applier applier(situation, context);
    if (!remedy.into.isEmpty())
        fillOwnTool(context.toolsFolder() + '/' + remedy.into.section('/', 0, 0), context.cancel,
                    [&] { applier.fillOwnFolder(remedy); });
    else if (remedy.kind == Kind::Python)
        applier.fetchPython(remedy.words.first());
    else if (remedy.kind == Kind::Pip)
        applier.installThroughJournal(remedy, situation);
    else if (remedy.kind == Kind::Conda)
        applier.installWithConda(remedy);
    else if (remedy.kind == Kind::System)
        applier.installForSystem(remedy, elevation);
    else if (QFile file(remedy.words.value(0)); file.exists() && !file.remove())
        throw Failure(Cause::FixFailed, fact::detail(file.errorString()));
}

} // namespace opwright
