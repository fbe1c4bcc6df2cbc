#include "lacking_python.h"

#include "core/discovery/machine_scan.h"
#include "core/packages/package_spec.h"
#include "core/packages/recipes.h"
#include "core/projects/project_files.h"
#include "core/rules/new_environment.h"
#include "core/rules/ranking.h"
#include "core/rules/verdicts.h"
#include "inspection.h"
#include "projects.h"

namespace opwright {
namespace {

bool isForWantOfPython(const Finding& finding, const Request& request)
{
    if (!request.pythonVersion().isNull())
        return finding.cause == Cause::NoSuitablePythonVersion;
    // A setup has uv fetch the version that its project asks for, once any Python has read that.
    return request.python.isEmpty() && (request.setup ? finding.cause == Cause::NoSuitablePython
                                                      : !request.newEnvironment.isEmpty() &&
                                                            (finding.is(Cause::NoSuitablePython) ||
                                                             finding.is(Cause::VenvModuleMissing)));
}

/// As far as it is known without a Python to read its source.
Package unreadPackage(const Wanted& wanted)
{
    if (wanted.spec.isEmpty() && wanted.wheel.isEmpty())
        return defaultPackage();
    const QString file =
        fileNameOf(wanted.wheel.isEmpty() ? parsePackageSpec(wanted.spec).location : wanted.wheel);
    return barePackage(normalisedName(file.section(QRegularExpression(R"(-\d|\.git$)"), 0, 0)));
}

/// The ops and the tools as the rules alone foresee them. What else is in the way shows later.
PackageAssessment heldUpBy(const Findings& findings, Situation situation, const Wanted& wanted)
{
    situation.wanted = wanted;
    situation.package = unreadPackage(wanted);
    situation.package.version = situation.package.recipe.releases.proven.value(0);
    PackageAssessment assessment = judge(situation, chooseToolchain(situation), {});
    assessment.withdrawReadiness({});
    assessment.findings = assessment.ofEnvironment = findings;
    for (OpVerdict& op : assessment.ops) {
        if (op.verdict == Verdict::Fixable)
            op.findings.clear();
    }
    return assessment;
}

} // namespace

Request withBasePython(Request request, const Context& context)
{
    if (const Version version = request.pythonVersion(); !version.isNull())
        request.python = basePythonOf(version, context);
    return request;
}

Assessment offeringPython(const Request& request, const Context& context,
                          const std::function<Assessment()>& assess)
{
    Assessment assessment;
    const auto failure = failureOf([&] { assessment = assess(); });
    if (!failure)
        return assessment;
    if (!isForWantOfPython(failure->finding, request))
        throw Failure(*failure);

    Situation situation{.request = request};
    situation.machine = scanMachine(context);
    if (request.newEnvironment.isEmpty())
        situation.request.newEnvironment = request.project + "/.venv";
    situation.environment.prefix = situation.request.newEnvironment;
    situation.environment.python = platform::pythonsInPrefix(situation.environment.prefix).first();
    situation.project = projectOf(situation, context);
    const Version named = request.pythonVersion();
    const Version wished = request.project.isEmpty()
                               ? Version()
                               : pythonWishedIn(request.project + "/.python-version");
    const Project project = situation.project.value_or(Project());
    const Version version =
        choosePython(project, situation.machine, named.isNull() ? wished : named);
    if (!named.isNull() && version != named)
        throw Failure(Cause::NoSuitablePythonChosen, fact::version(named));
    if (version.isNull())
        throw Failure(*failure);
    const Findings findings =
        withFacts({failure->finding},
                  fact::pythonToGet(version) + fact::target(true) + fact::shell(context.shell()));
    if (request.setup)
        return {{}, Groundwork{.situation = situation, .findings = findings}};
    situation.environment = predictEnvironment(
        {}, request.newEnvironment, chooseTorchFor(project, version, situation.machine).value());
    for (const Wanted& wanted : request.packages)
        assessment.packages << heldUpBy(findings, situation, wanted);
    return assessment;
}

} // namespace opwright
