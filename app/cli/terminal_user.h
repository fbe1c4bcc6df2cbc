#pragma once

#include "arguments.h"
#include "console.h"
#include "core/engine/user.h"
#include "core/wording/wording.h"

namespace opwright::cli {

enum class GuideStep { Environment, Packages, Check, Build, Result };

/// Answers the engine's questions: from the options, or else by asking in the terminal.
class TerminalUser : public User {
public:
    TerminalUser(Invocation invocation, Console& console);

    std::optional<Offer> chooseFix(const Findings& findings, QList<Offer> offers,
                                   bool isNeeded) override;
    QString chooseTarget(const Assessment& assessment, const Findings& problems) override;
    void noteApplied(const Offer& offer) override { m_console.noteApplied(offer); }
    void note(const Finding& finding) override { m_console.addFinding(finding); }
    void review(const Assessment& assessment, const Plan& plan) override;
    void requireConsent() override;
    void noteChanged(const Finding& finding) override { m_console.say(summaryOf(finding) + '\n'); }

    bool canAsk() const;
    /// Only the guide shows its steps.
    void beginStep(GuideStep step);

private:
    std::optional<Offer> ask(const QList<Offer>& offers);
    std::optional<Offer> firstAllowed(const QList<Offer>& offers, bool isNeeded);

    Invocation m_invocation;
    Console& m_console;
};

} // namespace opwright::cli
