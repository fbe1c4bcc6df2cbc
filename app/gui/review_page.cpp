#include "review_page.h"

#include "core/wording/wording.h"

#include <QBoxLayout>
#include <QPushButton>

namespace opwright::gui {

ReviewPage::ReviewPage(Setup& setup)
    : Page(tr("Review"), tr("Nothing changes until you press Install.")), m_setup(setup)
{
    setButtonText(QWizard::NextButton, tr("&Install"));
    followChecks(setup);
    QVBoxLayout* layout = body();
    layout->addWidget(m_review);
    m_pin->setObjectName("pin");
    layout->addWidget(m_pin);
    connect(m_pin, &QCheckBox::clicked, this, [this](bool pins) {
        Request request = m_setup.request();
        request.pinning = pins ? Pinning::Always : Pinning::Never;
        m_setup.setRequest(request);
    });
    auto* copy = plainButton("copyCommand", tr("Copy as co&mmand"));
    addActions(setup, {Ops, Toolchain})->addWidget(copy);
    connect(copy, &QPushButton::clicked, this, [this, copy] {
        if (const Assessment* assessment = m_setup.assessment())
            copyAndSaySo(commandFor(*assessment), copy);
    });
    connect(&setup, &Setup::assessmentChanged, this, &ReviewPage::showPlan);
}

bool ReviewPage::isComplete() const
{
    return m_setup.assessment() && m_setup.assessment()->isReady();
}

void ReviewPage::showPlan()
{
    m_review->reset();
    m_pin->setVisible(m_setup.request().pinning != Pinning::WhereLocked ||
                      m_setup.problems().value(0).is(Cause::ProjectFileUnreadable));
    m_pin->setChecked(m_setup.request().pinning != Pinning::Never);
    m_review->addFindings(m_setup.problems());
    if (const Assessment* assessment = m_setup.assessment()) {
        m_review->addFindings(withoutNotes(assessment->findingsToShow()));
        const Plan plan = Engine::planFor(*assessment);
        m_pin->setVisible(plan.common().project.has_value());
        m_pin->setChecked(plan.pinsWheels() || plan.common().request.pinning == Pinning::Always);
        const auto review = reviewOf(plan);
        m_review->addHeading(tr("What will change"));
        m_review->addList(review.changes);
        m_review->addHeading(tr("What it will take"));
        m_review->addRows(review.estimates);
        m_review->addHeading(tr("Settings"));
        m_review->addRows(review.settings);
        if (!review.corrections.isEmpty())
            m_review->addHeading(tr("Corrections to the package's build"));
        m_review->addList(review.corrections);
    }
    Q_EMIT completeChanged();
}

} // namespace opwright::gui
