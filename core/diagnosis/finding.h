#pragma once

#include <QHash>
#include <QStringList>

namespace opwright {

enum class Severity { Error, Warning, Note };

using Facts = QHash<QString, QString>;

/// What Opwright itself does when a fix is applied.
struct Remedy {
    enum class Kind { None, Choose, Drop, Pip, Conda, System, Remove, Recover };
    Kind kind = Kind::None;
    QStringList words; ///< The packages, the chosen value, the file to remove, or a command.
    QString into;      ///< One of Opwright's own tool folders; empty for the user's environment.
    QString option;    ///< The choice that it sets, or that it hands back to Opwright.
    QString grant;     ///< "system", "torch" or "drop" if accepting all changes does not cover it.
    QString keep;      ///< The one entry of the tool folder that is wanted; empty for all.

    bool operator==(const Remedy&) const = default;
};

struct Fix {
    QString title;
    QString command; ///< For the user's shell; empty if there is none.
    Remedy remedy;

    bool canApply() const { return remedy.kind != Remedy::Kind::None; }
};

struct LogLine {
    int number = 0; ///< From 1; 0 if it is in no log.
    QString text;
};

struct Finding {
    QString cause;
    Severity severity = Severity::Error;
    QString summary;
    QList<Fix> fixes;
    LogLine evidence;
    QList<LogLine> followOns; ///< Later errors that this one explains.
    QStringList ops;          ///< Those that it concerns, where that is known and is not all.
    QString key;              ///< What it was made from, so that more facts can be added.
    Facts facts;

    /// The same news, whichever op or line it came from.
    bool operator==(const Finding& other) const
    {
        return key == other.key && summary == other.summary;
    }
};

using Findings = QList<Finding>;

/// Fills in an entry of resources/causes. `key` is a cause id, or "cause/variant".
/// A fix that mentions a fact which is absent or empty is left out.
Finding makeFinding(const QString& key, const Facts& facts = {});
/// Words the findings again with `more`, which their own facts override.
void addFacts(Findings& findings, const Facts& more);

/// Adds those that are new. `op` is noted on each, new or not.
void addMissing(Findings& findings, const Findings& more, const QString& op = {});
bool hasError(const Findings& findings);
Findings errorsAmong(Findings findings);
QString nameOf(Severity severity);

} // namespace opwright
