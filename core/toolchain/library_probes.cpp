#include "library_probes.h"

#include "commands.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/store/own_tools.h"
#include "core/store/scratch.h"
#include "dialect.h"
#include "trial.h"

namespace opwright {
namespace {

QString probeSource(const Need& need)
{
    QString source;
    for (const QString& header : need.headers + need.torchsHeaders)
        source += QString("#if !__has_include(<%1>)\n#error no-header:%1\n#endif\n").arg(header);
    if (need.symbol.isEmpty())
        return source + "int main() {}\n";
    return source + QString("extern \"C\" void %1();\nint main() { %1(); }\n").arg(need.symbol);
}

LibraryGaps gapsInVariables(const Variables& variables, const Package& package)
{
    LibraryGaps gaps;
    for (const Need& need : package.recipe.catalog.needs) {
        const auto leadsToIt = [&](const QString& name) {
            const QString folder = variables.value(name);
            return !folder.isEmpty() && pathExists(folder + '/' + need.marker);
        };
        if (!need.variables.isEmpty() && std::ranges::none_of(need.variables, leadsToIt))
            gaps[need.id] = {need.marker};
    }
    return gaps;
}

std::optional<LibraryGap> gapAtLoad(const QString& program, const Context& context)
{
    Command listing{program, {}, context.cleanVariables(), {}, 30};
    listing.environment.insert("LD_TRACE_LOADED_OBJECTS", "1");
    const QString library =
        captured(runProgram(listing, context.cancel).output, R"((\S+) => not found)");
    return library.isEmpty() ? std::nullopt : std::optional(LibraryGap{{}, library, true});
}

/// The folders that torch and the package add by themselves, then the user's own flags.
QStringList searchFlags(const Need& need, const Situation& situation, const Toolchain& toolchain,
                        const Context& context)
{
    const Environment& environment = situation.environment;
    QStringList flags;
    if (need.fromToolkit && toolchain.toolkit) {
        flags << "-I" + toolchain.toolkit->root + "/include";
        for (const QString& folder : toolchain.toolkit->libraryDirs)
            flags << "-L" + folder;
        if (!toolchain.toolkit->stubsDir.isEmpty())
            flags << "-L" + toolchain.toolkit->stubsDir;
    }
    if (!need.wheelIncludeDir.isEmpty() && situation.package.has(Trait::FindsWheelHeaders)) {
        for (const QString& folder : environment.importPaths)
            flags << "-I" + folder + '/' + need.wheelIncludeDir;
    }
    for (const QString& folder : ownTools(context, "libaio"))
        flags << "-Wl,-rpath," + folder + "/lib";
    // A conda Python's own flags name its folders, in a venv on top of it too.
    if (const QString& conda = environment.base.condaPrefix; !conda.isEmpty())
        flags += QStringList{"-I" + conda + "/include", "-L" + conda + "/lib",
                             "-Wl,-rpath," + conda + "/lib"};
    return flags + usersFlags(situation, context).together();
}

} // namespace

bool hasUsableCompiler(const Toolchain& toolchain)
{
    const auto breaksIt = [](const Finding& finding) {
        return finding.is(Cause::CxxToolchainMissing) || finding.is(Cause::MsvcNotFound) ||
               finding.is(Cause::WindowsSdkMissing);
    };
    return toolchain.compiler && std::ranges::none_of(toolchain.findings, breaksIt);
}

LibraryGaps Dialect::probeLibraries(const Situation& situation, const Toolchain& toolchain,
                                    const Context& context) const
{
    const Environment& environment = situation.environment;
    Variables variables = toolchainVariables(situation, toolchain, context);
    LibraryGaps gaps = gapsInVariables(variables, situation.package);

    if (!hasUsableCompiler(toolchain))
        return gaps;
    QList<Need> needs = situation.package.recipe.catalog.needs.values();
    needs.removeIf([&](const Need& need) {
        return !need.isCompiled() || (need.linuxOnly && traits.forWindows) ||
               (need.fromToolkit && !toolchain.toolkit);
    });
    const ScratchFolder scratch(context);
    const ToolsTemp temp(scratch.path(), variables, context);
    const QString compiler = toolchain.compiler->path;

    const auto probe = [&](const Need& need) -> std::optional<LibraryGap> {
        const QString source = scratch.path(need.id + ".cpp");
        writeFile(source, probeSource(need).toUtf8());
        QStringList arguments{source, "-o", scratch.path(need.id)};
        arguments += searchFlags(need, situation, toolchain, context) + need.linkFlags;
        // An op is a shared library, so what its libraries need in turn is left to load time.
        arguments << "-Wl,--allow-shlib-undefined";

        const ProcessResult outcome =
            runProgram({compiler, oneStepArguments(arguments), variables, scratch.path(), 120},
                       context.cancel);
        if (outcome.succeeded()) {
            if (!situation.installs() || traits.forWindows)
                return std::nullopt;
            const QString program = scratch.path(need.id);
            if (const QString version = missingCxxVersion(environment, cxxVersionsOf(program));
                !version.isEmpty())
                return LibraryGap{.cxxVersion = version};
            return need.loadedFromSystem ? gapAtLoad(program, context) : std::nullopt;
        }
        const QString header = captured(outcome.output, R"(no-header:(\S+))");
        return LibraryGap{header, header.isEmpty() ? need.linkFlags.join(' ') : QString()};
    };
    const auto results = mapInParallel(needs, platform::resources().cores, probe);
    for (qsizetype index = 0; index < needs.size(); ++index) {
        if (const auto& gap = results[index])
            gaps[needs[index].id] = *gap;
    }
    return gaps;
}

} // namespace opwright
