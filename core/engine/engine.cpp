#include "engine.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/compile/cache.h"
#include "core/discovery/discovery.h"
#include "core/install/install.h"
#include "core/packages/packages.h"
#include "core/rules/rules.h"
#include "core/runtime/storage.h"
#include "core/wording/wording.h"
#include "memory.h"

#include <QDir>

namespace opwright {
namespace {

Context contextUsingCache(const Package& package, const CancelToken& cancel)
{
    const Host host = Host::current();
    QDir().mkpath(host.cacheFolder);
    return {host, package, cancel,
            std::make_shared<platform::FolderLock>(host.cacheFolder, platform::FolderLock::Shared)};
}

void judgeAgainstGpus(Interpreter& row, const Machine& machine)
{
    noteMisfits(row.extensions, row.torch, machine.gpus);
    if (row.installed)
        row.installed->missesGpu = machine.passesOver(*row.installed, row.torch);
}

} // namespace

Engine::Engine() : m_memory(std::make_shared<Memory>()) {}

const Package& Engine::package() const
{
    return m_package ? *m_package : defaultPackage();
}

Engine Engine::about(const Package& other) const
{
    Engine copy = *this;
    copy.m_package = other.isExtension ? std::make_shared<const Package>(other) : nullptr;
    return copy;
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
    return contextUsingCache(package(), *m_cancel);
}

Findings Engine::forThisHost(const Findings& findings) const
{
    return withFacts(findings, fact::shell(Host::current().shell()));
}

QList<Fix> Engine::fixesFor(const Finding& finding)
{
    return fixesOf(finding);
}

QList<Offer> Engine::fixesForAll(const Findings& findings)
{
    QList<Offer> best;
    for (const Finding& error : errorsAmong(findings)) {
        QList<Offer> offers = offersOf({error});
        offers.removeIf([](const Offer& offer) {
            return offer.fix.needsAdministrator() || offer.fix.remedy.grant == "drop" ||
                   offer.fix.remedy.grant == "break";
        });
        if (!offers.isEmpty() && !best.contains(offers.first()))
            best << offers.first();
    }
    return best;
}

Plan Engine::planFor(const Assessment& assessment)
{
    return makePlan(assessment);
}

void Engine::forget() const
{
    m_memory->forget();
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
    const Context context = contextUsingCache(packageOutline(), *m_cancel);
    QList<Interpreter> rows = findInterpreters(project, context, onFound);
    if (std::ranges::any_of(rows, [](const Interpreter& row) {
            return row.installed || !row.extensions.isEmpty();
        })) {
        const Machine machine = scanMachine(context);
        for (Interpreter& row : rows) {
            const Task before = row.nextTask();
            judgeAgainstGpus(row, machine);
            if (onFound && row.nextTask() != before)
                onFound(row);
        }
    }
    std::stable_sort(rows.begin(), rows.end(), std::mem_fn(&Interpreter::comesBefore));
    return rows;
}

Inventory Engine::scan(const QString& project) const
{
    const Context context = contextUsingCache(packageOutline(), *m_cancel);
    auto machine = startInParallel([&] { return scanMachine(context); });
    Inventory inventory{findInterpreters(project, context), machine.get(), context.package.name};
    addToolkitsOf(inventory.interpreters, inventory.machine, context);
    for (Interpreter& row : inventory.interpreters)
        judgeAgainstGpus(row, inventory.machine);
    return inventory;
}

PathMeaning Engine::meaningOf(const QString& path)
{
    return meaningOfPath(path);
}

void Engine::chooseConfig(Choices& choices, const QString& path) const
{
    readConfiguration(path, package());
    choices.config = path;
    choices.ops = QStringList{configuredOpsName};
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
    return measureCache({Host::current(), package(), *m_cancel});
}

qint64 Engine::clearCache() const
{
    return emptyCache({Host::current(), package(), *m_cancel});
}

} // namespace opwright
