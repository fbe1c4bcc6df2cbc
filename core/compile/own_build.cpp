#include "own_build.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/diagnosis/diagnosis.h"
#include "core/rules/source_rules.h"

namespace opwright {
namespace {

QJsonObject answerToNeeds(const QStringList& lines, WheelBuild& build)
{
    // A build that is tried again asks again.
    if (!build.loans.contains(lines))
        build.loans[lines] =
            build.lend(lines, build.path("lent/" + QString::number(build.loans.size())));
    const Loan& loan = build.loans[lines];
    return {{"packages", arrayOf(loan.packageFolders)}, {"programs", arrayOf(loan.programFolders)}};
}

} // namespace

QJsonObject backendOf(const Package& package)
{
    const Survey& survey = package.survey;
    return {{"name", survey.backend},
            {"path", arrayOf(survey.backendPath)},
            {"lacks_kernels", !survey.hasKernels && !survey.missingSources.isEmpty()}};
}

std::optional<QJsonObject> nextOfBuild(PythonTask& driver, WheelBuild& build)
{
    while (auto message = driver.nextMessage()) {
        if (message->contains("needs")) {
            driver.send(answerToNeeds(stringsOf(message->value("needs")), build));
        } else if (!message->contains("missing")) {
            return message;
        } else if (build.plan.request.skipFailed) {
            driver.send({});
        } else {
            const QDir copy(QFileInfo(build.path("src")).canonicalFilePath());
            const QStringList files =
                mapped(stringsOf(message->value("missing")),
                       [&](const QString& file) { return copy.relativeFilePath(file); });
            throw Failure(missingSources(build.plan.package, distinct(files)));
        }
    }
    return std::nullopt;
}

Finding failureOfScript(const ProcessResult& script, Cause otherwise, const Facts& facts,
                        const PackagePlan& plan)
{
    static const QRegularExpression ofCMake(R"((CMake Error\b.*:)\s*\n((?: +\S.*\n){1,3}))");
    Finding finding =
        explainFailure(script, findingFromData(otherwise, facts), plan.package).first();
    const QString download = captured(
        script.output,
        R"(^(.*(?:URLError: |Could not resolve host|requests\.exceptions\.Connection).*))");
    const bool isExplained = !finding.is(otherwise) && !finding.is(Cause::IndexUnreachable);
    if (plan.runsOthersCode() && !download.isEmpty() && !isExplained) {
        finding = makeFinding(Cause::BuildDownloadFailed);
        finding.evidence.text = download.trimmed();
    } else if (const auto error = ofCMake.match(script.output); error.hasMatch() && !isExplained) {
        // The tools around CMake tell only that it has failed.
        finding = findingFromData(otherwise, facts + fact::detail(error.captured(2).simplified()));
        finding.evidence.text = error.captured(1).trimmed();
    }
    return finding;
}

} // namespace opwright
