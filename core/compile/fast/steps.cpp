#include "steps.h"

#include "core/base/files.h"

#include <QDir>

namespace opwright {
namespace {

constexpr QLatin1StringView umbrellaHeader("torch/extension.h");
// Making one costs as much as it saves in two compiles.
constexpr int fewestUsersOfPrecompiledHeader = 3;
constexpr double precompileCost = 22;
constexpr double precompileSaving = 7;
constexpr double linkCost = 0.5;

class StepWriter {
public:
    StepWriter(const BuildIdentity& identity, const Workshop& workshop, int jobs, int threads)
        : m_identity(identity), m_workshop(workshop), m_plan(workshop.plan), m_jobs(jobs),
          m_threads(threads)
    {
    }

    Step compile(const Unit& unit) const
    {
        const bool trimmed = !unit.plain && unit.first().usesTorch() &&
                             !dialectOf(m_plan.toolchain).traits.usesThinHeaders;
        return compileWith(unit, trimmed ? trimmingFlags(unit.first().flags, unit.words())
                                         : QStringList());
    }

    /// The header's step, then those of its users.
    QList<Step> compileSharingHeader(const QList<Unit>& units) const
    {
        QSet<QString> words;
        QStringList ops;
        for (const Unit& unit : units) {
            words += unit.words();
            ops += unit.first().ops;
        }
        ops.removeDuplicates();
        const QStringList flags = headerFlags(units.first());
        const QStringList trimming = trimmingFlags(flags, words);
        const QString header = "gen/" + hashOf(flags + trimming) + ".h";
        writeFile(m_workshop.path(header),
                  "#include <" + QByteArray(umbrellaHeader.data()) + ">\n");

        QList<Step> steps{{.output = header + ".gch",
                           .command = QStringList{compiler().path} + trimming + flags +
                                      quietFlags(false) + dependencyFlags(header + ".gch") +
                                      QStringList{"-x", "c++-header", header},
                           .title = umbrellaHeader,
                           .ops = ops,
                           .cost = precompileCost}};
        for (const Unit& unit : units) {
            steps << compileWith(unit, trimming + QStringList{"-include", header});
            steps.last().inputs << steps.first().output;
            steps.last().cost -= precompileSaving;
        }
        return steps;
    }

    bool canShareHeader(const Unit& unit) const
    {
        // Launchers cannot carry a precompiled header to another machine, and clang needs other
        // flags.
        return !unit.plain && unit.first().mayMerge && !unit.first().isCuda() &&
               m_plan.launcher.isEmpty() && compiler().family == "gcc" &&
               unit.first().closure.outsideHeaders.contains(umbrellaHeader) &&
               !unit.words().contains("c10d");
    }

    /// The flags that can matter to torch's headers.
    QStringList headerFlags(const Unit& unit) const
    {
        QStringList flags = unit.first().flags;
        if (const QStringList levels = flags.filter(QRegularExpression("^-O")); !levels.isEmpty()) {
            flags.removeIf([](const QString& flag) { return flag.startsWith("-O"); });
            flags << levels.last();
        }
        flags.removeAll("-I" + toolkit().root + "/include");
        flags.removeIf([](const QString& flag) {
            return flag.startsWith("-Isrc") || (flag.startsWith("-W") && !flag.startsWith("-Wp")) ||
                   flag.startsWith("-DTORCH_EXTENSION_NAME=") || flag.startsWith("-DVERSION_GE_") ||
                   flag == "-DBF16_AVAILABLE";
        });
        return flags;
    }

private:
    Compiler compiler() const { return m_plan.toolchain.compiler.value_or(Compiler()); }
    CudaToolkit toolkit() const { return m_plan.toolchain.toolkit.value_or(CudaToolkit()); }

    QStringList trimmingFlags(const QStringList& flags, const QSet<QString>& words) const
    {
        QStringList folders;
        for (const QString& folder : includeDirsIn(flags))
            folders << QDir(m_workshop.folder).filePath(folder);
        const QMap<QString, QByteArray> headers = slimHeaders(folders, words);
        const QString folder = "gen/" + sha256(headers.values().join('\0')).left(16);
        if (!QFileInfo::exists(m_workshop.path(folder))) {
            for (const auto& [name, content] : headers.asKeyValueRange())
                writeFile(m_workshop.path(folder + '/' + name), content);
        }
        return {"-I" + folder, "-DAT_PER_OPERATOR_HEADERS"};
    }

    /// Warnings about upstream's code cost time and would bury the errors.
    static QStringList quietFlags(bool cuda)
    {
        return cuda ? QStringList{"-w", "-Xcompiler=-w"} : QStringList{"-w"};
    }

    QStringList dependencyFlags(const QString& output) const
    {
        return dialectOf(m_plan.toolchain).traits.listsHeaders
                   ? QStringList{"-MD", "-MF", dependencyFileOf(output)}
                   : QStringList();
    }

    /// nvcc would read these by itself, but a launcher that caches goes by the command alone.
    QStringList flagsFromVariable(const Compile& compile, const char* name) const
    {
        return compile.isCuda() ? QProcess::splitCommand(m_workshop.variables.value(name))
                                : QStringList();
    }

