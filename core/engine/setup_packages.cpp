#include "setup_packages.h"

#include "core/discovery/installed_packages.h"
#include "core/packages/config_ops.h"
#include "core/packages/recipes.h"
#include "core/packages/sources.h"
#include "core/projects/pin.h"
#include "core/projects/pin_removal.h"
#include "core/projects/saved_choices.h"
#include "core/resolving/installed_closure.h"
#include "core/rules/setup_rules.h"
#include "core/rules/siblings.h"
#include "core/verify/verify.h"
#include "core/wheels/inspect.h"

namespace opwright {
namespace {

/// Decides about one compiled package of a project.
class PackageChooser {
public:
    PackageChooser(Dependency& dependency, Groundwork& work, const Context& context)
        : m_dependency(dependency), m_request(work.situation.request),
          m_declaration(work.declaration), m_situation(work.situation)
    {
        const QString& name = dependency.name;
        m_situation.package = packageNamed(name, context);
        Project& project = m_situation.project.value();
        project.choices = choicesAmong(project.allChoices, name);
        m_wanted = m_request.forEach;
        const QStringList names =
            mapped(filtered(work.dependencies, &Dependency::isCompiled), &Dependency::name);
        m_wanted.settings = settingsFor(name, m_wanted.settings, names);
        if (!m_wanted.ops.isEmpty())
            leaveOpsToOthers(m_wanted, m_situation.package, mapped(names, [&](const QString& each) {
                                 return packageNamed(each, context);
                             }));
        if (!m_situation.package.choosesOps())
            m_wanted.ops.clear();
        if (m_situation.package.recipe.catalog.configRules.isEmpty())
            m_wanted.config.clear();
        m_wanted.isEditable = dependency.isEditable;
        m_saved = m_situation.createsEnvironment()
                      ? QJsonObject()
                      : choicesInMetadata(m_situation.environment, name);
        const bool isFolder = dependency.kind == Origin::Kind::Folder;
        m_stamp = sourceStampOf(isFolder ? dependency.source : QString(), dependency.isEditable,
                                project.buildVariables.value(name), context);
    }

    /// Nothing if the installed package will do.
    std::optional<Wanted> choose()
    {
        const QString wheel = keptWheelThatFits();
        if (m_dependency.isMet()) {
            m_dependency.reason = driftOfInstalled(wheel);
            if (m_dependency.reason.isEmpty())
                return std::nullopt;
            m_dependency.standing = Standing::Stale;
        }
        if (!wheel.isEmpty())
            return Wanted{.wheel = wheel, .carried = {m_dependency.name}};
        return toBuild();
    }

private:
    const Project& project() const { return m_situation.project.value(); }

    QStringList opsLacking(const InstalledPackage& build) const
    {
        const Package& package = m_situation.package;
        QStringList names = without(m_wanted.ops, QStringList{configuredOpsName, "all"});
        for (const ConfiguredOp& each : m_wanted.config.isEmpty()
                                            ? QList<ConfiguredOp>()
                                            : readConfiguration(m_wanted.config, package).ops) {
            if (!each.optional)
                names << each.op;
        }
        return names.isEmpty() ? names
                               : without(opsToVerify(build, names, package),
                                         package.opsMeant(build.opsAndParts()));
    }

    Phrase drift(const InstalledPackage& build, const QJsonObject& saved) const
    {
        if (const QStringList lacking = opsLacking(build); !lacking.isEmpty())
            return say(Say::BuiltWithoutOps, lacking);
        return driftOf(build, {saved, m_stamp, m_wanted.settings}, m_situation);
    }

    Phrase driftOfInstalled(const QString& wheel) const
    {
        const QString& version = m_dependency.installed;
        const InstalledPackage build = m_situation.installed().value();
        if (build.ops.isEmpty() && !isOwnVersion(version))
            return say(Say::HasNoPrebuiltCode);
        // Only the project knows from what the wheel that it keeps was built.
        const bool isOfProject = isOwnVersion(version) &&
                                 (m_saved.isEmpty() || (!project().choices.isEmpty() &&
                                                        !m_saved["wheel"].toString().isEmpty()));
        if (Phrase reason = drift(build, isOfProject ? project().choices : m_saved);
            !reason.isEmpty())
            return reason;
        const QList<PublishedWheel> pinned = pinnedWheelsOf(m_situation);
        const QString taken = m_saved.value("published")["sha256"].toString();
        if (!pinned.isEmpty() && !taken.isEmpty() && taken != pinned.first().publishedSha256())
            return say(Say::ProjectHasOtherBuild);
        const bool isKept = !keptWheelsOf(m_situation).filter('-' + version + '-').isEmpty();
        return !wheel.isEmpty() && !isKept ? say(Say::ProjectHasOtherBuild) : Phrase();
    }

