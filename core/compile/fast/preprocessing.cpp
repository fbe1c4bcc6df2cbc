#include "preprocessing.h"

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "module_commands.h"

namespace opwright {
namespace {

/// One run of the host's preprocessor.
struct Reading {
    QString line; ///< For the shell.
    QString output;
    QMap<QString, QString> architectureMacros;
};

ProcessResult runIn(Command place, const QStringList& words, const Step::Waiting& whileWaiting)
{
    place.program = words.first();
    place.arguments = words.mid(1);
    const CancelToken never;
    ChildProcess process(place, never);
    process.whileWaiting(whileWaiting);
    process.closeInput();
    return process.finish();
}

/// From what `nvcc --dryrun` says that it would run, with the host's reading last.
QList<Reading> readingsOf(const QString& dryRun)
{
    static const QRegularExpression step(R"re(^#\$ (.* -E .*) -o "[^"\n]+\.cpp[14]\.ii" *$)re",
                                         QRegularExpression::MultilineOption);
    static const QRegularExpression macro(R"( -D(__CUDA_ARCH(?!_LIST)\w*)(?:=(\d+))?)");
    QList<Reading> readings;
    for (const auto& match : step.globalMatch(dryRun)) {
        Reading reading{match.captured(1)};
        for (const auto& each : macro.globalMatch(reading.line))
            reading.architectureMacros[each.captured(1)] = each.captured(2);
        readings << reading;
    }
    std::ranges::stable_sort(readings, {},
                             [](const Reading& each) { return each.architectureMacros.isEmpty(); });
    const bool isWhole = readings.size() > 1 && readings.last().architectureMacros.isEmpty();
    return isWhole ? readings : QList<Reading>();
}

/// It holds where nvcc makes that reading, and in none of the others.
QByteArray conditionFor(const Reading& reading, const QList<Reading>& all)
{
    QStringList tests;
    for (const QString& name : distinct(concatenated(
             all, [](const Reading& each) { return each.architectureMacros.keys(); }))) {
        const QString value = reading.architectureMacros.value(name);
        if (!reading.architectureMacros.contains(name))
            tests << "!defined " + name;
        else
            tests << (value.isEmpty() ? "defined " + name : name + " == " + value);
    }
    return tests.join(" && ").toUtf8();
}

QByteArray taken(const QString& file)
{
    QByteArray content = readFile(file);
    QFile::remove(file);
    return content;
}

} // namespace

Preprocessed preprocessed(const QStringList& command, const QString& source, const QString& scratch,
                          const Command& place, const Step::Waiting& whileWaiting)
{
    QList<Reading> readings{{posixCommandLine(command + QStringList{"-E", source})}};
    if (isCudaSource(source)) {
        ProcessResult dryRun = runIn(
            place, command + QStringList{"--dryrun", "-c", source, "-o", scratch}, whileWaiting);
        readings = readingsOf(dryRun.output);
        if (!dryRun.succeeded())
            return {dryRun};
        if (readings.isEmpty())
            return {{.end = ProcessResult::End::NotStarted,
                     .output = "nvcc's dry run has an unknown form."}};
    }
    for (qsizetype index = 0; index < readings.size(); ++index)
        readings[index].output = scratch + '-' + QString::number(index);
    // Two at a time fill a core that is idle, and take little from one that is not.
    const QList<ProcessResult> outcomes = mapInParallel(readings, 2, [&](const Reading& each) {
        const QStringList files{"-MD", "-MF", each.output + ".d", "-o", each.output};
        return runIn(place, {"/bin/sh", "-c", each.line + ' ' + posixCommandLine(files)},
                     whileWaiting);
    });
    if (const auto* failed = firstWhere(outcomes, std::not_fn(&ProcessResult::succeeded)))
        return {*failed};

    Preprocessed result;
    for (const Reading& reading : readings) {
        const QString file = QDir(place.directory).filePath(reading.output);
        if (readings.size() > 1)
            result.text += (result.text.isEmpty() ? "#if " : "#elif ") +
                           conditionFor(reading, readings) + '\n';
        result.deviceEnd = result.text.size();
        result.text += taken(file);
        const QString rule = taken(file + ".d");
        result.rule += result.rule.isEmpty() ? rule : rule.section(": ", 1);
    }
    if (readings.size() > 1)
        result.text += "#else\n#error nvcc makes a reading that it has not announced\n#endif\n";
    return result;
}

} // namespace opwright
