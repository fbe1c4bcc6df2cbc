#include "mendable_findings.h"

namespace opwright::gui {

MendableFindings::MendableFindings(const Engine& engine) : m_fixer(engine)
{
    connect(&m_fixer, &Fixer::changed, this, &MendableFindings::refresh);
    connect(&m_fixer, &Fixer::finished, this, [this](const Request&, const FixTrail& trail) {
        m_trail = trail;
        Q_EMIT mended();
    });
}

void MendableFindings::showFindings(const Findings& findings, const Situation& situation,
                                    const std::function<void(const LogLine&)>& showLine)
{
    m_findings = findings;
    m_situation = situation;
    m_showLine = showLine;
    m_trail = {};
    m_fixer.forget();
    refresh();
}

void MendableFindings::refresh()
{
    const auto apply = [this](const Offer& offer) {
        if (agreeToFixes(this, {offer}))
            m_fixer.apply({offer}, m_situation, m_trail);
    };
    refill([&] {
        for (const Offer& offer : m_fixer.applied()) {
            const QString sentence = tr("Fixed: %1. Try it again.").arg(textOf(offer.fix.title));
            Row* row = besideIcon(new MarkIcon(Tone::Good), new Label(sentence))->padded();
            Card::tint(row, Colour::GoodTint);
            add(new Card({row}));
        }
        if (!m_fixer.failure().isEmpty())
            add(new Card({fixFailureView(m_fixer)}));
        if (!m_findings.isEmpty())
            add(findingsCard(m_findings,
                             {apply, m_run, m_showLine, &m_fixer, m_trail, m_situation.request}));
    });
}

} // namespace opwright::gui
