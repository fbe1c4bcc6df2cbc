#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/discovery/discovery.h"
#include "core/packages/packages.h"
#include "core/rules/rules.h"
#include "core/runtime/dependencies.h"
#include "core/runtime/distributions.h"
#include "core/runtime/storage.h"
#include "engine.h"
#include "memory.h"
#include "projects.h"

namespace opwright {
namespace {

/// Until a new environment exists, any Python can fetch and read a source.
Environment helperFor(const Choices& choices, const Context& context)
{
    const auto isUsable = [](const Interpreter& row) {
        return !isOlder(versionOf(row.version), oldestPython());
    };
    const QString python = choices.python.isEmpty()
                               ? filtered(findInterpreters({}, context), isUsable).value(0).path
                               : choices.python;
    if (python.isEmpty())
        throw Failure(Cause::NoSuitablePython);
    return probeEnvironment(python, context, ProbeDepth::Files);
}

/// The one that the project locks or requires; empty if it names none.
QString releaseInProject(const Project& project, const QString& name)
{
    const QStringList named =
        project.locked[name] + allCaptured(project.limitsOn(name), R"(==(\d[\w.+]*)(?:,|$))");
    // A lock file that the project's own requirement has outgrown is about to be made again.
    return filtered(named, [&](const QString& version) { return project.allows(name, version); })
        .value(0)
        .section('+', 0, 0);
}

Package extensionFor(PackageSpec spec, const Choices& choices, const Context& context)
{
    const Environment environment = helperFor(choices, context);
    const Project project = spec.kind == PackageSpec::Kind::Index
                                ? projectFor(choices, environment, context)
                                : Project();
    // A file that cannot be read may be the one that says where the package comes from.
    if (!project.problems.isEmpty())
        throw Failure(project.problems.first(), Status::BadInput);
    if (const QString shared = sharedSourceOf(project);
        !shared.isEmpty() && spec.revision.isEmpty())
        spec = parsePackageSpec(shared);
    if (spec.kind == PackageSpec::Kind::Index) {
        const QString& name = spec.location;
        if (!project.otherSource.isEmpty() && spec.revision.isEmpty())
            throw Failure(Cause::ProjectSourceDiffers, fact::other(project.otherSource));
        const QString proven = releaseToFetch(name, context);
        // A rebuild follows the project too.
        if (spec.revision.isEmpty() || (choices.earlier && !project.allows(name, spec.revision)))
            spec.revision = releaseInProject(project, name);
        if (spec.revision.isEmpty() && project.allows(name, proven))
            spec.revision = proven;
    }
    return extensionFrom(surveySource(spec, environment, project, context), context);
}

Package packageInWheel(const Choices& choices, const QString& name)
{
    Package package = extensionNamed(name);
    const WheelContents contents = inspectWheel(absolutePath(choices.wheel), package);
    if (contents.built.ops.isEmpty())
        throw badInput(Cause::WheelUnreadable,
                       fact::path(choices.wheel) + fact::detail(say(Say::NoModuleInWheel)));
    package.source.version = contents.built.version.section('+', 0, 0);
    package.requirements =
        mapped(contents.requirements, [](const QString& line) { return PackageRequirement{line}; });
    package.setModules(contents.built.ops, contents.built.accelerator);
    return package;
}

} // namespace

Package Engine::packageFor(Choices& choices) const
{
    const QString& defaultName = defaultPackage().name;
    if (const QString name = packageOfWheel(choices.wheel); !name.isEmpty() && name != defaultName)
        return packageInWheel(choices, name);
    if (choices.package.isEmpty() || !choices.wheel.isEmpty())
        return defaultPackage();

    const PackageSpec spec = parsePackageSpec(choices.package);
    const bool isNamed = spec.kind == PackageSpec::Kind::Index;
    if (isNamed && spec.location == defaultName) {
        choices.package.clear();
        if (!spec.revision.isEmpty())
            choices.release = spec.revision;
        return defaultPackage();
    }
    const Context context =
        about(extensionNamed(isNamed ? spec.location : "extension")).newContext();
    const Package found =
        m_memory->recall({"package", choices.package, choices.python, choices.project}, [&] {
            noteChecking(say(Say::ReadingPackage));
            try {
                return extensionFor(spec, choices, context);
            } catch (Failure& failure) {
                failure.finding.facts +=
                    fact::title(isNamed ? Phrase(spec.location) : say(Say::ThePackage)) +
                    fact::otherPackage(true);
                throw;
            }
        });
    if (found.name == defaultName) {
        choices.package.clear();
        choices.source = found.source.path;
        choices.sourceAddress = spec.kind == PackageSpec::Kind::Git ? found.source.spec : QString();
        return defaultPackage();
    }
    if (!found.source.otherBackend.isEmpty())
        choices.method = BuildMethod::Stock;
    return found;
}

Package Engine::installedPackageFor(const QString& spec, const QString& python) const
{
    if (spec.isEmpty())
        return defaultPackage();
    QString name = normalisedName(spec.section("==", 0, 0).trimmed());
    // An installed one's name goes before a folder that is called the same.
    if (!probeEnvironment(python, about(defaultPackage()).newContext(), ProbeDepth::Files)
             .packages.contains(name) &&
        parsePackageSpec(spec).kind != PackageSpec::Kind::Index) {
        Choices choices{.python = python, .package = spec};
        name = packageFor(choices).name;
    }
    return name == defaultPackage().name ? defaultPackage() : extensionNamed(name);
}

} // namespace opwright
