#include "packages_page.h"

#include "app/gui/state/selection.h"
#include "app/gui/widgets/choice_card.h"

#include <QDir>

namespace opwright::gui {

PackagesPage::PackagesPage(Flow& flow) : Page(flow), m_lookup(flow.engine)
{
    setHeading(tr("What do you need?"),
               tr("Choose as many as you like. They are installed together, and undone together."));
    body().add(withBrowseButton(m_field, PathKind::Folder));
    body().add(m_cards);
    body().addStretch();
    addBackButton(PageId::Environment);
    addEndButton("main", Button::Look::Accent, [this] {
        takeField();
        m_flow.goTo(PageId::Check);
    })->setText(tr("&Check"));

    connect(&m_lookup, &Lookup::changed, this, &PackagesPage::showCards);
    connect(m_field, &QLineEdit::textChanged, this, [this] {
        matching().isEmpty() ? m_pause.start() : m_pause.stop();
        m_lookup.start({}, {});
    });
    connect(m_field, &QLineEdit::returnPressed, this, &PackagesPage::takeField);
}

QList<Choice> PackagesPage::matching() const
{
    // A path means itself, and not each card that lies below it.
    const Wanted wanted = wantedFor(typed());
    const bool isPath = wanted.spec != typed() || QDir::isAbsolutePath(typed());
    return filtered(m_choices, [&](const Choice& each) {
        return isPath ? each.key == wanted.spec + wanted.wheel : each.matches(typed());
    });
}

std::optional<Choice> PackagesPage::meant() const
{
    if (typed().isEmpty() || !m_lookup.problems().isEmpty())
        return std::nullopt;
    const QList<Choice> cards = matching();
    if (const Choice* exact = firstWhere(cards, [&](const Choice& each) {
            return cards.size() == 1 || each.key == normalisedName(typed());
        }))
        return *exact;
    if (!cards.isEmpty())
        return std::nullopt;
    const Wanted wanted = wantedFor(typed());
    Choice choice = m_lookup.found().value_or(
        Catalogue::choiceFor(wanted.config.isEmpty() ? wanted : Wanted{wanted.config}, nullptr));
    if (!m_lookup.found())
        choice.chip = tr("Looking it up…");
    choice.toggle = m_flow.catalogue.adding(wanted);
    return choice;
}

void PackagesPage::takeField()
{
    const std::optional<Choice> choice = meant();
    if (choice && choice->isChecked)
        m_field->clear();
    else if (choice && choice->toggle)
        toggle(*choice);
}

void PackagesPage::toggle(const Choice& choice)
{
    const bool opensTable = choice.key == singleOpsKey && !choice.isChecked;
    if (choice.toggle && (!opensTable || chosenOps(m_flow.setup.request(), keyOf({})).isEmpty()))
        m_flow.setup.change(choice.toggle);
    m_field->clear();
    if (opensTable) {
        m_flow.showsAllOps = true;
        m_flow.goTo(PageId::Check);
    }
}

void PackagesPage::addSection(const QString& title, QList<Choice> choices)
{
    if (choices.isEmpty())
        return;
    QWidgetList links;
    // Until it stands for some ops, it only leads to the table.
    if (const Choice last = choices.last();
        last.key == singleOpsKey && !last.isChecked && typed().isEmpty()) {
        links << link("singleOps", last.title, [this, last] { toggle(last); });
        choices.removeLast();
    }
    m_cards->add(sectionHead(title, links));
    m_cards->add(gridOf(mapped(choices, [this](const Choice& choice) -> QWidget* {
        auto* card = new ChoiceCard(choice.title, choice.detail, choice.chip, toneOf(choice.mark));
        card->setChecked(choice.isChecked);
        card->setEnabled(bool(choice.toggle));
        connect(card, &ChoiceCard::clicked, this, [this, choice] { toggle(choice); });
        return named("choice " + choice.key, card);
    })));
}

void PackagesPage::addLookup()
{
    if (const std::optional<Choice> choice = meant())
        addSection(tr("What you typed"), {*choice});
    else
        m_cards->add(findingsCard(m_lookup.problems(), {}));
}

void PackagesPage::refresh()
{
    m_choices = m_flow.catalogue.choices();
    showCards();
}

void PackagesPage::showCards()
{
    using Section = Choice::Section;
    const QList<Choice> choices = matching();
    const auto of = [&](Section section) {
        return filtered(choices, [&](const Choice& each) { return each.section == section; });
    };
    const Setup& setup = m_flow.setup;
    m_cards->refill([&] {
        if (choices.isEmpty())
            addLookup();
        if (typed().isEmpty() && !setup.problems().isEmpty())
            m_cards->add(findingsCard(setup.problems(), m_flow.findingActions()));
        addSection(tr("Your own choices"), of(Section::Typed));
        addSection(tr("Found in your project"), of(Section::Project));
        if (typed().isEmpty() && !withoutNotes(setup.aboutProject()).isEmpty())
            m_cards->add(findingsCard(withoutNotes(setup.aboutProject()), {}));
        if (const QString lock = m_flow.catalogue.lockInTheWay(); !lock.isEmpty())
            m_cards->add(
                new Label(tr("%1 decides what the project gets. To install another package, "
                             "add it to the project, or untick the project.")
                              .arg(lock),
                          Type::Quiet));
        addSection(Engine::usualPackage().title(), of(Section::Presets));
        addSection(tr("Other packages"), of(Section::Others));
    });
    showEnding(choices);
}

void PackagesPage::showEnding(const QList<Choice>& choices)
{
    const Request& request = m_flow.setup.request();
    const std::optional<Choice> adding = meant();
    const bool adds = adding && !adding->isChecked && adding->toggle;
    const bool isStuck = choices.isEmpty() && !adds;
    const qsizetype count = request.packages.size();
    mainButton()->setEnabled(!isStuck && (adds || m_flow.setup.hasPackages()));
    setNote(isStuck         ? tr("Correct or empty the field first")
            : adds          ? tr("With %1").arg(adding->title)
            : request.setup ? tr("The whole project")
            : count == 0    ? tr("Tick at least one")
            : count == 1    ? tr("1 package")
                            : tr("%1 packages").arg(count));
}

} // namespace opwright::gui
