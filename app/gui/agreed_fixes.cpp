#include "agreed_fixes.h"

namespace opwright::gui {
namespace {

class AgreedFixes : public FixChooser {
public:
    std::optional<Offer> chooseFix(const Findings& /*findings*/, QList<Offer> offers,
                                   bool /*isNeeded*/) override
    {
        for (qsizetype index = 0; index < agreed.size(); ++index) {
            if (offers.contains(agreed[index]))
                return agreed.takeAt(index);
        }
        return std::nullopt;
    }

    QList<Offer> agreed;
};

} // namespace

FixProgress applyAgreed(const Engine& engine, const QList<Offer>& offers,
                        const Situation& situation, const FixTrail& trail)
{
    AgreedFixes chooser;
    chooser.agreed = offers;
    chooser.trail = trail;
    chooser.elevation = Elevation::Desktop;
    // The user may pick the fix of a mere note, which the engine would not offer by itself.
    Request request =
        engine.fixOne({offers.first().finding.withSeverity(Severity::Error)}, situation, chooser)
            .value_or(situation.request);
    if (!chooser.agreed.isEmpty())
        request = engine.mend(engine.assess(request), chooser).common().request;
    return {request, chooser.trail};
}

} // namespace opwright::gui
