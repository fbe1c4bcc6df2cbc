#include "prune.h"

#include "reach.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace opwright::pruning {
namespace {

constexpr std::string_view failingBody =
    R"({ __asm__(".error \"left out\""); __builtin_unreachable(); })";

/// Other pragmas hold for the rest of the file.
bool goesWithItsCode(std::string_view line)
{
    constexpr std::string_view pragma = "#pragma ";
    const auto starts = {"unroll",
                         "nounroll",
                         "omp declare simd",
                         "omp parallel",
                         "omp for",
                         "omp simd",
                         "omp atomic",
                         "omp critical",
                         "GCC unroll",
                         "GCC ivdep",
                         "nv_exec_check_disable",
                         "hd_warning_disable",
                         "clang loop"};
    return line.starts_with(pragma) && std::ranges::any_of(starts, [&](const char* start) {
               return line.substr(pragma.size()).starts_with(start);
           });
}

/// Takes the text piece by piece. It marks a file and line only where code follows.
class CodeWriter {
public:
    CodeWriter(std::string_view text, const decltype(Tokens::longStrings)& longStrings)
        : m_text(text), m_longString(longStrings.begin()), m_lastLongString(longStrings.end())
    {
    }

    const std::string& code() const { return m_code; }

    void takeUpTo(std::size_t end, bool keepsCode)
    {
        while (m_at < end) {
            const std::string_view line = m_text.substr(m_at, endOfLine(end) - m_at);
            const auto breaks = std::ranges::count(line, '\n');
            if (line.starts_with("# "))
                followMarker(line);
            else if (line.starts_with('#') && (keepsCode || !goesWithItsCode(line)))
                addDirective(line);
            else if (keepsCode && line.find_first_not_of(' ') != std::string_view::npos)
                add(line);
            m_at += line.size();
            m_line += breaks + (m_at < end ? 1 : 0);
            m_at = std::min(m_at + 1, end);
            if (breaks > 0)
                m_writtenFile = {};
        }
    }

    void add(std::string_view code)
    {
        constexpr long mostEmptyLines = 8;
        const long gap = m_line - m_writtenLine;
        if (m_file != m_writtenFile || m_flags != m_writtenFlags || gap < 0 || gap > mostEmptyLines)
            m_code.append("\n# " + std::to_string(m_line)).append(m_file).append(m_flags) += '\n';
        else
            m_code.append(gap > 0 ? gap : 1, gap > 0 ? '\n' : ' ');
        m_code += code;
        m_writtenLine = m_line;
        m_writtenFile = m_file;
        m_writtenFlags = m_flags;
        m_optionsAt = std::string::npos;
    }

private:
    /// The breaks in a string do not end a line.
    std::size_t endOfLine(std::size_t limit)
    {
        const std::string_view text = m_text.substr(0, limit);
        std::size_t end = std::min(text.find('\n', m_at), limit);
        for (; m_longString != m_lastLongString && m_longString->first < end; ++m_longString)
            end = std::min(text.find('\n', m_longString->second), limit);
        return end;
    }

    /// As in `# 12 "path" 1 3`, where 1 and 2 enter and leave a file, and 3 marks the system's.
    void followMarker(std::string_view line)
    {
        const std::size_t start = line.find(" \"");
        const std::size_t end = line.rfind('"') + 1;
        if (start == std::string_view::npos)
            return;
        std::from_chars(line.data() + 2, line.data() + start, m_line);
        --m_line;
        m_file = line.substr(start, end - start);
        m_flags = line.substr(std::min(line.find(" 3", end), line.size()));
    }

    /// gcc is slow to switch to a processor's options, mostly for functions that have gone.
    void addDirective(std::string_view line)
    {
        if (line == "#pragma GCC pop_options" && m_optionsAt != std::string::npos) {
            m_code.resize(std::exchange(m_optionsAt, std::string::npos));
        } else {
            if (!line.starts_with("#pragma GCC target"))
                m_optionsAt =
                    line == "#pragma GCC push_options" ? m_code.size() : std::string::npos;
            m_code.append("\n").append(line);
        }
        m_writtenFile = {};
    }

    std::string_view m_text;
    decltype(Tokens::longStrings)::const_iterator m_longString;
    decltype(m_longString) m_lastLongString;
    std::size_t m_at = 0;
    std::string m_code;
    long m_line = 1;
    std::string_view m_file = " \"\"";
    std::string_view m_flags;
    long m_writtenLine = 0;
    std::string_view m_writtenFile;
    std::string_view m_writtenFlags;
    std::size_t m_optionsAt = std::string::npos; ///< Where options start that hold for nothing yet.
};

/// Also notes the names in what stays.
void writeOnly(const std::vector<Fate>& fates, const Outline& outline, CodeWriter& writer,
               std::vector<bool>& hasName)
{
    Place next = 0;
    const auto keepUpTo = [&](Place end, std::size_t offset) {
        for (; next < end; ++next)
            hasName[outline.wordAt(next)] = true;
        writer.takeUpTo(offset, true);
    };
    for (std::size_t index = 0; index < fates.size(); ++index) {
        if (fates[index] == Fate::Kept)
            continue;
        const Declaration& declaration = outline.declarations[index];
        if (fates[index] == Fate::Hollow) {
            const Place cut = declaration.parameters ? declaration.body : declaration.name + 1;
            keepUpTo(cut, outline.tokens[cut].offset);
            writer.add(declaration.parameters ? failingBody : ";");
        } else {
            // The tokens before and at the end of a declaration are single signs.
            const Place before = declaration.first - 1;
            keepUpTo(declaration.first, before == 0 ? 0 : outline.tokens[before].offset + 1);
        }
        next = declaration.last + 1;
        writer.takeUpTo(outline.tokens[declaration.last].offset + 1, false);
        index = declaration.lastMember;
    }
    keepUpTo(static_cast<Place>(outline.tokens.size()), outline.tokens.back().offset);
}

} // namespace

Pruned pruned(std::string_view text, const Options& options)
{
    Vocabulary vocabulary;
    Tokens tokens = tokensOf(text, vocabulary, options.ownerOf);
    const Outline outline = outlineOf(std::move(tokens.all), tokens.branches, vocabulary);
    if (outline.declarations.empty())
        return {};
    const Reached reached = reachedIn(outline, vocabulary, options);

    Pruned result;
    for (const Word name : reached.operators)
        result.operators.emplace_back(vocabulary.spellingOf(name));
    std::vector<bool> hasName(vocabulary.size());
    CodeWriter writer(text, tokens.longStrings);
    writeOnly(reached.fates, outline, writer, hasName);
    for (Word name = FirstName; name < vocabulary.size(); ++name) {
        // nvcc's macros for the architecture choose among the readings.
        const std::string_view spelling = vocabulary.spellingOf(name);
        if (hasName[name] && spelling != "defined" && !spelling.starts_with("__CUDA_ARCH"))
            result.code.append("#undef ").append(spelling) += '\n';
    }
    result.code += writer.code() + '\n';
    return result;
}

} // namespace opwright::pruning
