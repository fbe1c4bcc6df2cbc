#pragma once

#include "app/gui/state/lookup.h"
#include "page.h"

namespace opwright::gui {

/// Cards to tick, and a field that searches them or looks up what none of them is.
class PackagesPage : public Page {
    Q_OBJECT

public:
    explicit PackagesPage(Flow& flow);

private:
    void refresh() override;
    void showCards();
    void addSection(const QString& title, QList<Choice> choices);
    void addLookup();
    void showEnding(const QList<Choice>& choices);
    QString typed() const { return m_field->text().trimmed(); }
    /// The cards that the field leaves.
    QList<Choice> matching() const;
    /// The one card that the field stands for; nothing if it is empty, or several cards match.
    std::optional<Choice> meant() const;
    void toggle(const Choice& choice);
    void takeField();

    QLineEdit* m_field =
        searchField("packageSpec", tr("Search, or type a package, a folder or a git address"));
    Column* m_cards = named("choices", new Column);
    QList<Choice> m_choices; ///< All of them. Typing only filters these.
    Lookup m_lookup;
    TypingPause m_pause{[this] { m_lookup.start(typed(), m_flow.setup.request()); }};
};

} // namespace opwright::gui
