#include "slim_headers.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "source_scan.h"

#include <QDir>
#include <QMutex>

namespace opwright {
namespace {

constexpr QLatin1StringView withBodies("OPWRIGHT_PYBIND11_BODIES");

QJsonValue headerRules(const char* part)
{
    static const QJsonObject rules = readJson(":/ops/headers.json");
    return rules[part];
}

QRegularExpression byLines(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::MultilineOption);
}

/// Empty if none has it.
QString folderWith(const QString& header, const QStringList& folders)
{
    return filtered(folders, [&](const QString& each) { return pathExists(each + '/' + header); })
        .value(0);
}

/// at::add_, at::add_out and at::add all come from ATen/ops/add.h.
QSet<QString> operatorNames(const QSet<QString>& words)
{
    static const QRegularExpression variant("(_outf?|_symint|_)+$");
    QSet<QString> names = words;
    for (QString word : words)
        names << word.remove(variant);
    return names;
}

QString withEditedCode(QString header, const QJsonValue& rule, const QSet<QString>& words)
{
    for (const QJsonValue pair : rule["replace"].toArray())
        header.replace(byLines(pair[0].toString()), pair[1].toString());
    if (const QJsonValue function = rule["keepNamedFunctions"]; function.isString()) {
        return replaced(header, byLines(function.toString()), [&](const auto& match) {
            return words.contains(match.captured(1)) ? match.captured() : QString();
        });
    }
    return header;
}

QByteArray trimmed(const QString& header, const QJsonValue& rule, const QSet<QString>& words)
{
    static const QRegularExpression include(R"(^\s*#\s*include\s*[<"]([^>"]+))");
    static const QRegularExpression structure(R"(^\s*#\s*(include|if|el|endif|pragma once))");
    const QRegularExpression drop(rule["drop"].toString("^$"));
    const bool includesOnly = rule["includesOnly"].toBool();
    const QStringList lines = withEditedCode(header, rule, words).split('\n');
    QSet<QString> operators;
    if (rule["keepNamedOperators"].toBool()) {
        QStringList body = lines;
        body.removeIf([](const QString& line) { return include.match(line).hasMatch(); });
        operators =
            operatorNames(words + wordsIn(body.join('\n') + stringsOf(rule["usual"]).join(' ')));
    }

    QStringList needed = stringsOf(rule["stillInclude"]);
    for (const QString& path : rule["includeFor"].toObject().keys()) {
        if (std::ranges::any_of(stringsOf(rule["includeFor"][path]),
                                [&](const QString& word) { return words.contains(word); }))
            needed << path;
    }
    QStringList kept;
    for (const QString& line : lines) {
        const QString path = include.match(line).captured(1);
        if (includesOnly && !structure.match(line).hasMatch())
            continue;
        if (path.isEmpty() || !drop.match(path).hasMatch() ||
            operators.contains(QFileInfo(path).baseName()))
            kept << line;
    }
    for (const QString& name : needed)
        kept << QString("#if __has_include(<%1>)\n#include <%1>\n#endif").arg(name);
    return kept.join('\n').toUtf8() + '\n';
}

void applyRule(const QJsonValue& rule, const QString& name, const QStringList& includeDirs,
               QSet<QString> words, HeaderCopies& headers)
{
    const QString folder = folderWith(name, includeDirs);
    if (folder.isEmpty())
        return;
    for (const QString& other : stringsOf(rule["namedAlsoBy"])) {
        for (const QString& called :
             allCaptured(readFile(folder + '/' + other), R"(\bat::(\w+)\()"))
            words << called;
    }
    headers[name] = trimmed(headers.value(name, readFile(folder + '/' + name)), rule, words);
}

/// Outlining goes by pybind11's layout: a function ends at the first brace that is indented as it
/// is. A mistake fails the link, as pybind11's symbols are hidden ones. That does not hold for
/// those that are local to a file, so `localNames` and unnamed namespaces stay as they are.
QString outlined(const QString& header, const QStringList& localNames)
{
    static const QRegularExpression function = byLines(
        // No template, nor a member that is defined outside its class.
        R"((?<!>\n)^(?|()((?:extern "C" )?)((?:inline|PYBIND11_NOINLINE)\s[^;{}#(]*?(?<![:\w])\w+\())"
        R"(|( {4})()([\w: *]+\b(?:)" +
        stringsOf(headerRules("pybind11")["members"]).join('|') +
        R"()\())([^;{}#]*\)(?: const)?) (\{\n(?:(?:\1 .*|#.*|)\n){4,}+\1\})$)");
    if (header.contains(byLines(R"(^namespace\s*\{)")))
        return header;
    return replaced(header, function, [&](const QRegularExpressionMatch& match) {
        if (localNames.contains(captured(match.captured(3), R"((\w+)\($)")))
            return match.captured();
        const QString signature = match.captured(3) + match.captured(4);
        return QString("#ifdef %1\n%2__attribute__((used)) %3 %4\n#else\n%2%3;\n#endif")
            .arg(withBodies, match.captured(2), signature, match.captured(5));
    });
}

QJsonArray rulesFor(const char* part, const QSet<QString>& words)
{
    const QStringList named = words.values();
    QJsonArray rules;
    for (const QJsonValue rule : headerRules(part).toArray()) {
        if (named.indexOf(QRegularExpression(stringsOf(rule["unless"]).join('|'))) < 0)
            rules << rule;
    }
    return rules;
}

void applyRules(const QJsonArray& rules, const QStringList& includeDirs, const QSet<QString>& words,
                HeaderCopies& headers)
{
    for (const QJsonValue rule : rules) {
        for (const QString& name : rule["header"].toVariant().toStringList())
            applyRule(rule, name, includeDirs, words, headers);
    }
}

} // namespace

QString includeFlagFor(const HeaderCopies& headers, const QString& here, const QString& parent)
{
    static QMutex mutex;
    const QMutexLocker lock(&mutex);
    const QString folder = parent + '/' + sha256(headers.values().join('\0')).left(16);
    if (const QString path = QDir(here).filePath(folder); !pathExists(path)) {
        for (const auto& [name, content] : headers.asKeyValueRange())
            writeScratchFile(path + '/' + name, content);
    }
    return "-I" + folder;
}

HeaderCopies headersBeforePruning(const QStringList& includeDirs, const QSet<QString>& words,
                                  const QSet<QString>& calls)
{
    HeaderCopies headers;
    applyRules(rulesFor("beforePruning", words), includeDirs, words + calls, headers);
    return headers;
}

QStringList heavyNamesUnusedBy(const QSet<QString>& words)
{
    return concatenated(rulesFor("heavy", words),
                        [](const QJsonValue& rule) { return stringsOf(rule["names"]); });
}

HeaderCopies slimHeaders(const QStringList& includeDirs, const QSet<QString>& words,
                         bool goesFurthest)
{
    HeaderCopies headers;
    applyRules(rulesFor("rules", words), includeDirs, words, headers);
    if (goesFurthest)
        applyRules(rulesFor("furthest", words), includeDirs, words, headers);
    // torch/script.h reaches this one by a second path, and both copies would be read.
    if (headers.contains("torch/types.h"))
        headers["torch/csrc/api/include/torch/types.h"] = "#include <torch/types.h>\n";
    return headers;
}

QString pybindFolderAmong(const QStringList& includeDirs)
{
    return folderWith("pybind11/pybind11.h", includeDirs);
}

HeaderCopies outlinedPybindHeaders(const QString& folder)
{
    HeaderCopies headers;
    // The headers include each other by relative paths, so the unchanged ones are copied too.
    for (const QFileInfo& file : entriesBelow(folder + "/pybind11")) {
        if (file.isFile())
            headers[file.filePath().mid(folder.size() + 1)] = readFile(file.filePath());
    }
    const QStringList localNames =
        allCaptured(headers.values().join('\n'), R"(^static\s[^;{}()=]*?(\w+)\()");
    for (const QString& name : stringsOf(headerRules("pybind11")["headers"])) {
        if (const auto header = headers.find("pybind11/" + name); header != headers.end())
            *header = outlined(*header, localNames).toUtf8();
    }
    return headers;
}

QByteArray sharedPybindSource()
{
    return QString("#define %1\n#include <pybind11/pybind11.h>\n").arg(withBodies).toUtf8();
}

} // namespace opwright
