#include "build.h"

#include "core/build/partial_wheel.h"
#include "core/catalog/catalog.h"
#include "core/common/files.h"
#include "core/common/storage.h"
#include "core/common/text.h"
#include "core/diagnosis/failure.h"
#include "fast/fast_engine.h"
#include "manifest.h"
#include "source.h"
#include "source_edits.h"
#include "stock_engine.h"
#include "wheel.h"

#include <QDir>

namespace opwright {
namespace {

/// setup.py leaves out an op that it thinks incompatible, and still succeeds.
OpFailures opsMissingFrom(const QString& wheel, const Plan& plan)
{
    const QStringList modules = modulesInWheel(wheel);
    OpFailures missing;
    for (const QString& op : plan.ops) {
        if (!modules.contains(catalog().find(op)->module))
            missing[op] = {makeFinding("op-dropped", {{"op", op}})};
    }
    return missing;
}

bool usesOwnLibaio(const Plan& plan, const QString& op)
{
    return plan.opNeeds(op, "libaio") && !ownTools("libaio").isEmpty();
}

/// The ops must go on working when Opwright's folder is cleared, so the wheel gets a copy.
void packOwnLibaio(const Workshop& workshop)
{
    const QStringList& ops = workshop.plan.ops;
    if (std::none_of(ops.begin(), ops.end(),
                     [&](const QString& op) { return usesOwnLibaio(workshop.plan, op); }))
        return;
    addToWheel(workshop, "deepspeed/ops/aio/libaio.so.1",
               readFile(ownToolPath("libaio/lib/libaio.so.1")));
}

} // namespace

Variables buildEnvironment(const Plan& plan)
{
    Variables variables = toolchainEnvironment(plan.environment, plan.toolchain);
    variables.insert("DS_BUILD_OPS", "0");
    for (const QString& op : plan.ops)
        variables.insert(catalog().find(op)->buildVariable, "1");
    // The architectures are settled, and need not be those of this machine's GPU.
    variables.insert("DS_IGNORE_CUDA_DETECTION", "1");
    for (const Correction& correction : plan.corrections) {
        for (const auto& [name, value] : correction.variables.asKeyValueRange())
            variables.insert(name, value);
    }
    // setup.py writes a set into the metadata, which would differ between equal builds.
    variables.insert("PYTHONHASHSEED", "0");
    // Messages that the log rules can read.
    variables.insert("LANGUAGE", "en");
    return variables;
}

QStringList correctedLinkFlags(const Plan& plan, const QString& op)
{
    QStringList flags;
    const auto& toolkit = plan.toolchain.toolkit;
    for (const Correction& correction : plan.corrections) {
        if (!correction.covers(op))
            continue;
        flags += correction.linkFlags;
        if (correction.linkStubs && toolkit && !toolkit->stubsDir.isEmpty())
            flags << "-L" + toolkit->stubsDir;
    }
    if (usesOwnLibaio(plan, op))
        flags << "-Wl,-rpath,$ORIGIN/../aio";
    return flags;
}

BuildResult buildWheel(const Plan& plan, const QString& source, JobContext& context)
{
    context.startStage(Text::tr("Preparing the source"));
    const ScratchFolder scratch;
    Workshop workshop{plan, context, scratch.path(), buildEnvironment(plan)};
    unpackSource(plan.environment.python, source, workshop.path("src"), context.cancel());
    editSource(workshop.path("src"), plan.corrections);
    packOwnLibaio(workshop);
    stampSource(workshop);
    makeFolder(workshop.path("tmp"));
    for (const char* name : {"TMPDIR", "TMP", "TEMP"})
        workshop.variables.insert(name, QDir::toNativeSeparators(workshop.path("tmp")));
    workshop.variables.insert("TRITON_CACHE_DIR", workshop.path("tmp"));
    // setup.py puts the commit of any repository around it into the version.
    workshop.variables.insert("GIT_CEILING_DIRECTORIES", workshop.folder);

    OpFailures failures = plan.choices.engine == Engine::Fast ? buildWithFastEngine(workshop)
                                                              : buildWithPip(workshop);
    const QString wheel = entriesOf(workshop.path("dist"), "*.whl").value(0);
    if (failures.isEmpty() || !wheel.isEmpty()) {
        OpFailures missing = opsMissingFrom(wheel, plan);
        missing.insert(failures);
        failures = missing;
    }

    BuildResult result;
    for (const QString& op : plan.ops) {
        result.ops << OpResult{
            op, failures.contains(op) ? OpState::Failed : OpState::Built, {}, failures.value(op)};
        context.report(result.ops.last());
    }
    if (failures.isEmpty())
        result.wheel = deliverWheel(wheel, manifestOf(plan), plan);
    else if (plan.choices.skipFailed && !wheel.isEmpty())
        result.wheel = deliverWithoutFailed(wheel, result.ops, plan, context);
    return result;
}

} // namespace opwright
