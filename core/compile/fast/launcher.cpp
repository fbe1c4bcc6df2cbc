#include "launcher.h"

#include "core/base/text.h"

namespace opwright {
namespace {

constexpr int secondsToAnswer = 60;

/// What gcc's driver puts in place of -march=native. Empty for another compiler.
QStringList nativeFlagsOf(const QString& compiler, const WheelBuild& build)
{
    const QStringList ask{compiler, "-march=native",       "-E", "-###", "-x",
                          "c++",    QProcess::nullDevice()};
    const QString inner = captured(build.outputOf(ask), "cc1plus(.*)");
    return QProcess::splitCommand(QString(inner).replace("--param ", "--param="))
        .filter(QRegularExpression("^(-m|--param=)"));
}

} // namespace

Launcher::Launcher(const WheelBuild& build, QString processor)
    : m_build(build), m_processor(std::move(processor))
{
}

bool Launcher::is(const char* name) const
{
    return fileNameOf(m_build.plan.launcher) == name;
}

void Launcher::start() const
{
    // A compile would start it too, but it outlives the job and must not keep the job's temporary
    // folder. This fails where it is running already.
    if (const Context& context = m_build.context; is("sccache")) {
        runProgram({m_build.plan.launcher,
                    {"--start-server"},
                    context.cleanVariables(),
                    QDir::rootPath(),
                    secondsToAnswer},
                   context.cancel);
    }
}

int Launcher::remoteJobs() const
{
    const PackagePlan& plan = m_build.plan;
    if (!is("distcc") || plan.request.tools.jobs > 0 || plan.machine.variables.mostJobs > 0)
        return 0;
    return captured(m_build.outputOf({plan.launcher, "-j"}), R"(^(\d+)$)").toInt();
}

QStringList Launcher::forAnyProcessor(const QStringList& command) const
{
    const QStringList native =
        command.contains("-march=native") ? nativeFlagsOf(command.first(), m_build) : QStringList();
    const QStringList spelled = concatenated(command, [&](const QString& word) {
        return word == "-march=native" && !native.isEmpty() ? native : QStringList{word};
    });
    return spelled.filter("=native").isEmpty() ? spelled : QStringList();
}

/// nvcc tells its parts the source's absolute path, which sccache makes part of their keys.
QStringList Launcher::withLastingSource(QStringList command) const
{
    const QString source = command.takeLast();
    QString stub = m_build.context.cachePath("objects/" + hashOf({source}) + ".cu");
    if (const QByteArray code = "#include \"" + source.toUtf8() + "\"\n"; readFile(stub) != code)
        writeFile(stub, code);
    return command << "-I." << stub;
}

QString Launcher::withoutStubs(QString rule) const
{
    static const QRegularExpression stub(R"((\\ |\S)*/objects/[0-9a-f]{32}\.cu\b)");
    return is("sccache") ? rule.remove(stub) : rule;
}

Step Launcher::launched(Step step, bool isCuda) const
{
    // distcc does not know nvcc.
    if (m_build.plan.launcher.isEmpty() || (is("distcc") && isCuda))
        return step;
    if (is("distcc")) {
        // A worker whose g++ is another release then leaves the file to this machine.
        if (const QString real = QFileInfo(step.command.first()).canonicalFilePath();
            real.contains(QRegularExpression(R"(/[\w-]*g\+\+-\d+$)")))
            step.command.first() = real;
        const QStringList shippable = forAnyProcessor(step.command);
        step.isRemote = !shippable.isEmpty();
        step.command = step.isRemote ? shippable : step.command;
    }
    step.runsInServer = is("sccache");
    if (is("sccache") && isCuda)
        step.command = withLastingSource(step.command);
    // A shared cache sees only the word "native", and must not mix up two processors. Compilers
    // pass over a warning that they do not know, and no setting keeps a cache from seeing it.
    if (!step.command.filter("=native").isEmpty())
        step.command << QString(isCuda ? "-Xcompiler=" : "") + "-Wno-processor-" + m_processor;
    step.command.prepend(m_build.plan.launcher);
    return step;
}

Variables withLauncherSettings(Variables variables)
{
    // The launchers' direct modes miss a header that has appeared earlier on the search path.
    variables.remove("CCACHE_DIRECT");
    variables.insert({{"CCACHE_NODIRECT", "1"}, {"SCCACHE_DIRECT", "false"}});
    return variables;
}

} // namespace opwright
