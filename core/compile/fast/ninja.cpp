#include "ninja.h"

#include "core/base/files.h"

#include <QDir>
#include <QHash>

namespace opwright {
namespace {

constexpr QLatin1StringView finishedMark("@@finished ");

/// An output appears only when its command has succeeded, so its presence is proof.
QString posixLine(const QStringList& words, const QString& partial, const Step& step)
{
    return posixCommandLine(words) + " && " + posixCommandLine({"mv", partial, step.output});
}

/// The same for cmd, which gets none of the user's text: the program is in a variable, and the
/// arguments are in a response file.
QString windowsLine(const QStringList& words, const QString& partial, const Step& step,
                    Command& ninja)
{
    const QString variable = "OPWRIGHT_" + hashOf({words.first()}).left(8);
    ninja.environment.insert(variable, QDir::toNativeSeparators(words.first()));
    return "cmd /d /s /c \"\"%" + variable + "%\" " + words.mid(1).join(' ') + " && move /y " +
           QDir::toNativeSeparators(partial + ' ' + step.output) + " >nul\"";
}

} // namespace

QList<Step> longestFirst(QList<Step> steps)
{
    QHash<QString, double> longestFollower;
    for (const Step& step : steps) {
        for (const QString& input : step.inputs)
            longestFollower[input] = std::max(longestFollower.value(input), step.cost);
    }
    const auto chain = [&](const Step& step) {
        return step.cost + longestFollower.value(step.output);
    };
    std::stable_sort(steps.begin(), steps.end(),
                     [&](const Step& a, const Step& b) { return chain(a) > chain(b); });
    return steps;
}

ProcessResult runSteps(const QList<Step>& steps, const Dialect& dialect, Command ninja, Slots room,
                       const NinjaEvents& events, const CancelToken& cancel)
{
    QHash<QString, const Step*> byOutput;
    QHash<QString, QString> lines;
    QString graph = "rule run\n  command = $line\n  description = $out\n";
    if (room.remote > 0)
        graph += QString("pool here\n  depth = %1\npool remote\n  depth = %2\n")
                     .arg(room.here)
                     .arg(room.remote);
    for (const Step& step : steps) {
        byOutput[step.output] = &step;
        const QString partial = step.output + ".part";
        const QStringList words = dialect.withOutput(step.command, partial, ninja.directory);
        lines[step.output] = platform::isWindows() ? windowsLine(words, partial, step, ninja)
                                                   : posixLine(words, partial, step);
        graph += "build " + step.output + ": run " + step.inputs.join(' ') + '\n';
        graph += "  line = " + lines.value(step.output).replace('$', "$$") + '\n';
        if (room.remote > 0)
            graph += step.isRemote ? "  pool = remote\n" : "  pool = here\n";
    }
    writeFile(ninja.directory + "/build.ninja", graph.toUtf8());
    ninja.arguments = QStringList{"-k", "0", "-j", QString::number(room.here + room.remote)};
    ninja.environment.insert("NINJA_STATUS", finishedMark);

    ChildProcess child(ninja, cancel);
    child.closeInput();
    child.whileWaiting(events.waiting);
    // Off a terminal, ninja names a step when it ends and then prints all of that step's output.
    const Step* current = nullptr;
    while (const auto line = child.nextLine()) {
        if (line->startsWith(finishedMark)) {
            current = byOutput.value(QDir::fromNativeSeparators(line->mid(finishedMark.size())));
            if (current)
                events.finished(*current,
                                QFileInfo::exists(ninja.directory + '/' + current->output));
        } else if (current && !line->startsWith("ninja: ") && !line->startsWith("FAILED: ") &&
                   *line != lines[current->output]) {
            events.printed(*current, *line);
        }
    }
    return child.finish();
}

} // namespace opwright
