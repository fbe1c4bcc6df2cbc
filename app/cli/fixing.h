#pragma once

#include "arguments.h"
#include "console.h"
#include "core/compat/verdicts.h"
#include "core/fixes/offers.h"

namespace opwright::cli {

/// Applies fixes, one at a time and with consent, and never the same one twice.
class Fixer {
public:
    Fixer(const Invocation& invocation, Console& console, const CancelToken& cancel);

    /// Returns the choices to go on with, or nothing if no fix was applied. `ops` are those chosen.
    std::optional<Choices> applyOne(const Findings& findings, const Situation& situation,
                                    const QStringList& ops);
    /// Judges again after each fix, until none is left or wanted.
    Assessment withFixes(Assessment assessment);

private:
    std::optional<Offer> ask(const QList<Offer>& offers);
    std::optional<Offer> firstAllowed(const QList<Offer>& offers);

    const Invocation& m_invocation;
    Console& m_console;
    const CancelToken& m_cancel;
    QList<Remedy> m_tried;
    Severity m_refusal = Severity::Error; ///< Of a fix that lacks consent.
};

} // namespace opwright::cli
