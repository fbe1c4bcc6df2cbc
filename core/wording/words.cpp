#include "core/base/files.h"
#include "core/diagnosis/diagnosis.h"
#include "machine_words.h"

namespace opwright {

QString torchText(const std::optional<TorchBuild>& torch)
{
    if (!torch)
        return Text::tr("no torch");
    return QString("torch %1 (%2)")
        .arg(torch->version.section('+', 0, 0),
             torch->cuda.isEmpty() ? "CPU" : "CUDA " + torch->cuda);
}

QString remarkOn(const Interpreter& interpreter)
{
    if (interpreter.hasOpenInstall)
        return Text::tr("An install is running, or was interrupted.");
    if (!interpreter.problem.isEmpty())
        return textOf(interpreter.problem);
    if (interpreter.lostOps)
        return Text::tr("Another tool has removed the ops that were installed.");
    if (interpreter.hasStaleOps())
        return Text::tr("The ops are stale: they were built for another torch or other hardware.");
    if (const QStringList stale = mapped(interpreter.stale(), &InstalledPackage::name);
        !stale.isEmpty())
        return Text::tr("These are stale, as they no longer suit its torch or the GPUs: %1.")
            .arg(stale.join(", "));
    return {};
}

QString installedText(const Interpreter& interpreter)
{
    return mapped(interpreter.installed,
                  [](const InstalledPackage& each) {
                      const QString release = each.title + ' ' + versionOf(each.version).toString();
                      if (!each.hasRecord)
                          return each.name;
                      return each.ops.isEmpty()
                                 ? Text::tr("%1 with no prebuilt ops").arg(release)
                                 : Text::tr("%1 with %2").arg(release, each.ops.join(", "));
                  })
        .join("; ");
}

QString headlineOf(const Finding& finding)
{
    const QString summary = summaryOf(finding);
    const QString ops = finding.ops.join(", ");
    return summary.contains(ops) ? summary : ops + ": " + summary;
}

QString lineText(const LogLine& line)
{
    return line.number > 0 ? Text::tr("line %1: %2").arg(line.number).arg(line.text) : line.text;
}

QString headlineOf(const Diagnosis& diagnosis)
{
    if (diagnosis.lines == 0)
        return Text::tr("The log is empty.");
    return hasError(diagnosis.findings) ? QString() : Text::tr("The log shows no error.");
}

QString canaryText(const OpResult& canary)
{
    if (canary.state != OpState::Failed)
        return Text::tr("A small torch extension was built and loaded: %1.")
            .arg(textOf(canary.detail));
    return canary.findings.isEmpty()
               ? Text::tr("The toolchain has no test result: %1.").arg(textOf(canary.detail))
               : Text::tr("The toolchain failed its test.");
}

QString purposeText(const OpVerdict& op, const Package& package)
{
    return op.neededBy.isEmpty() ? textOf(package.find(op.name)->purpose)
                                 : Text::tr("Needed for %1").arg(textsOf(op.neededBy).join(", "));
}

QStringList selectionLines(const PackageAssessment& assessment)
{
    const Package& package = assessment.situation.package;
    const auto servesGoal = [&](const OpVerdict& op) {
        return std::ranges::any_of(assessment.situation.wanted.ops, [&](const QString& name) {
            const Preset* goal = package.findPreset(name);
            return goal && goal->ops.contains(op.name) && !package.usualOps().contains(op.name);
        });
    };
    QStringList chosen;
    QStringList missing;
    for (const OpVerdict& op : assessment.ops) {
        if (op.selected)
            chosen << Text::tr("%1 (%2): %3").arg(op.name, wordFor(op), purposeText(op, package));
        else if (servesGoal(op))
            missing << Text::tr("%1 is left out, as it is not available here: %2")
                           .arg(op.name, purposeText(op, package));
    }
    return chosen + missing;
}

QString trainingText(const PackageAssessment& assessment)
{
    PackageAssessment training = assessment;
    training.select({trainingName});
    const bool allReady = std::ranges::all_of(
        assessment.ops, [](const OpVerdict& op) { return op.verdict == Verdict::Ready; });
    if (allReady || training.selectedOps().isEmpty() || hasError(training.findingsOfSelection()) ||
        !assessment.situation.package.findPreset(trainingName))
        return {};
    return Text::tr("Plain training needs only these ops, which are ready: %1.")
        .arg(training.selectedOps().join(", "));
}

QString headlineOf(const JobResult& result)
{
    const QList<OpResult> ops = result.ops();
    const auto count = [&](OpState state) {
        return std::ranges::count_if(ops, [&](const OpResult& op) { return op.state == state; });
    };
    if (result.status == Status::Cancelled)
        return Text::tr("The job was stopped.");
    if (result.isOfSetup && !result.delivered)
        return result.createdEnvironment
                   ? Text::tr("The setup has not finished.")
                   : Text::tr("The setup has failed, and what Opwright had installed is undone.");
    if (result.isOfSetup && result.status == Status::Done && !result.installed)
        return Text::tr("The project is set up, and there is nothing to do.");
    if (result.isOfSetup && result.status == Status::Done && count(OpState::Loaded) == 0)
        return Text::tr("The project is set up.");
    if (result.isOfSetup && result.status == Status::Done)
        return Text::tr(
                   "The project is set up. Every op loads, but %1 of %2 could not be proven here.")
            .arg(count(OpState::Loaded))
            .arg(ops.size());
    if (!result.delivered && result.packages.size() > 1 &&
        std::ranges::any_of(result.packages, &PackageResult::hasFailed))
        return Text::tr("Not every package succeeded, so the environment is as it was.");
    if (result.rolledBack)
        return Text::tr(
            "The new ops could not be proven, so the environment was put back as it was.");
    if (hasCause(result.findings, Cause::ProjectNotPinned) && result.delivered)
        return Text::tr("The package is installed, but the project will not keep it.");
    if (result.delivered && hasCause(result.findings, Cause::SomePackagesFailed))
        return Text::tr("Some of the packages failed, and the others were kept.");
    if (result.status != Status::Done && result.delivered)
        return result.installed ? Text::tr("The package is installed, but without some of the ops.")
                                : Text::tr("The wheel is ready, but without some of the ops.");
    if (std::ranges::any_of(result.findings, [](const Finding& finding) {
            return finding.cause == Cause::OpNotPrebuiltNone ||
                   finding.is(Cause::PackageNotInstalled);
        }))
        return Text::tr("There are no ops to run.");
    if (result.status != Status::Done)
        return count(OpState::Failed) > 0 ? Text::tr("Not every op succeeded.")
                                          : Text::tr("The job failed.");
    if (ops.isEmpty())
        return Text::tr("No package here has code that was compiled against torch.");
    if (count(OpState::Built) > 0)
        return Text::tr("The wheel is ready.");
    if (count(OpState::Loaded) > 0)
        return Text::tr("Every op loads, but %1 of %2 could not be proven here.")
            .arg(count(OpState::Loaded))
            .arg(ops.size());
    return Text::tr("Every op ran and matched plain torch.");
}

QString describeCudaVersions(const Situation& situation, const Toolchain& toolchain)
{
    const DriverVersion& driver = situation.machine.driver.version;
    const int newest = newestCudaOf(driver);
    const QString driverText =
        driver.isNull() ? Text::tr("none")
        : newest == 0   ? driver.toString()
                        : Text::tr("%1, runs CUDA up to %2.x").arg(driver.toString()).arg(newest);
    const auto orNone = [](const Version& version) {
        return version.isNull() ? Text::tr("none") : version.toString();
    };
    return Text::tr(
               "Driver: %1. torch's CUDA: %2. Toolkit: %3. The toolkit compiles the ops and "
               "needs torch's major version; the driver runs them and must be new enough for it.")
        .arg(driverText, orNone(situation.environment.torchCuda()),
             orNone(toolchain.toolkit ? toolchain.toolkit->version : Version()));
}

QString consoleLineOf(const QString& op, const QString& line)
{
    return clickableError(line).value_or("  " + logLineOf(op, line));
}

QString problemLineOf(const Finding& finding, const QString& notes, qsizetype line)
{
    static const QRegularExpression isText(
        R"(\.(toml|lock|txt|h?json|ya?ml|xml|iml|code-workspace)$)");
    const QString path = finding.facts.text(Fact::Path);
    const bool hasOwn = path.contains(isText) && QFileInfo(path).isFile();
    return QString("%1:%2:1: %3: %4")
        .arg(hasOwn ? absolutePath(path) : notes,
             QString::number(hasOwn ? std::max(1, finding.facts.text(Fact::Line).toInt()) : line),
             nameOf(finding.severity), headlineOf(finding).simplified());
}

} // namespace opwright
