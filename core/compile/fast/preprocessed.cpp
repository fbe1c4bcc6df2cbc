#include "preprocessed.h"

#include <QCryptographicHash>

#include <string_view>

namespace opwright {
namespace {

class PreprocessedReader {
public:
    explicit PreprocessedReader(const std::function<bool(const QByteArray&)>& isTorchs)
        : m_isTorchs(isTorchs)
    {
    }

    void take(std::string_view line)
    {
        const QByteArrayView bytes(line.data(), static_cast<qsizetype>(line.size()));
        const OpenFile file = m_open.last();
        if (line.starts_with("# ") && line.find('"') != std::string_view::npos) {
            followMarker(line);
            return;
        }
        if (line.starts_with("#include")) {
            m_include = bytes.toByteArray();
        } else if (line.starts_with("#define ") || line.starts_with("#undef ")) {
            noteMacro(bytes.toByteArray(), file.isTorchs);
        } else if (file.isTorchs) {
            if (line.find("struct type_caster<") != std::string_view::npos)
                m_result.casters << bytes.toByteArray();
        } else if (file.counts && line.find_first_not_of(' ') != std::string_view::npos) {
            m_text.addData(bytes);
        }
    }

    Preprocessed finish()
    {
        m_result.otherText = m_text.result();
        return m_result;
    }

private:
    struct OpenFile {
        bool isTorchs = false;
        bool isBelowTorch = false;
        bool counts = true;
    };

    /// As in `# 1 "path" 1 3`, where a 1 after the path enters that file and a 2 returns to it.
    void followMarker(std::string_view line)
    {
        const auto start = line.find('"') + 1;
        const auto end = line.rfind('"');
        const std::string_view flags = line.substr(end + 1);
        if (flags.starts_with(" 1") && end > start)
            enter(QByteArray(line.data() + start, static_cast<qsizetype>(end - start)));
        else if (flags.starts_with(" 2") && m_open.size() > 1)
            m_open.removeLast();
    }

    void enter(const QByteArray& path)
    {
        const OpenFile parent = m_open.last();
        const QByteArray include = std::exchange(m_include, {});
        OpenFile file{m_isTorchs(path), parent.isTorchs || parent.isBelowTorch};
        if (file.isTorchs && !file.isBelowTorch)
            m_result.umbrellas.append({include.mid(include.indexOf(' ') + 2).removeIf([](char c) {
                return c == '>' || c == '"';
            })});
        if (!file.isTorchs) {
            const bool isNew = !m_seen.contains(path);
            // A header such as assert.h is read each time, and torch's headers do that often.
            file.counts = isNew || !file.isBelowTorch;
            m_seen << path;
            if (isNew)
                m_result.otherFiles << path;
            if (parent.isTorchs)
                m_result.umbrellas.last().directives << include;
        }
        m_open << file;
    }

    void noteMacro(const QByteArray& line, bool isTorchs)
    {
        if (line.startsWith("#define "))
            m_result.macros[macroNamedIn(line)] = line;
        else
            m_result.macros.remove(macroNamedIn(line));
        if (isTorchs)
            m_result.umbrellas.last().directives << line;
    }

    const std::function<bool(const QByteArray&)>& m_isTorchs;
    Preprocessed m_result;
    QList<OpenFile> m_open{OpenFile()};
    QSet<QByteArray> m_seen;
    QByteArray m_include;
    QCryptographicHash m_text{QCryptographicHash::Sha1};
};

} // namespace

QByteArray macroNamedIn(QByteArrayView line)
{
    if (!line.startsWith("#define ") && !line.startsWith("#undef "))
        return {};
    const QByteArrayView rest = line.sliced(line.indexOf(' ') + 1);
    const auto* end = std::ranges::find_if(rest, [](char c) { return c == ' ' || c == '('; });
    return {rest.data(), end - rest.begin()};
}

QString Preprocessed::differenceFrom(const Preprocessed& other) const
{
    for (qsizetype index = 0; index < std::max(otherFiles.size(), other.otherFiles.size());
         ++index) {
        if (otherFiles.value(index) != other.otherFiles.value(index))
            return otherFiles.value(index, other.otherFiles.value(index));
    }
    for (const QByteArray& name : macros.keys() + other.macros.keys()) {
        if (macros.value(name) != other.macros.value(name))
            return name;
    }
    if (casters != other.casters && !other.casters.isEmpty())
        return "pybind11::detail::type_caster";
    return otherText == other.otherText ? QString() : "#if";
}

Preprocessed readPreprocessed(const QByteArray& output,
                              const std::function<bool(const QByteArray&)>& isTorchs)
{
    PreprocessedReader reader(isTorchs);
    std::string_view rest(output.constData(), output.size());
    while (!rest.empty()) {
        const auto end = std::min(rest.find('\n'), rest.size());
        reader.take(rest.substr(0, end));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return reader.finish();
}

} // namespace opwright
