#include "plain_text.h"

#include "console.h"
#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/wording/project_words.h"
#include "core/wording/wheel_words.h"

namespace opwright::cli {
namespace {

constexpr int followOnsShown = 3;
constexpr int followOnWidth = 120;

QString applyingHint(const Fix& fix)
{
    if (!fix.canApply())
        return {};
    return fix.remedy.grant.isEmpty() ? " [--fix]" : " [--fix --allow " + fix.remedy.grant + ']';
}

QString adviceOn(const Interpreter& interpreter)
{
    QString remark = remarkOn(interpreter);
    if (interpreter.problem.isEmpty() && (interpreter.lostOps || interpreter.hasStaleOps()))
        remark += ' ' + Text::tr("Run 'opwright rebuild'.");
    else if (interpreter.problem.isEmpty() && !interpreter.stale().isEmpty())
        remark += ' ' + Text::tr("Run 'opwright verify --all'.");
    return remark;
}

/// The likeliest first, and then by their versions. A remark stands below its row.
QString describeInterpreters(QList<Interpreter> rows)
{
    std::ranges::stable_sort(rows, {}, [](const Interpreter& row) {
        return std::tuple(row.relevance, row.version.isEmpty(), versionOf(row.version));
    });
    const auto cellsOf = [](const Interpreter& row) {
        return QStringList{row.version.isEmpty() ? "?" : row.version, row.kind,
                           torchText(row.torch), QString(row.path).replace('\n', ' ')};
    };
    QStringList lines = section(Text::tr("Python environments"), mapped(rows, cellsOf)).split('\n');
    for (qsizetype index = 0; index < rows.size(); ++index) {
        if (const QString advice = adviceOn(rows[index]); !advice.isEmpty())
            lines[index + 1] += "\n    " + advice;
    }
    return lines.join('\n');
}

} // namespace

QString section(const QString& title, const QList<QStringList>& rows)
{
    return title + '\n' + (rows.isEmpty() ? "  " + Text::tr("none found") + '\n' : table(rows)) +
           '\n';
}

QString bullets(const QString& title, QStringList items)
{
    items.replaceInStrings("\n", '\n' + QString(commandIndent));
    return items.isEmpty() ? QString() : title + "\n  - " + items.join("\n  - ") + "\n\n";
}

QString table(const QList<QStringList>& rows)
{
    QMap<qsizetype, qsizetype> widths;
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], displayWidth(row[column]));
    }
    QString text;
    for (const QStringList& row : rows) {
        QString line;
        for (qsizetype column = 0; column < row.size(); ++column)
            line += "  " + row[column] + QString(widths[column] - displayWidth(row[column]), ' ');
        while (line.endsWith(' '))
            line.chop(1);
        text += line + '\n';
    }
    return text;
}

QString describe(const Findings& findings)
{
    QString text;
    for (const Finding& finding : findings) {
        text += nameOf(finding.severity) + ": " + headlineOf(finding) + '\n';
        if (!finding.evidence.text.isEmpty())
            text += "  > " + lineText(finding.evidence) + '\n';
        for (const LogLine& line : finding.followOns.mid(0, followOnsShown))
            text += "    " +
                    Text::tr("follows from it, %1").arg(lineText(line).left(followOnWidth)) + '\n';
        for (const Fix& fix : Engine::fixesFor(finding))
            text += "  - " + textOf(fix.title) + applyingHint(fix) +
                    (fix.command.isEmpty() ? "" : ":  " + fix.command) + '\n';
    }
    return text;
}

QString describe(const Inventory& inventory)
{
    const auto& [interpreters, machine, package] = inventory;
    QList<QStringList> toolkits;
    for (const CudaToolkit& toolkit : machine.toolkits)
        toolkits << QStringList{toolkit.version.toString(), toolkit.root};
    QList<QStringList> compilers;
    for (const Compiler& compiler : machine.installedCompilers())
        compilers << QStringList{compiler.name(), compiler.path};
    QList<QStringList> gpus;
    for (const Gpu& gpu : machine.gpus) {
        gpus << QStringList{gpu.name, Text::tr("architecture %1").arg(gpu.capability),
                            Text::tr("driver %1").arg(machine.driver.version.toString())};
    }
    for (const QString& sdk : machine.windows.sdks)
        compilers << QStringList{"Windows SDK " + sdk};
    const QMap<QString, QString> enclosures{
        {"wsl", Text::tr("This is WSL. Programs on Windows' drives are not listed.")},
        {"container",
         Text::tr("This is a container. Only the GPUs that it was given are listed.")}};
    return describeInterpreters(interpreters) + section(Text::tr("CUDA toolkits"), toolkits) +
           section(Text::tr("Compilers"), compilers) + section(Text::tr("GPUs"), gpus) +
           enclosures.value(machine.system.enclosure);
}

