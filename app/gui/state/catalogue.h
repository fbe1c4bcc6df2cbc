#pragma once

#include "discovery.h"
#include "setup.h"

#include "core/wording/status_rows.h"

namespace opwright::gui {

/// One card of the Packages page.
struct Choice {
    enum class Section { Typed, Project, Presets, Others };

    Section section;
    QString key;
    QString title;
    QString detail;
    QString chip;
    Mark mark = Mark::Off;
    bool isChecked = false;
    /// What a click does to the request. It is empty where the card cannot be changed.
    Setup::Edit toggle;

    bool matches(const QString& text) const
    {
        return QString(title + '\n' + detail + '\n' + key).contains(text, Qt::CaseInsensitive);
    }
};

/// The key of the card that leads to the table of ops.
constexpr QLatin1StringView singleOpsKey("single ops");

/// All that can be ticked for the chosen environment. It keeps the cards that have been unticked.
class Catalogue : public QObject {
    Q_OBJECT

public:
    Catalogue(Setup& setup, const Discovery& discovery);

    /// It estimates each card's time, so it is too slow to call for each key that is typed.
    QList<Choice> choices() const;
    /// The edit that ticks a package, a wheel or a configuration. Beside a lock file there is one
    /// only for a path.
    Setup::Edit adding(const Wanted& wanted) const;
    /// The name of the lock file that keeps packages from being added; empty if there is none.
    QString lockInTheWay() const;
    /// A card for a package whose estimate `assessment` has.
    static Choice choiceFor(const Wanted& wanted, const Assessment* assessment);

private:
    void remember();
    void forget();
    QList<Choice> projectChoices() const;
    Choice dependencyChoice(const Dependency& dependency) const;
    QList<Choice> presetChoices() const;
    Choice opsChoice(Choice choice, const QStringList& ops) const;
    Choice packageChoice(Choice choice, const Wanted& wanted) const;
    void estimate(Choice& choice, const Package& package, const QStringList& ops) const;
    bool projectHas(const QString& name) const;

    Setup& m_setup;
    const Discovery& m_discovery;
    QList<Package> m_known;
    std::optional<Groundwork> m_project;
    QMap<QString, Wanted> m_seen;  ///< By key, so that a package comes back as it was.
    QMap<QString, Choice> m_cards; ///< Those of the packages that an assessment has named.
};

} // namespace opwright::gui
