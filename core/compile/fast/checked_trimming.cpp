#include "checked_trimming.h"

#include "flags.h"
#include "preprocessed.h"
#include "steps.h"

#include <QDir>

namespace opwright {
namespace {

/// Takes the place of one of torch's headers. It replays what the real one does besides declaring,
/// and then includes the trimmed one.
QByteArray wrapperFor(const Preprocessed::Umbrella& umbrella, const QSet<QByteArray>& definedBefore)
{
    QByteArrayList lines{"#pragma once"};
    QMap<QByteArray, QByteArray> defined;
    QByteArrayList saved;
    for (const QByteArray& line : umbrella.directives) {
        const QByteArray name = macroNamedIn(line);
        if (line.startsWith("#define ")) {
            defined[name] = line;
        } else if (!name.isEmpty() && defined.remove(name) == 0 && !saved.contains(name)) {
            saved << name;
            lines << "#pragma push_macro(\"" + name + "\")";
        }
        lines << line;
    }
    // The trimmed headers must find their macros as the real ones did, and define them again.
    for (const QByteArray& name : defined.keys()) {
        if (!definedBefore.contains(name))
            lines << "#undef " + name;
    }
    for (const QByteArray& name : saved)
        lines << "#pragma pop_macro(\"" + name + "\")";
    lines << "#ifdef AT_PER_OPERATOR_HEADERS"
          << "#include_next <" + umbrella.name + '>' << "#else"
          << "#define AT_PER_OPERATOR_HEADERS"
          << "#include_next <" + umbrella.name + '>' << "#undef AT_PER_OPERATOR_HEADERS"
          << "#endif";
    for (const auto& [name, line] : defined.asKeyValueRange())
        lines << "#ifndef " + name << line << "#endif";
    return lines.join('\n') + '\n';
}

HeaderCopies wrappersFor(const Preprocessed& real)
{
    static const QRegularExpression plainName(R"(\A\w[\w-]*(/[\w-]+)*\.\w+\z)");
    HeaderCopies wrappers;
    QSet<QByteArray> defined;
    for (const Preprocessed::Umbrella& umbrella : real.umbrellas) {
        if (QString(umbrella.name).contains(plainName) && !wrappers.contains(umbrella.name))
            wrappers[umbrella.name] = wrapperFor(umbrella, defined);
        for (const QByteArray& line : umbrella.directives)
            defined << macroNamedIn(line);
    }
    return wrappers;
}

} // namespace

CheckedTrimming trimWithCheck(const Unit& unit, const WheelBuild& build)
{
    const Toolchain& toolchain = build.plan.toolchain;
    if (!dialectOf(toolchain).traits.listsHeaders || toolchain.usesThinHeaders())
        return {};
    const QStringList folders = includeDirsIn(unit.first().flags);
    const QString root = filtered(folders, [&](const QString& folder) {
                             return QDir(build.folder).exists(folder + "/torch/library.h");
                         }).value(0);
    // Code that binds nothing can do without pybind11, which torch carries.
    QByteArrayList own{"gen/"};
    for (const QString name : {"torch", "ATen", "c10", "caffe2", "pybind11"}) {
        if (name != "pybind11" || !unit.bindsPython())
            own << QString(root + '/' + name + '/').toUtf8();
    }
    const auto isTorchs = [&](const QByteArray& path) {
        return std::ranges::any_of(own, [&](const auto& start) { return path.startsWith(start); });
    };

    QString errors;
    const auto preprocess = [&](const QStringList& trimming) {
        const QString file = "tmp/" + unit.key() + ".ii";
        const QStringList words = preprocessCommand(unit, trimming, build) << "-o" << file;
        const Command command{words.first(), words.mid(1), placeForSteps(build).environment,
                              build.folder};
        const ProcessResult outcome = runProgram(command, build.context.cancel);
        errors = outcome.succeeded() ? QString() : outcome.output + '\n';
        const QByteArray output = readFile(build.path(file));
        QFile::remove(build.path(file));
        return readPreprocessed(output, isTorchs);
    };

    const Preprocessed real = preprocess({});
    if (!errors.isEmpty() || real.umbrellas.isEmpty())
        return {.errors = errors};
    const HeaderCopies slim =
        slimHeaders(includeDirsAt(build.folder, unit.first().flags), unit.words(), false);
    const QStringList flags{includeFlagFor(wrappersFor(real), build), includeFlagFor(slim, build)};
    const QString difference = real.differenceFrom(preprocess(flags));
    if (errors.isEmpty() && difference.isEmpty())
        return {flags};
    return {.difference = errors.isEmpty() ? difference : errors.section('\n', 0, 0)};
}

} // namespace opwright
