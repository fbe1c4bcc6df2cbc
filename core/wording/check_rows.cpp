#include "core/base/files.h"
#include "core/rules/planning.h"
#include "machine_words.h"
#include "wheel_words.h"

#include <QLocale>

namespace opwright {
namespace {

StatusRow notChecked(Subject subject)
{
    return rowAbout(subject, Mark::Off, Text::tr("Not checked"));
}

StatusRow notNeeded(Subject subject)
{
    return rowAbout(subject, Mark::Off, Text::tr("Not needed"));
}

/// Without it, nothing says which GPUs, toolkit and compiler will do.
bool knowsTorch(const Assessment& assessment)
{
    return assessment.common().environment.torch.has_value();
}

/// A project whose files could not be worked out has no packages yet.
bool knowsPackages(const Assessment& assessment)
{
    return !assessment.packages.isEmpty() || !hasError(assessment.ofGroundwork());
}

QList<PackageAssessment> builtPackagesOf(const Assessment& assessment)
{
    return filtered(assessment.packages,
                    [](const PackageAssessment& each) { return each.situation.builds(); });
}

StatusRow pythonRow(const Assessment& assessment)
{
    const Environment& environment = assessment.common().environment;
    if (hasCause(assessment.findingsOfSelection(), Cause::NoSuitablePython))
        return rowAbout(Subject::Python, Mark::Error, Text::tr("None found"));
    if (environment.version.isNull())
        return notChecked(Subject::Python);
    StatusRow row = rowAbout(Subject::Python, Mark::Good, environment.version.toString(), {},
                             environment.python);
    if (assessment.groundwork && assessment.groundwork->lacksPython)
        row.value =
            Text::tr("%1, to be downloaded").arg(majorMinor(environment.version).toString());
    else if (!builtPackagesOf(assessment).isEmpty())
        row.value = (environment.headers.areThere ? Text::tr("%1, with its headers")
                                                  : Text::tr("%1, without its headers"))
                        .arg(row.value);
    if (assessment.common().createsEnvironment())
        row.detail = Text::tr("In a new environment");
    return row;
}

StatusRow torchRow(const Assessment& assessment)
{
    const Environment& environment = assessment.common().environment;
    if (!environment.torchError.isEmpty())
        return rowAbout(Subject::Torch, Mark::Error, Text::tr("Does not import"));
    if (!environment.torch)
        return environment.history.openInstall != OpenInstall::None || !knowsPackages(assessment)
                   ? notChecked(Subject::Torch)
               : assessment.packages.isEmpty()
                   ? notNeeded(Subject::Torch)
                   : rowAbout(Subject::Torch, Mark::Error, Text::tr("Not installed"));
    const TorchBuild& torch = *environment.torch;
    const QString release = torch.version.section('+', 0, 0);
    const bool isComing =
        assessment.common().createsEnvironment() ||
        (assessment.groundwork &&
         mapped(assessment.groundwork->pending(), &Dependency::name).contains("torch"));
    return rowAbout(Subject::Torch, Mark::Good,
                    !torch.cuda.isEmpty()  ? Text::tr("%1 for CUDA %2").arg(release, torch.cuda)
                    : !torch.hip.isEmpty() ? Text::tr("%1 for ROCm").arg(release)
                    : torch.isForIntelGpus ? Text::tr("%1 for Intel's GPUs").arg(release)
                                           : Text::tr("%1 for the CPU").arg(release),
                    isComing ? Text::tr("To be installed") : QString(),
                    isComing ? QString() : torch.directory);
}

StatusRow gpuRow(const Assessment& assessment)
{
    const Machine& machine = assessment.common().machine;
    const Toolchain& toolchain = assessment.fullest().toolchain;
    const QString target = toolchain.architectures.join(", ");
    StatusRow row = gpuRowOf(machine);
    if (machine.gpus.isEmpty()) {
        if (!target.isEmpty())
            return rowAbout(Subject::Gpu, Mark::Good,
                            Text::tr("Elsewhere, architecture %1").arg(target));
        const bool isForCpu = toolchain.accelerator == Accelerator::Cpu &&
                              !assessment.packages.isEmpty() && knowsTorch(assessment);
        row.detail = isForCpu ? Text::tr("The ops are for the CPU") : QString();
        return row;
    }
    const QString own = distinct(mapped(machine.gpus, &Gpu::capability)).join(", ");
    row.value = Text::tr("%1, architecture %2").arg(row.value, own);
    row.detail.clear();
    if (!knowsTorch(assessment)) {
        row.mark = Mark::Off;
    } else if (!assessment.packages.isEmpty() && toolchain.accelerator != Accelerator::Cuda) {
        row.mark = Mark::Off;
        row.detail = Text::tr("The ops are for the CPU");
    } else if (!target.isEmpty() && target != own) {
        row.detail = Text::tr("The ops are for %1").arg(target);
    }
    return row;
}

bool usesToolkit(const PackageAssessment& each)
{
    const auto needsIt = [&](const QString& name) {
        const OpVariant* variant = each.variantOf(*each.situation.package.find(name));
        return variant && (variant->needs.contains("cuda") || variant->needs.contains("nvcc")) &&
               !(variant->toolkitIsOptional && each.toolchain.lacksToolkit);
    };
    return each.toolchain.accelerator == Accelerator::Cuda &&
           std::ranges::any_of(each.selectedOps(), needsIt);
}

StatusRow toolkitRow(const Assessment& assessment, bool hasFindings)
{
    const QList<PackageAssessment> built = builtPackagesOf(assessment);
    if (!knowsPackages(assessment) || (!built.isEmpty() && !knowsTorch(assessment)))
        return notChecked(Subject::Toolkit);
    const PackageAssessment* user = firstWhere(built, usesToolkit);
    if (!user && (!hasFindings || built.isEmpty()))
        return notNeeded(Subject::Toolkit);
    const Version wanted = assessment.common().environment.torchCuda();
    if (wanted.isNull())
        return notChecked(Subject::Toolkit);
    const Toolchain& toolchain = (user ? *user : assessment.fullest()).toolchain;
    if (!toolchain.toolkit)
        return rowAbout(Subject::Toolkit, Mark::Off, Text::tr("None found"));
    const QString version = toolchain.toolkit->version.toString();
    return rowAbout(Subject::Toolkit, toolchain.lacksToolkit ? Mark::Off : Mark::Good,
                    toolchain.lacksToolkit
                        ? Text::tr("%1, but torch needs %2").arg(version).arg(wanted.majorVersion())
                        : version,
                    toolchain.toolkit->isOwn ? Text::tr("In Opwright's own folder") : QString(),
                    toolchain.toolkit->root);
}

StatusRow compilerRow(const Assessment& assessment)
{
    if (!knowsPackages(assessment))
        return notChecked(Subject::Compiler);
    const QList<PackageAssessment> built = builtPackagesOf(assessment);
    if (built.isEmpty())
        return notNeeded(Subject::Compiler);
    const auto& compiler =
        (assessment.fullest().situation.builds() ? assessment.fullest() : built.first())
            .toolchain.compiler;
    if (!compiler)
        return rowAbout(Subject::Compiler, Mark::Off, Text::tr("None found"));
    if (compiler->downloadBytes > 0)
        return rowAbout(Subject::Compiler, Mark::Good,
                        Text::tr("%1, to be downloaded").arg(compiler->name()));
    return knowsTorch(assessment)
               ? rowAbout(Subject::Compiler, Mark::Good, compiler->name(), {}, compiler->path)
               : rowAbout(Subject::Compiler, Mark::Off, compiler->name(),
                          Text::tr("Not checked against torch"), compiler->path);
}

QString roomText(qint64 needed, qint64 free)
{
    const auto size = [](qint64 bytes) {
        const bool hasTenths = bytes >= 1'000'000'000 && bytes < 10'000'000'000;
        return QLocale().formattedDataSize(bytes, hasTenths ? 1 : 0, QLocale::DataSizeSIFormat);
    };
    return free < 0 ? Text::tr("Needs %1").arg(size(needed))
                    : Text::tr("Needs %1 of %2 free").arg(size(needed), size(free));
}

StatusRow diskRow(const Assessment& assessment)
{
    Estimate estimate;
    if (!knowsPackages(assessment) || failureOf([&] { estimate = makePlan(assessment).estimate; }))
        return notChecked(Subject::Disk);
    if (estimate.workBytes + estimate.environmentBytes == 0)
        return notNeeded(Subject::Disk);
    const qint64 ofCache = assessment.common().machine.freeDisk;
    const qint64 ofEnvironment = assessment.common().environment.installer.freeDisk;
    const auto rowFor = [](qint64 needed, qint64 free) {
        return rowAbout(Subject::Disk, free < needed ? Mark::Off : Mark::Good,
                        roomText(needed, free));
    };
    // The two are measured at different moments, so one disk gives only nearly the same.
    const bool isOneDisk = ofEnvironment < 0 || std::abs(ofCache - ofEnvironment) <= ofCache / 100;
    if (isOneDisk || estimate.environmentBytes == 0)
        return rowFor(estimate.workBytes + estimate.environmentBytes, ofCache);
    StatusRow row = rowFor(estimate.environmentBytes, ofEnvironment);
    if (estimate.workBytes > 0)
        row.detail = Text::tr("For the cache: %1").arg(roomText(estimate.workBytes, ofCache));
    return row;
}

/// Names what the findings of a subject without a usual row are about.
StatusRow otherRow(Subject subject, const Findings& findings, const Assessment& assessment)
{
    const Situation& common = assessment.common();
    if (subject == Subject::Project) {
        const QString folder = common.project ? common.project->folder : common.request.project;
        return rowAbout(subject, Mark::Off, fileNameOf(folder), {}, folder);
    }
    if (subject == Subject::Libraries) {
        const QStringList ops = distinct(concatenated(findings, &Finding::ops));
        return rowAbout(subject, Mark::Off,
                        ops.isEmpty()    ? Text::tr("Not all are in order")
                        : ops.size() > 2 ? Text::tr("Lacking for %1 ops").arg(ops.size())
                                         : Text::tr("Lacking for %1").arg(ops.join(", ")));
    }
    const QStringList names =
        mapped(findings, [](const Finding& each) { return each.facts.text(Fact::JudgedPackage); });
    const QList<PackageAssessment> named =
        filtered(assessment.packages, [&](const PackageAssessment& each) {
            return names.contains(each.situation.name()) || names.contains(QString());
        });
    return rowAbout(subject, Mark::Off, mapped(named, [](const PackageAssessment& each) {
                                            return each.situation.package.titleWithVersion();
                                        }).join(", "));
}

} // namespace

Findings eachOnce(const Findings& findings)
{
    const auto untitled = [](Finding finding) {
        finding.facts.set(Fact::Title, "-");
        return summaryOf(finding);
    };
    Findings kept;
    for (const Finding& finding : findings) {
        // Each package's error has fixes of its own.
        const auto same = std::ranges::find_if(kept, [&](const Finding& each) {
            return each == finding ||
                   (each.cause == finding.cause && each.severity == Severity::Warning &&
                    finding.severity == Severity::Warning && untitled(each) == untitled(finding));
        });
        if (same == kept.end()) {
            kept << finding;
            continue;
        }
        if (summaryOf(*same) != summaryOf(finding))
            same->facts.set(Fact::Title, distinct(same->facts.text(Fact::Title).split(", ")
                                                  << finding.facts.text(Fact::Title)));
        same->severity = std::min(same->severity, finding.severity);
        same->ops = distinct(same->ops + finding.ops);
    }
    return kept;
}

Subject checkRowOf(const Finding& finding)
{
    const Subject subject = subjectOf(finding);
    return subject == Subject::Driver ? Subject::Gpu : subject;
}

QList<StatusRow> checkRows(const Assessment& assessment)
{
    Findings all = eachOnce(withoutNotes(assessment.findingsToShow()));
    sortBySeverity(all);
    QMap<Subject, Findings> bySubject;
    for (const Finding& finding : all)
        bySubject[checkRowOf(finding)] << finding;
    QList<StatusRow> rows{
        pythonRow(assessment),   torchRow(assessment),
        gpuRow(assessment),      toolkitRow(assessment, bySubject.contains(Subject::Toolkit)),
        compilerRow(assessment), diskRow(assessment)};
    for (const Subject subject : {Subject::Libraries, Subject::Project, Subject::Package}) {
        if (bySubject.contains(subject))
            rows << otherRow(subject, bySubject[subject], assessment);
    }
    if (const auto row = supplyRowOf(assessment); row && !bySubject.contains(row->subject))
        rows << *row;
    for (StatusRow& row : rows) {
        row.findings = bySubject.value(row.subject);
        if (!row.findings.isEmpty())
            row.mark = markOf(row.findings.first().severity);
    }
    return rows;
}

} // namespace opwright
