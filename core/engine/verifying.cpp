#include "core/packages/recipes.h"
#include "core/rules/environment_rules.h"
#include "core/rules/fix_facts.h"
#include "core/rules/import_rules.h"
#include "core/rules/installed_rules.h"
#include "core/rules/validation.h"
#include "core/verify/verify.h"
#include "engine.h"
#include "inspection.h"
#include "logged_job.h"

namespace opwright {
namespace {

/// An op's own output gives only the general cause, whose fixes would not repeat the build.
void blameByRecord(const Situation& here, Proof& proof)
{
    for (const Finding& stale : staleOpsProblem(here)) {
        const auto isGeneral = [&](const Finding& finding) { return finding.is(stale.cause); };
        proof.findings.removeIf(isGeneral);
        for (OpResult& op : proof.ops)
            std::ranges::replace_if(op.findings, isGeneral, stale.withSeverity(Severity::Error));
        proof.findings << stale;
    }
}

/// Without a record, a module's files or its failure to load show that it is stale.
void blameByModules(InstalledPackage installed, const Environment& environment, Proof& proof)
{
    static const QRegularExpression ofTorch(
        R"(undefined symbol: \w*(3c10|2at|5torch|6caffe2|aoti_)|lib(c10|torch|cudart)\w*\.so|DLL load failed|WinError 12[67])");
    const auto errorOf = [](const OpResult& op) {
        return op.findings.value(0).facts.text(Fact::Detail) + op.findings.value(0).evidence.text;
    };
    if (installed.misfit.isEmpty() && !mapped(proof.ops, errorOf).filter(ofTorch).isEmpty())
        installed.misfit = say(Say::LacksSymbols, environment.torch.value().version);
    if (installed.misfit.isEmpty()) {
        // Other people's wheels carry plug-ins for libraries that a machine need not have.
        const auto isPlugIn = [&](const OpResult& op) {
            return !installed.isOwnBuild && errorOf(op).contains("cannot open shared object");
        };
        for (const OpResult& op : filtered(proof.ops, isPlugIn))
            addMissing(proof.findings, {op.findings.first().withSeverity(Severity::Warning)},
                       op.name);
        proof.ops.removeIf(isPlugIn);
        return;
    }
    const Finding stale = stalePackage(installed, environment).withSeverity(Severity::Error);
    for (OpResult& op : proof.ops)
        op.findings = op.hasFailed() ? Findings{stale} : Findings();
    proof.findings = {stale};
}

/// Throws Failure if the package, or one of these ops, is not installed.
void proveInstalled(const Situation& here, const QStringList& names, JobContext& context,
                    PackageResult& result)
{
    const Package& package = here.package;
    const auto python = fact::python(here.environment.python);
    result.findings = replacedBuildProblem(here);
    const auto installed = here.installed();
    if (!installed)
        throw Failure(Cause::PackageNotInstalled, python);
    result.package.version = installed->version;
    for (const QString& op : names) {
        if (!package.choosesOps() && !installed->ops.contains(installed->moduleOf(op)))
            throw badInput(Cause::UnknownOp,
                           fact::op(op) + fact::similar(installed->opsAndParts()));
    }
    const QStringList ops = opsToVerify(*installed, names, package);
    if (ops.isEmpty())
        throw Failure(Cause::OpNotPrebuiltNone, python);
    Proof proof = Prover(here, installed->folder, installed->accelerator, ops.size(), context)
                      .prove(package, *installed, ops);
    if (installed->hasRecord)
        blameByRecord(here, proof);
    else
        blameByModules(*installed, here.environment, proof);
    result.ops = proof.ops;
    result.findings += withImportJudged(proof.findings);
}

} // namespace

JobResult Engine::verify(const QString& python, const std::optional<QStringList>& specs,
                         const QStringList& ops) const
{
    Facts fixFacts = fact::shell(Host::current().shell());
    const auto steps = [&](JobContext& context, JobResult& result) {
        QList<Package> packages = mapped(specs.value_or(QStringList()), [&](const QString& spec) {
            return barePackage(installedNameFor(spec, python));
        });
        const auto opsOf = [&](const Package& package) {
            return packages.size() > 1 && !package.choosesOps() ? QStringList() : ops;
        };
        for (const Package& package : filtered(packages, &Package::choosesOps))
            validateOps({.ops = ops}, package);
        Situation here = inspectEnvironment({.python = python}, context);
        here.package = packages.value(0, defaultPackage());
        fixFacts = fixFactsOfLog({}, here);
        throwFirstError(openInstallProblem(here.environment) +
                        torchProblem(here.environment, here.machine));
        for (const InstalledPackage& each : here.environment.installed) {
            if (!specs && !each.ops.isEmpty())
                packages << barePackage(each.name);
        }
        for (const Package& package : packages) {
            here.package = package;
            fixFacts = fixFactsOfLog({}, here);
            result.packages << PackageResult{.package = package, .fixFacts = fixFacts};
            proveInstalled(here, opsOf(package), context, result.packages.last());
        }
    };
    return runLogged(newContext(), m_observer, {}, fixFacts, steps);
}

} // namespace opwright
