#pragma once

#include "core/model/fix.h"
#include "core/model/plan.h"

namespace opwright {

/// Whom the engine asks for a fix. It is called on the engine's thread.
class FixChooser {
public:
    virtual ~FixChooser() = default;

    /// The offer to apply, if any. The job needs none of them unless `isNeeded`.
    virtual std::optional<Offer> chooseFix(const Findings& findings, QList<Offer> offers,
                                           bool isNeeded) = 0;
    virtual void noteApplied(const Offer& /*offer*/) {}
    /// Something that belongs in the answer, whatever that turns out to be.
    virtual void note(const Finding& /*finding*/) {}

    Elevation elevation = Elevation::Unattended;
    FixTrail trail;
};

/// Whom the engine asks while it works its way to a finished job.
class User : public FixChooser {
public:
    /// "cpu", or GPUs as `ToolChoices::architectures` takes them. Empty leaves it open. `problems`
    /// are those of the answer before.
    virtual QString chooseTarget(const Assessment& assessment, const Findings& problems) = 0;
    virtual void review(const Assessment& assessment, const Plan& plan) = 0;
    /// To what was shown last. Throws Failure if it is not given.
    virtual void requireConsent() = 0;
    /// What was agreed to no longer holds, and will be shown anew.
    virtual void noteChanged(const Finding& finding) = 0;
};

} // namespace opwright
