#pragma once

#include "finding.h"
#include "request.h"

namespace opwright {

/// What Opwright itself does when a fix is applied.
struct Remedy {
    enum class Kind { None, Choose, Drop, Pip, Conda, System, Remove, Recover, Python };
    Kind kind = Kind::None;
    QStringList words; ///< The packages, the chosen value, the file to remove, or a command.
    QString into;      ///< One of Opwright's own tool folders; empty for the user's environment.
    QString option;    ///< The choice that it sets, or that it hands back to Opwright.
    QString grant;     ///< What --allow must name, if accepting all changes does not cover it.
    QStringList keep;  ///< The entries of the tool folder that are wanted; empty for all.

    bool operator==(const Remedy&) const = default;
};

/// One of Opwright's own commands, for a front end that can do the same without a terminal.
struct OwnCommand {
    enum class Kind { SetUp, Rebuild, ClearCache };
    Kind kind = Kind::SetUp;
    QMap<QString, QString> options; ///< By their names without dashes.
};

struct Fix {
    Phrase title;
    QString command; ///< For the user's shell; empty if there is none.
    Remedy remedy;
    std::optional<OwnCommand> own;
    /// Where the title speaks of options. Empty if the fix makes no sense in the wizard.
    std::optional<Phrase> titleInWizard;
    qint64 downloadBytes = 0; ///< Roughly; 0 if that is unknown.
    Phrase label;             ///< A few words for a button; empty if Opwright cannot do it itself.

    bool needsAdministrator() const { return remedy.kind == Remedy::Kind::System; }
    bool canApply() const { return remedy.kind != Remedy::Kind::None; }
    bool dropsOps() const { return remedy.kind == Remedy::Kind::Drop; }
};

/// A fix with what it is for.
struct Offer {
    Finding finding;
    Fix fix;

    QString package() const { return finding.facts.text(Fact::JudgedPackage); }
    Request appliedTo(Request request) const;
    /// Equal offers do the same, whichever finding led to them.
    bool operator==(const Offer& other) const
    {
        return fix.remedy == other.fix.remedy &&
               (!fix.dropsOps() || finding.ops == other.finding.ops);
    }
};

/// The fixes applied since the user last chose something, so that fixing comes to an end.
class FixTrail {
public:
    /// Not one that would lead in a circle, or that leaves out none or all of a package's ops.
    bool allows(const Offer& offer, const Request& request) const;
    void add(const Offer& offer) { m_offers << offer; }

private:
    QList<Offer> m_offers;
};

/// How to get administrator rights, for the remedies that need them.
enum class Elevation {
    Terminal,   ///< sudo, which may ask for a password.
    Unattended, ///< sudo, only if it need not ask.
    Desktop,    ///< pkexec.
};

} // namespace opwright
