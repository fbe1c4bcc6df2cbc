#include "apply.h"

#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/compat/package_tools.h"
#include "core/diagnosis/diagnose.h"
#include "core/diagnosis/failure.h"
#include "core/install/installer.h"
#include "core/job/recovery.h"
#include "core/process/python_task.h"

#include <QDir>
#include <QJsonArray>
#include <QScopeGuard>

namespace opwright {
namespace {

// conda's own library, for machines without conda. Its API changes between minor releases.
constexpr QLatin1StringView condaLibrary("py-rattler>=0.15,<0.31");

class Applier {
public:
    Applier(const Situation& situation, JobContext& context)
        : m_machine(situation.machine), m_environment(situation.environment),
          m_basePython(situation.choices.python), m_context(context)
    {
    }

    void fillOwnFolder(const Remedy& remedy)
    {
        const QString folder = ownToolPath(remedy.into);
        makeFolder(ownToolPath({}));
        const platform::FolderLock lock(ownToolPath({}));
        if (!lock.isHeld())
            throw Failure(makeFinding("environment-busy", {{"path", ownToolPath({})}}));
        const QString tool = ownToolPath(remedy.into.section('/', 0, 0));
        beginOwnTool(tool);
        makeFolder(parentOf(folder));
        auto undo = qScopeGuard([&] { removeOwnTool(tool); });
        if (remedy.kind == Remedy::Kind::Pip)
            pipInto(folder, remedy.words);
        else if (m_machine.conda.isEmpty())
            createWithoutConda(folder, remedy.words);
        else
            run(condaCreator(m_machine) + QStringList{"--yes", "--prefix", folder} + remedy.words);
        for (const QString& entry : remedy.keep.isEmpty() ? QStringList() : entriesOf(folder)) {
            if (QFileInfo(entry).fileName() != remedy.keep && !QFile::remove(entry))
                QDir(entry).removeRecursively();
        }
        markOwnToolComplete(tool);
        undo.dismiss();
    }

    void installWithPip(const Remedy& remedy)
    {
        const QStringList keep =
            remedy.grant == "torch" ? QStringList() : torchConstraint(m_environment, m_scratch);
        require(
            m_context.run(pipCommand(m_machine, m_environment, keep + remedy.words, m_scratch)));
    }

    void installWithConda(const Remedy& remedy)
    {
        run(condaInstaller(m_machine, m_environment) << "--yes" << remedy.words);
    }

    void installForSystem(const Remedy& remedy, Elevation elevation)
    {
        const QStringList words = elevatedInstall(m_machine, remedy.words, elevation);
        Command command{words.first(), words.mid(1)};
        command.keepsTerminal = true;
        m_context.record("$ " + commandLine(words));
        // A package manager that is stopped half way leaves the system's packages broken.
        require(runProgram(command, CancelToken::never(), m_context.sink()));
    }

private:
    void require(const Outcome& outcome) const
    {
        if (outcome.succeeded())
            return;
        const QString output = outcome.output.isEmpty() ? outcome.describe() : outcome.output;
        Findings findings = explainFailure(
            output, "fix-failed", {{"python", m_environment.python}, {"log", m_context.logFile()}});
        pointIntoLog(findings, m_context.logFile());
        throw Failure(findings.first());
    }

    void run(const QStringList& words)
    {
        require(m_context.run({words.first(), words.mid(1), cleanEnvironment(), m_scratch.path()}));
    }

    /// The environment's own pip has its index settings. One that is yet to be made has no pip.
    Environment environmentWithPip()
    {
        const bool exists = isProgram(m_environment.python);
        if (exists && (m_environment.packages.contains("pip") || !m_machine.uv.isEmpty()))
            return m_environment;
        run({exists ? m_environment.python : m_basePython, "-m", "venv", m_scratch.path("venv")});
        return {.python = platform::pythonsInPrefix(m_scratch.path("venv")).first(),
                .packages = {{"pip", "0"}}};
    }

    /// Returns the interpreter that the packages are for.
    QString pipInto(const QString& folder, const QStringList& packages)
    {
        const Environment environment = environmentWithPip();
        require(m_context.run(pipCommand(m_machine, environment,
                                         QStringList{"--target", folder} + packages, m_scratch)));
        return environment.python;
    }

    void createWithoutConda(const QString& folder, const QStringList& packages)
    {
        const QString library = m_scratch.path("library");
        const Command python{
            pipInto(library, {"--only-binary", ":all:", condaLibrary}), {}, cleanEnvironment()};
        const QJsonObject request{{"library", library},
                                  {"cache", m_scratch.path("packages")},
                                  {"prefix", folder},
                                  {"packages", QJsonArray::fromStringList(packages)}};
        require(PythonTask(python, "conda_forge", request, m_context.cancel(), m_context.sink())
                    .finish()
                    .outcome);
    }

    const Machine& m_machine;
    const Environment& m_environment;
    QString m_basePython;
    JobContext& m_context;
    ScratchFolder m_scratch;
};

} // namespace

QStringList elevatedInstall(const Machine& machine, const QStringList& packages,
                            Elevation elevation)
{
    QStringList words;
    if (!machine.isAdministrator)
        words << (elevation == Elevation::Desktop ? "pkexec" : "sudo");
    if (!machine.isAdministrator && elevation == Elevation::Unattended)
        words << "--non-interactive";
    words += systemInstaller(machine.packageManager, true);
    return words << (machine.packageManager == "pacman" ? "--noconfirm" : "-y") << packages;
}

void applyRemedy(const Remedy& remedy, const Situation& situation, Elevation elevation,
                 const JobObserver& observer, const CancelToken& cancel)
{
    using Kind = Remedy::Kind;
    if (remedy.kind == Kind::Choose || remedy.kind == Kind::Drop)
        return;
    if (remedy.kind == Kind::Recover) {
        recover(situation.environment, remedy.words.contains("rebuild"), observer, cancel);
        return;
    }
    JobContext context(observer, cancel);
    context.startStage(Text::tr("Applying the fix"));
    Applier applier(situation, context);
    if (!remedy.into.isEmpty())
        applier.fillOwnFolder(remedy);
    else if (remedy.kind == Kind::Pip)
        applier.installWithPip(remedy);
    else if (remedy.kind == Kind::Conda)
        applier.installWithConda(remedy);
    else if (remedy.kind == Kind::System)
        applier.installForSystem(remedy, elevation);
    else if (QFile file(remedy.words.value(0)); file.exists() && !file.remove())
        throw Failure(makeFinding("fix-failed", {{"detail", file.errorString()}}));
}

} // namespace opwright
