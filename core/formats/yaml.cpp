#include "document.h"

#include <QMap>
#include <QVariantMap>

#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace opwright {
namespace {

/// From events, as yaml-cpp's own tree has no limits, and its aliases can form circles.
class Builder : public YAML::EventHandler {
public:
    QVariant root;
    int mostValues = 0;

    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        m_mark = mark;
        add({}, anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override
    {
        m_mark = mark;
        // As YAML 1.1 has it, which is what trainers read.
        bool truth = false;
        const bool isTruth = tag == "?" && value.size() > 1 && value.size() <= 5 &&
                             YAML::convert<bool>::decode(YAML::Node(value), truth);
        add({isTruth ? QString(truth ? "true" : "false") : QString::fromStdString(value)}, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override
    {
        m_mark = mark;
        // An anchor that is not finished yet would hold itself.
        add(m_anchored.value(anchor, {.depth = Document::deepest + 1}), YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override
    {
        open(mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override
    {
        open(mark, anchor);
    }
    void OnSequenceEnd() override { close(m_open.last().items); }

    void OnMapEnd() override
    {
        const QVariantList items = m_open.last().items;
        QVariantMap merged;
        QVariantMap own;
        for (qsizetype index = 0; index + 1 < items.size(); index += 2) {
            const QVariant& value = items[index + 1];
            if (items[index] != "<<") {
                own[items[index].toString()] = value;
                continue;
            }
            const QVariantList bases = itemsOf(value) << value;
            // The first that has a key counts.
            for (qsizetype base = bases.size() - 1; base >= 0; --base)
                merged.insert(bases[base].toMap());
        }
        merged.insert(own);
        close(merged);
    }

private:
    struct Value {
        QVariant content;
        int count = 1;
        int depth = 0;
    };
    struct Collection {
        YAML::anchor_t anchor;
        int countBefore;
        int depth = 1;
        QVariantList items;
    };

    void requireWithinLimits(int depth) const
    {
        if (m_open.size() + depth > Document::deepest)
            throw Document{{}, say(Say::TooDeep, Document::deepest), m_mark.line + 1};
        if (m_count > mostValues)
            throw Document{{}, say(Say::TooManyValues, mostValues), m_mark.line + 1};
    }

    void open(const YAML::Mark& mark, YAML::anchor_t anchor)
    {
        m_mark = mark;
        requireWithinLimits(1);
        m_open << Collection{anchor, m_count};
    }

    void close(const QVariant& content)
    {
        const Collection done = m_open.takeLast();
        const int inside = m_count - done.countBefore;
        m_count = done.countBefore;
        add({content, inside + 1, done.depth}, done.anchor);
    }

    void add(const Value& value, YAML::anchor_t anchor)
    {
        m_count += value.count;
        requireWithinLimits(value.depth);
        if (anchor != YAML::NullAnchor)
            m_anchored[anchor] = value;
        if (m_open.isEmpty()) {
            root = value.content;
            return;
        }
        m_open.last().items << value.content;
        m_open.last().depth = std::max(m_open.last().depth, value.depth + 1);
    }

    QList<Collection> m_open;
    QMap<YAML::anchor_t, Value> m_anchored;
    YAML::Mark m_mark;
    int m_count = 0;
};

} // namespace

Document parseYaml(const QString& text, int mostValues)
{
    try {
        std::istringstream stream(text.toStdString());
        Builder builder;
        builder.mostValues = mostValues;
        YAML::Parser(stream).HandleNextDocument(builder);
        return {builder.root};
    } catch (const Document& refused) {
        return refused;
    } catch (const YAML::Exception& error) {
        const bool hasTab = text.section('\n', error.mark.line, error.mark.line).startsWith('\t');
        return {{},
                hasTab ? say(Say::TabsInYaml) : QString::fromStdString(error.msg),
                error.mark.line + 1};
    }
}

} // namespace opwright
