#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "steps.h"

namespace opwright {
namespace {

/// at::add_, at::add_out and at::add all come from ATen/ops/add.h.
QSet<QString> operatorNames(const QSet<QString>& words)
{
    static const QRegularExpression variant("(_outf?|_symint|_)+$");
    QSet<QString> names = words;
    for (QString word : words)
        names << word.remove(variant);
    return names;
}

QByteArray trimmed(const QString& header, const QJsonValue& rule, const QSet<QString>& words)
{
    static const QRegularExpression include(R"(^\s*#\s*include\s*[<"]([^>"]+))");
    static const QRegularExpression structure(R"(^\s*#\s*(include|if|el|endif|pragma once))");
    const QRegularExpression drop(rule["drop"].toString());
    const bool includesOnly = rule["includesOnly"].toBool();
    const QStringList lines = header.split('\n');
    QSet<QString> operators;
    if (rule["keepNamedOperators"].toBool()) {
        QStringList body = lines;
        body.removeIf([](const QString& line) { return include.match(line).hasMatch(); });
        operators = operatorNames(words + wordsIn(body.join('\n')));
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

} // namespace

QMap<QString, QByteArray> slimHeaders(const QStringList& includeDirs, const QSet<QString>& words)
{
    static const QJsonArray rules = readJson(":/ops/headers.json")["rules"].toArray();
    QMap<QString, QByteArray> headers;
    for (const QJsonValue rule : rules) {
        const QStringList exceptions = stringsOf(rule["unless"]);
        if (words.intersects({exceptions.begin(), exceptions.end()}))
            continue;
        const QString name = rule["header"].toString();
        for (const QString& folder : includeDirs) {
            if (const QByteArray original = readFile(folder + '/' + name); !original.isEmpty()) {
                QSet<QString> named = words;
                for (const QString& other : stringsOf(rule["namedAlsoBy"])) {
                    for (const QString& called :
                         allCaptured(readFile(folder + '/' + other), R"(\bat::(\w+)\()"))
                        named << called;
                }
                headers[name] = trimmed(original, rule, named);
                break;
            }
        }
    }
    // torch/script.h reaches this one by a second path, and both copies would be read.
    if (headers.contains("torch/types.h"))
        headers["torch/csrc/api/include/torch/types.h"] = "#include <torch/types.h>\n";
    return headers;
}

} // namespace opwright
