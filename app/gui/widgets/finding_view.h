#pragma once

#include "app/gui/state/fixer.h"
#include "button.h"
#include "layout.h"

namespace opwright::gui {

/// What the place that shows a finding can do about it. What is empty is not offered.
struct FindingActions {
    std::function<void(const Offer&)> apply;
    std::function<void(const OwnCommand&)> run;
    std::function<void(const LogLine&)> showLine;
    Fixer* fixer = nullptr; ///< Its progress takes the place of the fix that it is applying.
    FixTrail trail;         ///< These fixes have been tried, and are not offered again.
    Request request;
    bool showsFixes = true;
};

/// It names none of the command line's options. It is empty for a fix that the wizard leaves out.
QString titleInWizard(const Fix& fix);

/// One sentence with its evidence, one recommended fix, and the others under "Other ways".
QWidget* findingView(const Finding& finding, const FindingActions& actions);
/// The same beside its mark, as a row of a card.
QWidget* findingRow(const Finding& finding, const FindingActions& actions);
Card* findingsCard(const Findings& findings, const FindingActions& actions);
/// The fix that `fixer` is applying, with its megabytes and a way to stop it.
QWidget* fixProgressView(Fixer& fixer);
/// Why the fix that `fixer` applied last has not worked, as a row of a card.
QWidget* fixFailureView(Fixer& fixer);

/// Asks first where a fix reaches beyond what Opwright can undo, or changes torch.
bool agreeToFixes(QWidget* parent, const QList<Offer>& offers);

} // namespace opwright::gui
