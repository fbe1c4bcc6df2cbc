#include "core/discovery/discovery.h"
#include "core/packages/packages.h"
#include "core/rules/judges.h"
#include "core/rules/rules.h"
#include "core/verify/verify.h"
#include "engine.h"
#include "guarded.h"

namespace opwright {
namespace {

/// An op's own output gives only the general cause, whose fixes would not repeat the build.
void blameStaleness(const Finding& stale, Proof& result)
{
    const auto isGeneral = [&](const Finding& finding) { return finding.is(stale.cause); };
    result.findings.removeIf(isGeneral);
    for (OpResult& op : result.ops)
        std::ranges::replace_if(op.findings, isGeneral, stale.withSeverity(Severity::Error));
    result.findings << stale;
}

Situation lookAt(const QString& python, Facts& surroundings, const Context& context)
{
    Situation here{.package = context.package,
                   .machine = scanMachine(context),
                   .environment = probeEnvironment(python, context)};
    askTorchForGpus(here.environment, here.machine, context);
    noteUnsuitedOps(here.environment, here.machine);
    surroundings = surroundingsOfLog({}, here);
    throwFirstError(openInstallProblem(here.environment) +
                    torchProblem(here.environment, here.machine));
    return here;
}

Proof proveOwnOps(const QStringList& ops, const Situation& here, JobContext& context)
{
    const InstalledPackage installed = here.environment.installed.value_or(InstalledPackage());
    Proof proof = OpsProver(here.environment, installed.folder, installed.accelerator, ops.size(),
                            {}, here.machine, context)
                      .prove(ops);
    for (const Finding& stale : staleOpsProblem(here.environment))
        blameStaleness(stale, proof);
    return proof;
}

Proof proveExtension(InstalledPackage extension, const QStringList& modules, const Situation& here,
                     JobContext& context)
{
    static const QRegularExpression ofTorch(
        R"(undefined symbol: \w*(3c10|2at|5torch|6caffe2|aoti_)|lib(c10|torch|cudart)\w*\.so|DLL load failed|WinError 12[67])");
    context.startStage(say(Say::RunningOpsOf, extension.name));
    Proof proof = verifyExtension(extension, modules, here.environment, here.machine, context);
    const auto isIt = [&](const InstalledPackage& each) { return each.name == extension.name; };
    extension.misfit = filtered(here.environment.extensions, isIt).value(0).misfit;
    const auto errorOf = [](const OpResult& op) {
        return op.findings.value(0).facts.text(Fact::Detail) + op.findings.value(0).evidence.text;
    };
    for (const OpResult& op : proof.ops) {
        if (extension.misfit.isEmpty() && errorOf(op).contains(ofTorch))
            extension.misfit =
                say(Say::LacksSymbols, here.environment.torch.value_or(TorchBuild()).version);
    }
    if (extension.misfit.isEmpty()) {
        // Other people's wheels carry plug-ins for libraries that a machine need not have.
        const auto isPlugIn = [&](const OpResult& op) {
            return !extension.isOwnBuild && errorOf(op).contains("cannot open shared object");
        };
        for (const OpResult& op : filtered(proof.ops, isPlugIn))
            addMissing(proof.findings, {op.findings.first().withSeverity(Severity::Warning)},
                       op.name);
        proof.ops.removeIf(isPlugIn);
        return proof;
    }
    const Finding stale = staleExtension(extension, here.environment).withSeverity(Severity::Error);
    for (OpResult& op : proof.ops)
        op.findings = op.hasFailed() ? Findings{stale} : Findings();
    proof.findings = {stale};
    return proof;
}

} // namespace

JobResult Engine::verify(const QString& python, const QStringList& ops,
                         const QString& packageSpec) const
{
    Facts surroundings = fact::shell(Host::current().shell());
    return guarded(
        newContext(), m_observer, {}, surroundings, [&](JobContext& context, JobResult& result) {
            context.package = installedPackageFor(packageSpec, python);
            validate({.ops = ops}, context.package);
            const Situation here = lookAt(python, surroundings, context);
            const Environment& environment = here.environment;
            result.findings = replacedBuildProblem(environment);
            if (!environment.installed)
                throw Failure(Cause::PackageNotInstalled, fact::python(environment.python));
            const InstalledPackage& installed = *environment.installed;
            for (const QString& op : context.package.isExtension ? ops : QStringList()) {
                if (!installed.ops.contains(op))
                    throw badInput(Cause::UnknownOp, fact::op(op) + fact::similar(installed.ops));
            }
            const QStringList chosen = opsToVerify(installed, ops, context.package);
            if (chosen.isEmpty())
                throw Failure(Cause::OpNotPrebuiltNone, fact::python(environment.python));
            const Proof proof = context.package.isExtension
                                    ? proveExtension(installed, chosen, here, context)
                                    : proveOwnOps(chosen, here, context);
            result.ops = proof.ops;
            result.findings += proof.findings;
        });
}

JobResult Engine::verifyAll(const QString& python) const
{
    Facts surroundings = fact::shell(Host::current().shell());
    return guarded(newContext(), m_observer, {}, surroundings,
                   [&](JobContext& context, JobResult& result) {
                       const Situation here = lookAt(python, surroundings, context);
                       const auto add = [&](const Package& of, const Proof& proof) {
                           const Facts facts = factsOfPackage(of, here.machine.shell);
                           for (OpResult op : proof.ops) {
                               op.package = of.name;
                               op.findings = withFacts(op.findings, facts);
                               result.ops << op;
                           }
                           result.findings += withFacts(proof.findings, facts);
                       };
                       if (const auto& own = here.environment.installed; own && !own->ops.isEmpty())
                           add(here.package, proveOwnOps(own->ops, here, context));
                       for (const InstalledPackage& each : here.environment.extensions) {
                           if (each.name == here.package.name)
                               continue;
                           context.package = extensionNamed(each.name);
                           add(context.package, proveExtension(each, each.ops, here, context));
                       }
                   });
}

} // namespace opwright
