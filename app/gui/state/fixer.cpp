#include "fixer.h"

#include "core/wording/wording.h"

namespace opwright::gui {
namespace {

struct AgreedFixes : FixChooser {
    std::optional<Offer> chooseFix(const Findings& /*findings*/, QList<Offer> offers,
                                   bool /*isNeeded*/) override
    {
        for (qsizetype index = 0; index < agreed.size(); ++index) {
            if (offers.contains(agreed[index])) {
                starting(agreed[index]);
                return agreed.takeAt(index);
            }
        }
        return std::nullopt;
    }
    void noteApplied(const Offer& offer) override { applied(offer); }

    QList<Offer> agreed;
    std::function<void(const Offer&)> starting;
    std::function<void(const Offer&)> applied;
};

Request applyAgreed(const Engine& engine, AgreedFixes& chooser, const Situation& situation)
{
    // The user may pick the fix of a mere note, which the engine would not offer by itself.
    const Finding first = chooser.agreed.first().finding.withSeverity(Severity::Error);
    Request request = engine.fixOne({first}, situation, chooser).value_or(situation.request);
    if (!chooser.agreed.isEmpty())
        request = engine.mend(engine.assess(request), chooser).common().request;
    return request;
}

} // namespace

void Fixer::apply(const QList<Offer>& offers, const Situation& situation, const FixTrail& trail)
{
    if (isRunning() || offers.isEmpty())
        return;
    m_failure.clear();
    m_log.clear();
    noteStart(offers.first());
    m_work.start(
        [=, this](const Background::Task& task) {
            AgreedFixes chooser;
            chooser.agreed = offers;
            chooser.trail = trail;
            chooser.elevation = Elevation::Desktop;
            chooser.starting = [&](const Offer& offer) {
                task.deliver([this, offer] { noteStart(offer); });
            };
            chooser.applied = [&](const Offer& offer) {
                task.deliver([this, offer] { m_applied << offer; });
            };
            const Request request =
                applyAgreed(m_engine.with(task.cancel, observerFor(task)), chooser, situation);
            task.deliver([this, request, tried = chooser.trail] {
                m_current.reset();
                Q_EMIT finished(request, tried);
                Q_EMIT changed();
            });
        },
        [this](const Finding& finding) {
            m_current.reset();
            if (!finding.is(Cause::Cancelled))
                m_failure = m_engine.forThisHost({finding});
            Q_EMIT interrupted();
            Q_EMIT changed();
        });
}

JobObserver Fixer::observerFor(const Background::Task& task)
{
    const auto step = [this, &task](const Phrase& title) {
        task.deliver([this, title] {
            m_step = textOf(title);
            Q_EMIT progressed();
        });
    };
    return {.stageStarted = step,
            .logged = [this](const QString&, const QString& line) { m_log.add(line.toUtf8()); },
            .checking = step,
            .downloaded =
                [this, &task](qint64 bytes, qint64 total) {
                    task.deliver([=, this] {
                        m_bytes = bytes;
                        m_totalBytes = total;
                        Q_EMIT progressed();
                    });
                }};
}

void Fixer::noteStart(const Offer& offer)
{
    m_current = offer;
    m_step.clear();
    m_bytes = m_totalBytes = 0;
    Q_EMIT changed();
}

void Fixer::stop()
{
    m_work.cancel();
    m_step = tr("Stopping");
    Q_EMIT progressed();
}

void Fixer::forget()
{
    m_applied.clear();
    m_failure.clear();
}

} // namespace opwright::gui