    /// Where both would do, a machine that is for GPUs gets that wheel, and any other the CPU's.
    QString keptWheelThatFits() const
    {
        QStringList fitting;
        for (const QString& wheel :
             m_dependency.isEditable ? QStringList() : keptWheelsOf(m_situation)) {
            const WheelContents contents = inspectWheel(wheel, m_situation.package);
            InstalledPackage build{contents.built, m_dependency.name};
            build.hasRecord = m_situation.package.recipe.record.has_value();
            build.lackingInstructions =
                without(contents.processorFeatures, m_situation.machine.system.processorFeatures);
            noteMisfit(build, m_situation.environment.torch, m_situation.machine);
            const bool isRelease =
                m_dependency.version.isEmpty() ||
                PackageVersion(build.version).withoutLocal() == m_dependency.version;
            const bool isSource = m_dependency.kind == Origin::Kind::Index ||
                                  isSameSource(sharedSourceOf(project()), m_dependency.source);
            if (isRelease && isSource && drift(build, project().choices).isEmpty())
                fitting.insert((build.accelerator == Accelerator::Cpu) ==
                                       m_situation.machine.gpusElsewhere.isEmpty()
                                   ? 0
                                   : fitting.size(),
                               wheel);
        }
        return fitting.value(0);
    }

    /// A build for this machine's GPUs keeps those of the earlier one, which colleagues may have.
    void aimAtGpus(const QJsonObject& earlier)
    {
        ToolChoices& tools = m_request.tools;
        const bool hasGpu =
            !m_situation.machine.gpus.isEmpty() && !m_situation.environment.torchCuda().isNull();
        if (earlier.isEmpty() || !hasGpu || tools.accelerator || !tools.architectures.isEmpty() ||
            !earlier["has_kernels"].toBool(true))
            return;
        tools.accelerator = Accelerator::Cuda;
        tools.architectures =
            nonEmpty({nativeName, project().choices["built_arch"].toString()}).join(';');
    }

    Wanted toBuild()
    {
        const QString& name = m_dependency.name;
        const Package& package = m_situation.package;
        // A fix may have changed this package's choices.
        const Wanted* before = firstWhere(m_request.packages, [&](const Wanted& each) {
            return each.carried.name == name && each.wheel.isEmpty();
        });
        Wanted wanted = before ? *before : m_wanted;
        const bool isRelease = m_dependency.kind == Origin::Kind::Index;
        wanted.spec =
            isRelease ? name + "==" + m_dependency.version.section('+', 0, 0) : m_dependency.source;
        wanted.carried.name = name;
        wanted.carried.isAwaited =
            m_dependency.hidesRequirements &&
            std::ranges::any_of(m_declaration.tree.emptySubmodules, [&](const QString& submodule) {
                return (m_dependency.source + '/').startsWith(submodule + '/');
            });
        for (const Declared& each : m_declaration.lines) {
            const auto repository = [](const QString& address) {
                return address.section('#', 0, 0).remove(QRegularExpression("@[^/]*$"));
            };
            if (m_dependency.kind == Origin::Kind::Git && !each.source.isEmpty() &&
                isSameSource(repository(each.source), repository(m_dependency.source)))
                wanted.carried.declared = each.source;
        }
        if (before)
            return wanted;
        const QJsonObject earlier = project().choices.isEmpty() ? m_saved : project().choices;
        aimAtGpus(earlier);
        if (const auto installed = m_situation.installed();
            installed && package.choosesOps() && !wanted.ops.isEmpty())
            wanted.carried.keptOps = installed->opsAndParts();
        const bool readsConfig = earlier.isEmpty() && wanted.ops.isEmpty() &&
                                 !package.recipe.catalog.configRules.isEmpty();
        if (const QStringList configs =
                readsConfig ? configsInProject(m_declaration.folder, package) : QStringList();
            configs.size() == 1) {
            wanted.config = configs.first();
            wanted.ops = QStringList{configuredOpsName};
        }
        if (project().choices.isEmpty() && !m_saved.isEmpty())
            applySavedChoices(m_saved, package, m_request, wanted);
        return wanted;
    }

    Dependency& m_dependency;
    Request& m_request;
    const Declaration& m_declaration;
    Situation m_situation;
    Wanted m_wanted;
    QJsonObject m_saved; ///< The installed build's choices.
    QString m_stamp;
};

} // namespace

void choosePackages(Groundwork& work, const Context& context)
{
    QList<Wanted> chosen;
    for (Dependency& each : work.dependencies) {
        if (!each.isCompiled())
            continue;
        if (const auto wanted = PackageChooser(each, work, context).choose())
            chosen << *wanted;
    }
    work.situation.request.packages = chosen.isEmpty() ? QList<Wanted>{Wanted()} : chosen;
}

QString sourceStampOf(const QString& folder, bool isEditable,
                      const QMap<QString, QString>& variables, const Host& host)
{
    if (folder.isEmpty() && variables.isEmpty())
        return {};
    return hashOf(variables.keys() + variables.values()
                  << (folder.isEmpty() ? folder : contentStampOf(folder, !isEditable, host)));
}

} // namespace opwright
