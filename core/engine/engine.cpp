#include "engine.h"

#include "core/base/parallel.h"
#include "core/compile/quick_compile.h"
#include "core/discovery/installed_packages.h"
#include "core/discovery/interpreters.h"
#include "core/discovery/machine_scan.h"
#include "core/ide/file_changes.h"
#include "core/ide/pycharm.h"
#include "core/ide/vscode.h"
#include "core/job/node_server.h"
#include "core/packages/config_ops.h"
#include "core/packages/recipes.h"
#include "core/rules/fixes.h"
#include "core/rules/new_environment.h"
#include "core/rules/planning.h"
#include "core/store/cache.h"
#include "core/store/preferences.h"
#include "core/store/probe_cache.h"
#include "core/wording/wording.h"
#include "history.h"
#include "package_finder.h"

#include <QDir>

namespace opwright {

Engine::Engine() : m_probed(std::make_shared<ProbeResults>()) {}

void Engine::compileIfAsked(const QStringList& arguments, const CancelToken& cancel)
{
    quick_compile::runIfAsked(arguments, cancel);
    serveAsNodeIfAsked(arguments, cancel);
}

const Package& Engine::usualPackage()
{
    return defaultPackage();
}

QList<Package> Engine::knownPackages()
{
    return builtInPackages();
}

int Engine::secondsToBuild(const Package& package, const QStringList& opsOrPresets,
                           const Machine& machine, Accelerator accelerator)
{
    Situation situation{.package = package, .machine = machine};
    situation.pace = rememberedPace(Host::current(), package.name);
    return secondsForeseen(situation, opsOrPresets, accelerator);
}

QStringList Engine::pythonsForNewEnvironment()
{
    return mapped(pythonsOnOffer(), [](const Version& each) { return each.toString(); });
}

QList<Offer> Engine::recommendedFixes(const Findings& findings)
{
    return recommendedOffers(findings);
}

PackageFinder Engine::finder(const Context& context) const
{
    return {context, *m_probed, [this](const Phrase& title) { noteChecking(title); }};
}

Engine Engine::with(const CancelToken& cancel, JobObserver observer) const
{
    Engine copy = *this;
    copy.m_cancel = &cancel;
    copy.m_observer = std::move(observer);
    return copy;
}

Context Engine::newContext() const
{
    const Host host = Host::current();
    QDir().mkpath(host.cacheFolder);
    return {host, *m_cancel,
            std::make_shared<platform::FolderLock>(host.cacheFolder, platform::FolderLock::Shared)};
}

Findings Engine::forThisHost(const Findings& findings) const
{
    return withFacts(findings, fact::shell(Host::current().shell()));
}

QList<Fix> Engine::fixesFor(const Finding& finding)
{
    return fixesOf(finding);
}

Plan Engine::planFor(const Assessment& assessment)
{
    return makePlan(assessment);
}

void Engine::forget() const
{
    m_probed->forget();
}

void Engine::noteChecking(const Phrase& title) const
{
    if (m_observer.checking)
        m_observer.checking(title);
}

QList<Interpreter>
Engine::environments(const QString& project,
                     const std::function<void(const Interpreter&)>& onFound) const
{
    const Context context = newContext();
    QList<Interpreter> rows = findInterpreters(project, context, onFound);
    if (std::ranges::any_of(rows,
                            [](const Interpreter& row) { return !row.installed.isEmpty(); })) {
        const Machine machine = scanMachine(context);
        for (Interpreter& row : rows) {
            const Task before = row.nextTask();
            for (InstalledPackage& each : row.installed)
                noteMisfit(each, row.torch, machine);
            if (onFound && row.nextTask() != before)
                onFound(row);
        }
    }
    std::ranges::stable_sort(rows, &Interpreter::comesBefore);
    return rows;
}

Inventory Engine::scan(const QString& project) const
{
    const Context context = newContext();
    auto machine = startInParallel([&] { return scanMachine(context); });
    Inventory inventory{findInterpreters(project, context), machine.get(),
                        mapped(recordingRecipes(), &Recipe::name)};
    addToolkitsOf(inventory.interpreters, inventory.machine, context);
    for (Interpreter& row : inventory.interpreters)
        for (InstalledPackage& each : row.installed)
            noteMisfit(each, row.torch, inventory.machine);
    return inventory;
}

Machine Engine::machine() const
{
    return scanMachine(newContext());
}

PathMeaning Engine::meaningOf(const QString& path)
{
    return meaningOfPath(path);
}

void Engine::chooseConfig(Request& request, const QString& path) const
{
    readConfiguration(path, defaultPackage());
    request.first().config = path;
    request.first().ops = QStringList{configuredOpsName};
}

IdeChange Engine::ideChangeFor(Ide ide, bool wanted, const QString& project) const
{
    IdeChange change{ide, wanted ? entriesForIde(ide) : QList<IdeEntry>()};
    const auto isOwn = [ide](const IdeEntry& entry) { return isOwnEntry(ide, entry); };
    change.files = ide == Ide::Pycharm
                       ? changesForPycharm(change.entries, isOwn, newContext())
                       : changesForVscode(change.entries, isOwn, absolutePath(project));
    change.files.removeIf([](const FileChange& file) { return file.content == file.before; });
    return change;
}

void Engine::apply(const IdeChange& change)
{
    applyFileChanges(change.files);
}

QList<JobRecord> Engine::history() const
{
    return jobsSoFar(Host::current());
}

Preferences Engine::preferences()
{
    return loadPreferences(Host::current());
}

void Engine::savePreference(const QString& name, const QString& value)
{
    opwright::savePreference(Host::current(), name, value);
}

QString Engine::saveNotes(const QString& text)
{
    QString file = Host::current().dataPath("logs/findings.txt");
    writeFile(file, text.toUtf8());
    return file;
}

CacheUsage Engine::cacheUsage() const
{
    return measureCache({Host::current(), *m_cancel});
}

qint64 Engine::clearCache() const
{
    return emptyCache({Host::current(), *m_cancel});
}

} // namespace opwright