    QStringList cudaThreadFlags(const Unit& unit) const
    {
        QStringList flags;
        if (m_threads > 1 && m_plan.toolchain.architectures.size() > 1)
            flags << "--threads=" + QString::number(m_threads);
        if (unit.isSplit() && !isOlder(toolkit().version, Version(12, 1)))
            flags << "--split-compile=" + QString::number(m_jobs);
        return flags;
    }

    QString mergedSource(const Unit& unit) const
    {
        QString text;
        for (const Compile& part : unit.compiles) {
            // A file's own macros must not reach the files after it.
            for (const QString& macro : part.closure.ownMacros)
                text += "#pragma push_macro(\"" + macro + "\")\n";
            text += "#include \"../" + part.source + "\"\n";
            for (const QString& macro : part.closure.ownMacros)
                text += "#pragma pop_macro(\"" + macro + "\")\n";
            // For a header that has been read, this only marks it as never to be read again.
            for (const QString& header : part.unguardedHeaders)
                text += "#import \"../" + header + "\"\n";
        }
        QString path =
            "gen/" + sha256(text.toUtf8()).left(16) + (unit.first().isCuda() ? ".cu" : ".cpp");
        writeFile(m_workshop.path(path), text.toUtf8());
        return path;
    }

    Step compileWith(const Unit& unit, const QStringList& shortcuts) const
    {
        const Compile& first = unit.first();
        QStringList command;
        if (!m_plan.launcher.isEmpty() && !unit.plain)
            command << m_plan.launcher;
        command += dialectOf(m_plan.toolchain).starterOf(m_plan.toolchain, first.isCuda());
        const bool isNvcc = first.isCuda() && !dialectOf(m_plan.toolchain).traits.compilesKernels;
        command += flagsFromVariable(first, "NVCC_PREPEND_FLAGS") + shortcuts + first.flags +
                   quietFlags(isNvcc) + dependencyFlags(unit.object());
        if (isNvcc && !unit.plain)
            command += cudaThreadFlags(unit);
        // A shared cache sees only the word "native", and must not mix up two processors. Compilers
        // pass over a warning that they do not know, and no setting keeps a cache from seeing it.
        if (!m_plan.launcher.isEmpty() && !first.flags.filter("=native").isEmpty())
            command << QString(first.isCuda() ? "-Xcompiler=" : "") + "-Wno-processor-" +
                           m_identity.processor;
        command += flagsFromVariable(first, "NVCC_APPEND_FLAGS");
        command << "-c" << (unit.compiles.size() > 1 ? mergedSource(unit) : first.source);
        return {unit.object(), {}, command, unit.title(), first.ops, unit.cost()};
    }

    const BuildIdentity& m_identity;
    const Workshop& m_workshop;
    const Plan& m_plan;
    int m_jobs;
    int m_threads; ///< For the architectures of one file.
};

} // namespace

QList<Step> compileSteps(const QList<Unit>& units, const BuildIdentity& identity,
                         const Workshop& workshop, int jobs)
{
    // Threads multiply the memory of a compile, and that of unknown code is not known.
    const int spare = std::max(1, jobs / static_cast<int>(std::max<qsizetype>(1, units.size())));
    const StepWriter writer(identity, workshop, jobs,
                            workshop.plan.package.isExtension ? spare : jobs);
    QList<Step> steps;
    QMap<QStringList, QList<Unit>> byHeaderFlags;
    for (const Unit& unit : units) {
        if (writer.canShareHeader(unit))
            byHeaderFlags[writer.headerFlags(unit)] << unit;
        else
            steps << writer.compile(unit);
    }
    for (const QList<Unit>& group : byHeaderFlags) {
        // With a core for every unit, waiting for the header only makes the build longer.
        if (group.size() >= fewestUsersOfPrecompiledHeader && units.size() > jobs) {
            steps += writer.compileSharingHeader(group);
            continue;
        }
        for (const Unit& unit : group)
            steps << writer.compile(unit);
    }
    return steps;
}

Variables variablesForSteps(const Workshop& workshop)
{
    Variables variables = workshop.variables;
    variables.remove("NVCC_PREPEND_FLAGS");
    variables.remove("NVCC_APPEND_FLAGS");
    // Its direct mode misses a header that has appeared earlier on the search path.
    variables.remove("CCACHE_DIRECT");
    variables.insert("CCACHE_NODIRECT", "1");
    return variables;
}

QString dependencyFileOf(const QString& output)
{
    return output + ".d";
}

QString modulePath(const Recipe& recipe)
{
    return "lib/" + recipe.op + (platform::isWindows() ? ".pyd" : ".so");
}

Step linkStep(const Recipe& recipe, const QList<Unit>& units)
{
    const auto isItsOwn = [&](const Unit& unit) { return unit.first().ops.contains(recipe.op); };
    const QStringList objects = mapped(filtered(units, isItsOwn), &Unit::object);
    return {modulePath(recipe),
            objects,
            recipe.linkBeforeObjects + objects + recipe.linkAfterObjects,
            recipe.module,
            {recipe.op},
            linkCost};
}

} // namespace opwright