QString describeNeeds(const Groundwork& groundwork)
{
    return groundwork.dependencies.isEmpty()
               ? QString()
               : section(titleOfNeeds(groundwork), rowsOfNeeds(groundwork));
}

QString describeSupply(const Assessment& assessment)
{
    return bullets(Text::tr("A wheel or a build"), supplySentencesOf(assessment.situations()));
}

QString describe(const Review& review)
{
    QList<QStringList> settings;
    for (const auto& [name, value] : review.settings + review.estimates)
        settings << QStringList{name, value};
    return (settings.isEmpty() ? QString() : section(Text::tr("Settings"), settings)) +
           bullets(Text::tr("Corrections to the package's build"), review.corrections) +
           bullets(Text::tr("What will change"), review.changes);
}

QString describe(const JobResult& result)
{
    QList<QStringList> rows;
    for (const OpResult& op : result.ops()) {
        rows << (result.packages.size() == 1 ? QStringList() : QStringList{op.package}) +
                    QStringList{op.name, wordFor(op.state), textOf(op.detail)};
        rows.last().first().prepend(signOf(markOf(op.state)) + ' ');
    }
    QString text = (rows.isEmpty() ? QString() : table(rows) + '\n') +
                   bullets(Text::tr("What was passed over"), passedOverIn(result)) +
                   bullets(Text::tr("Corrections that the build needed"), textsOf(result.cures())) +
                   describe(result.allFindings());
    for (const auto& wheel : wheelsOf(result))
        text += Text::tr("Wheel: %1").arg(withBackslashesIfPath(wheel.second)) + '\n';
    for (const PackageResult& each : result.packages) {
        if (!each.patch.isEmpty())
            text +=
                Text::tr("The corrections as a patch: %1").arg(withBackslashesIfPath(each.patch)) +
                '\n';
    }
    if (!result.logFile.isEmpty())
        text += Text::tr("Log: %1").arg(withBackslashesIfPath(result.logFile)) + '\n';
    return text;
}

QString describeSteps(const QList<Fix>& nextSteps)
{
    const QStringList steps = mapped(nextSteps, [](const Fix& step) -> QString {
        return textOf(step.title) + (step.command.isEmpty() ? "" : '\n' + step.command);
    });
    return steps.isEmpty() ? QString() : '\n' + bullets(Text::tr("What to do next"), steps);
}

QString describe(const CacheUsage& usage)
{
    QList<QStringList> rows;
    for (const auto& [name, bytes] : usage.bytesBySection.asKeyValueRange())
        rows << QStringList{name, sizeText(bytes)};
    return Text::tr("%1 holds %2. Objects, sources and wheels are limited to %3.")
               .arg(usage.folder, sizeText(usage.bytes), sizeText(usage.limit)) +
           '\n' + table(rows);
}

QString describePlan(const Assessment& assessment, const Review& review)
{
    Findings warnings = assessment.findingsOfSelection();
    warnings.removeIf([](const Finding& finding) { return finding.severity != Severity::Warning; });
    QString hints;
    if (assessment.guessesCpu())
        hints += Text::tr("For GPUs elsewhere, name them with --arch.") + '\n';
    if (Engine::planFor(assessment).pinsWheels())
        hints += Text::tr("--no-pin leaves the project alone.") + '\n';
    const auto isLost = [](const OpVerdict& op) { return op.installed && !op.selected; };
    if (assessment.groundwork)
        return describeNeeds(*assessment.groundwork) + describeSupply(assessment) +
               (review.changes.isEmpty() ? QString() : describe(review)) + hints +
               describe(
                   warnings +
                   filtered(assessment.ofGroundwork(),
                            [](const Finding& each) { return each.severity == Severity::Note; }) +
                   assessment.omissions());
    if (assessment.common().installs() && !assessment.common().request.namesPackages() &&
        std::ranges::any_of(assessment.packages.first().ops, isLost))
        hints += Text::tr("'opwright install --add' keeps the installed ops.") + '\n';
    return describeSupply(assessment) + describe(review) + hints +
           describe(warnings + assessment.omissions());
}

} // namespace opwright::cli
