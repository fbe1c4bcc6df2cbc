#include "catalogue.h"

#include "app/gui/widgets/progress_row.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/wording/wheel_words.h"
#include "selection.h"

#include <QDir>

namespace opwright::gui {
namespace {

using Section = Choice::Section;

QString buildChip(int seconds)
{
    return Catalogue::tr("Build · %1").arg(roughTime(seconds));
}

QString placeOf(const Dependency& dependency, const Declaration& declaration)
{
    if (dependency.kind == Origin::Kind::Folder && dependency.source != declaration.folder)
        return QDir(declaration.folder).relativeFilePath(dependency.source);
    if (pathExists(declaration.lockFile))
        return Catalogue::tr("Locked in %1").arg(fileNameOf(declaration.lockFile));
    return dependency.place.file.isEmpty()
               ? Catalogue::tr("Another package requires it")
               : Catalogue::tr("Named in %1").arg(fileNameOf(dependency.place.file));
}

} // namespace

Catalogue::Catalogue(Setup& setup, const Discovery& discovery)
    : m_setup(setup), m_discovery(discovery)
{
    connect(&setup, &Setup::begun, this, &Catalogue::forget);
    connect(&setup, &Setup::changed, this, &Catalogue::remember);
}

void Catalogue::forget()
{
    m_project.reset();
    m_seen.clear();
    m_cards.clear();
    if (m_known.isEmpty())
        m_known = Engine::knownPackages();
}

void Catalogue::remember()
{
    const Assessment* assessment = m_setup.assessment();
    const Request& request = m_setup.request();
    if (assessment && assessment->groundwork)
        m_project = assessment->groundwork;
    for (const Wanted& wanted : request.packages) {
        if (!request.setup) {
            m_seen.remove(wanted.spec);
            m_seen[keyOf(wanted)] = wanted;
        }
        if (assessment && !assessment->packages.isEmpty())
            m_cards[keyOf(wanted)] = choiceFor(wanted, assessment);
    }
}

Choice Catalogue::choiceFor(const Wanted& wanted, const Assessment* assessment)
{
    const QString given = wanted.wheel.isEmpty() ? wanted.spec : wanted.wheel;
    Choice choice{Section::Typed, keyOf(wanted), fileNameOf(withoutCredentials(given))};
    choice.detail = QDir::isAbsolutePath(given) ? fileNameOf(parentOf(given)) + '/' + choice.title
                    : given.contains('/')       ? withoutCredentials(given)
                                                : tr("From your package index");
    for (const PackageAssessment& each :
         assessment ? assessment->packages : QList<PackageAssessment>()) {
        if (each.situation.name() != wanted.carried.name)
            continue;
        choice.title = each.situation.package.titleWithVersion().section('+', 0, 0);
        if (const auto& wheel = each.situation.search.chosen)
            choice.detail = wheel->place;
        const OpVerdict* blocked = firstWhere(each.ops, [](const OpVerdict& op) {
            return op.selected && op.verdict != Verdict::Ready;
        });
        if (blocked) {
            choice.chip = shortReasonOf(*blocked, each);
            choice.mark = Mark::Warning;
        } else if (!each.situation.builds()) {
            const QString chip = supplyChipOf(each.situation);
            choice.chip = chip.isEmpty() ? tr("The wheel fits") : chip;
            choice.mark = Mark::Good;
        } else {
            failureOf([&] { choice.chip = buildChip(Engine::planFor({{each}}).estimate.seconds); });
        }
    }
    return choice;
}

Setup::Edit Catalogue::adding(const Wanted& wanted) const
{
    const bool isPath = QDir::isAbsolutePath(wanted.spec + wanted.wheel + wanted.config);
    if (!isPath && !lockInTheWay().isEmpty())
        return {};
    return [wanted, replaces = m_setup.isAsBegun()](Request& request) {
        addPackage(request, wanted, replaces);
    };
}

QString Catalogue::lockInTheWay() const
{
    const QString file = m_project ? m_project->declaration.lockFile : QString();
    return m_setup.request().setup && pathExists(file) ? fileNameOf(file) : QString();
}

bool Catalogue::projectHas(const QString& name) const
{
    const auto& choices = m_setup.request().setup;
    return m_project && mapped(m_project->dependencies, &Dependency::name).contains(name) &&
           !(choices && choices->added.contains(name));
}

void Catalogue::estimate(Choice& choice, const Package& package, const QStringList& ops) const
{
    const Assessment* known = m_setup.lastAssessment();
    const Interpreter* row = m_discovery.environmentOf(m_setup.request().python);
    const Machine machine =
        known ? known->common().machine : m_discovery.machine().value_or(Machine());
    const auto torch = known ? known->common().environment.torch : row ? row->torch : std::nullopt;
    const bool hasCuda = !machine.gpus.isEmpty() && (!torch || !torch->cuda.isEmpty());
    const Accelerator accelerator = m_setup.request().tools.accelerator.value_or(
        hasCuda ? Accelerator::Cuda : Accelerator::Cpu);
    const Preset* preset = package.findPreset(ops.value(0));
    const QStringList usable =
        filtered(preset ? preset->ops : QStringList(), [&](const QString& op) {
            return package.find(op)->variantFor(accelerator,
                                                versionOf(package.recipe.releases.proven.value(0)));
        });
    // One op that every preset has is no reason to choose this one.
    const int seconds = preset && usable.size() < 2
                            ? 0
                            : Engine::secondsToBuild(package, ops, machine, accelerator);
    const bool lacksCuda = torch && torch->cuda.isEmpty();
    choice.chip = seconds > 0 ? buildChip(seconds)
                  : lacksCuda ? tr("Needs a torch for CUDA")
                              : tr("Only for GPUs");
    choice.mark = seconds > 0 ? Mark::Off : Mark::Warning;
}

Choice Catalogue::packageChoice(Choice choice, const Wanted& wanted) const
{
    const Request& request = m_setup.request();
    const QString key = request.setup ? wanted.spec : keyOf(wanted);
    choice.isChecked =
        request.setup ? request.setup->added.contains(key) : entryFor(request, key) != nullptr;
    if (choice.isChecked)
        choice.toggle = [key](Request& edited) { removePackage(edited, key); };
    else
        choice.toggle = adding(wanted);
    return choice;
}

Choice Catalogue::dependencyChoice(const Dependency& dependency) const
{
    const Choice judged = m_cards.value(dependency.name);
    Choice choice{Section::Project,
                  dependency.name,
                  judged.title.isEmpty() ? dependency.title() : judged.title,
                  placeOf(dependency, m_project->declaration),
                  dependency.isMet() ? tr("Installed") : judged.chip,
                  dependency.isMet() ? Mark::Good : judged.mark};
    if (!m_setup.request().setup)
        return packageChoice(choice, m_seen.value(dependency.name, wantedFor(dependency)));
    choice.isChecked = true;
    // The project is set up whole or not at all, so this leaves its other packages to be built.
    const QList<Dependency> others = filtered(m_project->pending(), [&](const Dependency& each) {
        return each.isCompiled() && each.name != dependency.name;
    });
    choice.toggle = [others](Request& request) {
        chooseInsteadOfProject(
            request, mapped(others, [](const Dependency& each) { return wantedFor(each); }));
    };
    return choice;
}

QList<Choice> Catalogue::projectChoices() const
{
    const Request& request = m_setup.request();
    if (!Engine::canSetUp(request.project))
        return {};
    Choice whole{Section::Project, "project",
                 tr("All that %1 needs").arg(fileNameOf(request.project))};
    whole.isChecked = request.setup.has_value();
    const Request before = m_project ? m_project->situation.request : Request();
    whole.toggle = [before](Request& edited) {
        edited.setup
            ? chooseInsteadOfProject(edited, {})
            : chooseWholeProject(edited, before.setup.value_or(SetupChoices()), before.forEach);
    };
    if (!m_project) {
        whole.detail = tr("As its files declare");
        return {whole};
    }
    const qsizetype pending = m_project->pending().size();
    whole.detail = mapped(m_project->declaration.files, fileNameOf).join(", ");
    if (!hasError(m_project->findings)) {
        whole.chip = pending == 0 ? tr("Installed") : tr("%1 to install").arg(pending);
        whole.mark = pending == 0 ? Mark::Good : Mark::Off;
    }
    QList<Choice> choices{whole};
    const QStringList added = request.setup.value_or(SetupChoices()).added;
    for (const Dependency& each : filtered(m_project->dependencies, &Dependency::isCompiled)) {
        if (!added.contains(each.name) && !added.contains(each.source))
            choices << dependencyChoice(each);
    }
    const QDir root(request.project);
    for (const QString& folder : m_project->declaration.tree.extensions) {
        if (m_project->undeclared.contains(folder) || added.contains(folder))
            choices << packageChoice({Section::Project, folder, fileNameOf(folder),
                                      root.relativeFilePath(folder), tr("No file declares it")},
                                     {.spec = folder});
    }
    return choices;
}

Choice Catalogue::opsChoice(Choice choice, const QStringList& ops) const
{
    const QString name = Engine::usualPackage().name;
    const QStringList chosen = chosenOps(m_setup.request(), name);
    choice.isChecked = !ops.isEmpty() && without(ops, chosen).isEmpty();
    const QStringList next = choice.isChecked ? without(chosen, ops) : distinct(chosen + ops);
    Wanted fresh = m_seen.value(name);
    // The ops that are installed stay, unless the user unticks them in the table.
    if (const Assessment* known = m_setup.lastAssessment(); known && !m_seen.contains(name))
        fresh.carried.keptOps = known->common().environment.installed.value(name).ops;
    const bool isAdded = m_setup.request().setup && !projectHas(name);
    if (isAdded && (!m_project || !lockInTheWay().isEmpty()))
        return choice;
    choice.toggle = [=](Request& request) {
        if (isAdded && !next.isEmpty())
            addPackage(request, {.spec = name}, false);
        chooseOps(request, next, fresh);
    };
    return choice;
}

QList<Choice> Catalogue::presetChoices() const
{
    const Package& package = Engine::usualPackage();
    const Request& request = m_setup.request();
    const Wanted* own = entryFor(request, package.name);
    const QString config = (own ? *own : m_seen.value(package.name)).config;
    QStringList single = without(chosenOps(request, package.name), QStringList{configuredOpsName});
    QList<Choice> choices;
    if (!config.isEmpty())
        choices << opsChoice({Section::Project, configuredOpsName, fileNameOf(config),
                              tr("The ops of %1 that it loads").arg(package.title())},
                             {configuredOpsName});
    for (const Preset& preset : package.recipe.catalog.presets) {
        Choice choice{Section::Presets, preset.name, textOf(preset.title), textOf(preset.summary)};
        estimate(choice, package, {preset.name});
        choices << opsChoice(choice, {preset.name});
        single.removeAll(preset.name);
    }
    Choice table =
        opsChoice({Section::Presets, singleOpsKey, tr("Single ops…"),
                   single.isEmpty() ? tr("Choose from the whole list") : single.join(", "),
                   single.isEmpty() ? tr("Opens the table") : QString()},
                  single);
    if (single.isEmpty() && chosenOps(request, package.name).isEmpty())
        table.toggle = opsChoice({}, {trainingName}).toggle;
    return choices << table;
}

QList<Choice> Catalogue::choices() const
{
    QList<Choice> choices = projectChoices() + presetChoices();
    QStringList shown = mapped(choices, &Choice::key) << Engine::usualPackage().name;
    for (const Package& package : m_known) {
        if (shown.contains(package.name))
            continue;
        shown << package.name;
        Choice choice{Section::Others, package.name, package.title(),
                      textOf(package.recipe.summary)};
        estimate(choice, package, {});
        if (const Choice judged = m_cards.value(package.name); !judged.chip.isEmpty())
            std::tie(choice.chip, choice.mark) = std::tie(judged.chip, judged.mark);
        choices << packageChoice(choice, m_seen.value(package.name, {.spec = package.name}));
    }
    const QStringList added = m_setup.request().setup.value_or(SetupChoices()).added;
    for (const Wanted& wanted : m_seen.values() + mapped(added, [](const QString& spec) {
                                    return Wanted{.spec = spec};
                                })) {
        if (shown.contains(keyOf(wanted)) || shown.contains(wanted.spec))
            continue;
        shown << keyOf(wanted) << nonEmpty({wanted.spec});
        choices << packageChoice(m_cards.value(keyOf(wanted), choiceFor(wanted, nullptr)), wanted);
    }
    return choices;
}

} // namespace opwright::gui
