#include "source_scan.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <QDir>
#include <QRegularExpression>

namespace opwright {
namespace {

bool includesAnyOf(const Closure& closure, const QStringList& folders)
{
    return std::ranges::any_of(closure.outsideHeaders, [&](const QString& name) {
        return folders.contains(name.left(name.indexOf('/') + 1));
    });
}

} // namespace

bool Closure::usesTorch() const
{
    return includesAnyOf(*this, {"torch/", "ATen/", "c10/", "THC/"});
}

bool Closure::isWorthPruning() const
{
    return usesTorch() || includesAnyOf(*this, {"thrust/", "cub/"});
}

QStringList headersAskedFor(const QByteArray& code)
{
    return code.contains("__has_include")
               ? allCaptured(code, R"(__has_include\w*\s*\(\s*[<"]([^>"\n]+))")
               : QStringList();
}

QSet<QString> wordsIn(const QString& code)
{
    // Strings are matched so that a "//" inside one starts no comment.
    static const QRegularExpression token(
        R"re(//[^\n]*|/\*[\s\S]*?\*/|'(?:\\.|[^'\\\n])'|"(?:\\.|[^"\\\n])*"|(::)?([A-Za-z_]\w*)(?=(::)?))re");
    QSet<QString> words;
    for (const auto& match : token.globalMatch(code)) {
        if (match.hasCaptured(2))
            words << match.captured(2);
        if (match.hasCaptured(1) || match.hasCaptured(3))
            words << "::" + match.captured(2);
    }
    return words;
}

SourceScanner::File SourceScanner::scanned(const QString& path)
{
    if (const auto known = m_files.constFind(path); known != m_files.constEnd())
        return *known;
    static const QRegularExpression directive(
        R"(^[ \t]*#[ \t]*(?:include[ \t]*(?:["<]([^">\n]+)|(\w))|(?:define|undef)[ \t]+(\w+)))",
        QRegularExpression::MultilineOption);
    const QByteArray content = readFile(QDir(m_root).filePath(path));
    const QString code = QString::fromUtf8(content);
    File file{.hash = sha256(content), .words = wordsIn(code), .bytes = content.size()};
    for (const auto& match : directive.globalMatch(code)) {
        if (match.hasCaptured(1))
            file.includes << match.captured(1);
        else if (match.hasCaptured(3))
            file.macros << match.captured(3);
        else
            file.hasComputedInclude = true;
    }
    file.includes += headersAskedFor(content);
    file.macros.removeDuplicates();
    return m_files[path] = file;
}

Closure SourceScanner::closureOf(const QString& source, const QStringList& includeDirs,
                                 const QStringList& forced)
{
    const QDir root(m_root);
    const File own = scanned(source);
    Closure closure{.ownMacros = own.macros, .ownBytes = own.bytes};
    QStringList files{source};
    QStringList parts;
    bool predictable = true;
    for (qsizetype index = 0; index < files.size(); ++index) {
        const QString path = files[index];
        File file = scanned(path);
        if (path == source)
            file.includes = forced + file.includes;
        parts << path << file.hash;
        closure.words += file.words;
        closure.macros += file.macros;
        predictable = predictable && !file.hasComputedInclude;
        for (const QString& include : file.includes) {
            const QString beside = forced.contains(include) ? "." : QFileInfo(path).path();
            bool found = false;
            for (const QString& folder : QStringList{beside} + includeDirs) {
                const QString candidate = QDir::cleanPath(QDir(folder).filePath(include));
                if (!QFileInfo(root, candidate).isFile())
                    continue;
                found = true;
                if (!files.contains(candidate))
                    files << candidate;
            }
            if (!found)
                closure.outsideHeaders << include;
        }
    }
    closure.headers = files.mid(1);
    if (predictable)
        closure.fingerprint = hashOf(parts);
    return closure;
}

} // namespace opwright
