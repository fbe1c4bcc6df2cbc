#include "status_rows.h"

namespace opwright {
namespace {

/// Empty where the subject says enough.
QString reasonOfCause(const Finding& error, const Situation& situation)
{
    const Facts& facts = error.facts;
    const auto needs = [](const QString& what) { return Text::tr("Needs %1").arg(what); };
    const QString cuda = QString("CUDA %1").arg(situation.environment.torchCuda().majorVersion());
    // A variant comes before the cause that it belongs to.
    const QList<std::pair<Cause, QString>> reasons{
        {Cause::OpNotForAcceleratorCpuOnly, Text::tr("Only without a GPU")},
        {Cause::OpNotForAccelerator, Text::tr("Needs a GPU")},
        {Cause::OpNotInRelease, Text::tr("Not in this release")},
        {Cause::OpNotOnWindows, Text::tr("Only on Linux")},
        {Cause::AsyncIoOnWindowsOp, Text::tr("Only on Linux")},
        {Cause::OpNotPortable, needs(situation.machine.isWindows ? "Visual Studio" : "gcc")},
        {Cause::CpuOnlyTorch, Text::tr("Needs torch for CUDA")},
        {Cause::TorchNotInstalled, needs("torch")},
        {Cause::TorchTooOldForOp, needs("torch " + facts.text(Fact::From))},
        {Cause::PythonHeadersMissing, Text::tr("Needs Python's headers")},
        {Cause::CudaToolkitNotFound, needs(cuda)},
        {Cause::NvccMissingInCudaHome, needs(cuda)},
        {Cause::CudaTorchVersionMismatch, needs(cuda)},
        {Cause::CudaHeaderMissingNccl, needs("NCCL")},
        {Cause::CudaHeaderMissing, needs(facts.text(Fact::Header))},
        {Cause::CudaLibraryNotFoundAtLink, Text::tr("Needs a CUDA library")},
        {Cause::CudaLibraryMissingAtLoad, Text::tr("Needs a CUDA library")},
        {Cause::CufileLinkFailure, needs("cuFile")},
        {Cause::GpuTooOldForOp, Text::tr("Needs a newer GPU")},
        {Cause::GpuTooNewForOp, Text::tr("Not for this GPU")},
        {Cause::NoGpuAtBuildTime, Text::tr("Needs a GPU named")},
        {Cause::TargetUnknown, Text::tr("Needs a GPU named")},
        {Cause::CxxToolchainMissingOpenmp, needs("OpenMP")},
        {Cause::CxxToolchainMissing, Text::tr("Needs a compiler")},
        {Cause::MsvcNotFound, Text::tr("Needs a compiler")},
        {Cause::CpuSimdFlagMismatch, Text::tr("Needs another processor")},
        {Cause::LibaioMissing, needs("libaio")},
        {Cause::CutlassMissing, needs("CUTLASS")},
        {Cause::OnecclMissing, needs("oneCCL")},
        {Cause::DskernelsMissing, needs("deepspeed-kernels")},
        {Cause::TritonIncompatible, needs("triton " + facts.text(Fact::From))}};
    const auto* exact = firstWhere(reasons, [&](auto& each) { return each.first == error.cause; });
    if (exact)
        return exact->second;
    const auto last = std::find_if(reasons.rbegin(), reasons.rend(),
                                   [&](auto& each) { return error.is(each.first); });
    return last == reasons.rend() ? QString() : last->second;
}

QString reasonOfSubject(Subject subject)
{
    return std::array{Text::tr("Needs the environment fixed"),
                      Text::tr("Needs a working torch"),
                      Text::tr("Not for this GPU"),
                      Text::tr("Needs another driver"),
                      Text::tr("Needs another toolkit"),
                      Text::tr("Needs another compiler"),
                      Text::tr("Needs a library"),
                      Text::tr("Needs more room"),
                      Text::tr("Needs the project fixed"),
                      Text::tr("Needs a fix")}[static_cast<size_t>(subject)];
}

} // namespace

QString shortReasonOf(const OpVerdict& op, const PackageAssessment& assessment)
{
    const Situation& situation = assessment.situation;
    if (op.verdict == Verdict::Ready)
        return op.installed || situation.isKept    ? Text::tr("Installed")
               : situation.search.awaitsDownload() ? Text::tr("In the wheel")
               : situation.wheel                   ? Text::tr("The wheel fits")
                                                   : Text::tr("Ready");
    // Without torch, nothing says that the ops are for the CPU.
    const bool restsOnGuess =
        !situation.environment.torch && hasCause(op.findings, Cause::OpNotForAccelerator);
    const Findings errors =
        errorsAmong(restsOnGuess ? assessment.findings : op.findings + assessment.findings);
    if (errors.isEmpty())
        return reasonOfSubject(Subject::Package);
    const QString reason = reasonOfCause(errors.first(), situation);
    return reason.isEmpty() ? reasonOfSubject(subjectOf(errors.first())) : reason;
}

Mark markOf(Verdict verdict)
{
    return std::array{Mark::Good, Mark::Warning, Mark::Off}[static_cast<size_t>(verdict)];
}

Mark markOf(OpState state)
{
    return std::array{Mark::Good, Mark::Good, Mark::Warning,
                      Mark::Error}[static_cast<size_t>(state)];
}

Mark markOf(Severity severity)
{
    return std::array{Mark::Error, Mark::Warning, Mark::Off}[static_cast<size_t>(severity)];
}

} // namespace opwright
