#include "check_page.h"

#include "app/gui/dialogs/options_dialog.h"
#include "app/gui/widgets/fitted_area.h"
#include "app/gui/widgets/progress_row.h"
#include "core/wording/answer_words.h"

namespace opwright::gui {

CheckPage::CheckPage(Flow& flow)
    : Page(flow), m_checks(new CheckList(flow)), m_ops(new OpTable(flow)),
      m_changes(new ChangesView(flow)),
      m_again(link("checkAgain", tr("Check again"), [&flow] { flow.setup.reassess(); })),
      m_test(
          link("testToolchain", tr("Try a small build"), [&flow] { flow.setup.testToolchain(); }))
{
    auto* left = new Column({m_checks, new Row({m_again, m_test, nullptr}), nullptr}, px::snug);
    // The two halves keep their widths, whatever their texts are.
    for (QWidget* half : QWidgetList{left, m_ops})
        half->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    body().add(new FittedArea((new Row({}, px::padding))->add(left, 10)->add(m_ops, 9)), 1);
    // What the main button agrees to stays in sight, however long the rows above it are.
    auto* consent = body().add(new FittedArea(new Column({m_changes})));
    const auto makeRoom = [consent](bool showsDetails) {
        consent->claim(showsDetails ? 0.5 : 0.33);
    };
    connect(m_changes, &ChangesView::unfolded, this, makeRoom);
    makeRoom(false);
    static_cast<QBoxLayout*>(body().layout())->addStretch();
    addBackButton(PageId::Packages);
    m_options = addTool("options", tr("&Options…"), [this] { showOptions({}); });
    m_report = addTool("showReport", tr("&Report…"), [&flow] { flow.showReport(); });
    addEndButton("main", Button::Look::Accent, [this] { act(); });
    connect(m_checks, &CheckList::changeWanted, this, &CheckPage::showOptions);
    connect(&flow.setup, &Setup::stepChanged, this, &CheckPage::refresh);
    constexpr int graceMs = 300;
    m_grace.setSingleShot(true);
    m_grace.setInterval(graceMs);
    m_grace.callOnTimeout(this, &CheckPage::refresh);
}

void CheckPage::showOptions(std::optional<Subject> subject)
{
    (new OptionsDialog(m_flow.setup, m_flow.discovery.machine().value_or(Machine()), subject,
                       window()))
        ->open();
}

void CheckPage::refresh()
{
    const Setup& setup = m_flow.setup;
    const Assessment* assessment = setup.assessment();
    // Most choices are judged in a moment, for which the page should not go blank.
    if (std::exchange(m_showsVerdict, assessment != nullptr) && setup.isBusy())
        m_grace.start();
    if (setup.isBusy() && m_grace.isActive()) {
        offer(Act::None, mainButton()->text(), tr("Checking…"));
        return;
    }
    m_grace.stop();
    m_plan = setup.plan();
    // Without a Python, its torch and some ops, nothing says what would be built.
    const auto hasNoOps = [](const PackagePlan& each) { return each.ops.isEmpty(); };
    if (m_plan && !assessment->isReady() &&
        (hasError(assessment->ofEnvironment()) || hasError(assessment->ofGroundwork()) ||
         std::ranges::any_of(m_plan->packages, hasNoOps)))
        m_plan.reset();
    m_checks->refresh();
    m_ops->refresh();
    m_changes->refresh(m_plan);
    const bool isIdle = !setup.isBusy() && !m_flow.isWorking();
    m_options->setEnabled(!m_flow.isWorking() && setup.hasPackages());
    m_report->setEnabled(isIdle);
    m_again->setVisible(isIdle);
    m_test->setVisible(isIdle && assessment && !assessment->packages.isEmpty() &&
                       !hasError(assessment->findings()) && assessment->common().builds() &&
                       !assessment->common().createsEnvironment());
    if (m_flow.fixer.isRunning()) {
        setHeading(tr("Fixing…"), tr("Each row turns green once its fix has worked."));
        offer(Act::None, installText(), tr("A fix is being applied"));
    } else if (setup.isBusy()) {
        setHeading(tr("Checking…"),
                   tr("Opwright tries the real tools, so that \"ready\" is true."));
        offer(Act::None, installText(),
              (setup.step().isEmpty() ? tr("Checking") : textOf(setup.step())) + "…");
    } else if (!assessment) {
        setHeading(tr("It could not be checked"),
                   tr("Change the packages or the options, or mend the cause and check again."));
        offer(Act::None, installText(), tr("The check has to pass first"));
    } else {
        showVerdict(*assessment);
    }
}

QString CheckPage::installText() const
{
    return m_flow.setup.request().goal == Goal::Build ? tr("&Make the wheel") : tr("&Install");
}

QString CheckPage::costText(const QList<Offer>& fixes) const
{
    qint64 bytes = 0;
    for (const Offer& offer : fixes)
        bytes += offer.fix.downloadBytes;
    if (m_plan && !m_plan->packages.isEmpty())
        bytes += m_plan->packages.first().compilerDownload();
    const int seconds = m_plan ? m_plan->estimate.seconds : 0;
    if (seconds == 0)
        return bytes > 0 ? tr("%1 to download").arg(roughSize(bytes)) : QString();
    const bool getsMore =
        m_plan->groundwork ? m_plan->groundwork->hasWork() : m_plan->common().createsEnvironment();
    return getsMore ? tr("About %1, and the downloads").arg(roughTime(seconds))
           : bytes > 0
               ? tr("About %1, and %2 to download").arg(roughTime(seconds), roughSize(bytes))
               : tr("About %1").arg(roughTime(seconds));
}

void CheckPage::showVerdict(const Assessment& assessment)
{
    const Findings errors = errorsAmong(eachOnce(assessment.findingsOfSelection()));
    const QString untouched = m_flow.fixer.applied().isEmpty()
                                  ? tr("Nothing has been changed yet.")
                                  : tr("Only the fixes have been applied so far.");
    if (m_plan && assessment.isReady() && m_plan->packages.isEmpty() &&
        !m_plan->changesEnvironment()) {
        setHeading(tr("All is in place"), tr("The environment has all that the project needs."));
        offer(Act::Finish, tr("&Done"), {});
    } else if (assessment.isReady()) {
        setHeading(tr("Everything is ready"), untouched);
        offer(Act::Install, installText(), costText({}));
    } else if (errors.isEmpty()) {
        setHeading(tr("No op is chosen"), tr("Tick the ops to build in the table."));
        offer(Act::None, installText(), tr("Tick at least one op"));
    } else {
        const QList<Offer> fixes = m_flow.setup.fixesForAll();
        const bool fixesAll = std::ranges::all_of(errors, [&](const Finding& error) {
            return std::ranges::any_of(Engine::recommendedFixes({error}),
                                       [&](const Offer& each) { return fixes.contains(each); });
        });
        const bool isOne = errors.size() == 1;
        const QString outlook = !fixesAll ? tr("Each red row says what to do.")
                                : isOne   ? tr("Opwright can fix it without an administrator.")
                                          : tr("Opwright can fix them without an administrator.");
        setHeading(obstaclesText(errors.size()), outlook + ' ' + untouched);
        const QStringList blocked = concatenated(assessment.packages, [](const auto& each) {
            return each.situation.package.choosesOps() && !hasError(each.findings)
                       ? each.blockedOps()
                       : QStringList();
        });
        if (fixes.isEmpty())
            offer(Act::None, installText(),
                  blocked.isEmpty() ? tr("The red rows have to be mended first")
                                    : tr("Fix or untick %1").arg(blocked.mid(0, 3).join(", ")));
        else if (fixesAll && m_plan)
            offer(Act::FixAndInstall,
                  m_plan->common().installs() ? tr("&Fix and install") : tr("&Fix and build"),
                  costText(fixes));
        else
            offer(Act::Fix,
                  fixes.size() == 1 ? tr("&Fix it") : tr("&Fix %1 problems").arg(fixes.size()),
                  costText(fixes));
    }
}

void CheckPage::offer(Act act, const QString& text, const QString& note)
{
    m_act = act;
    // A button that is disabled passes the focus on, and Enter would then press another.
    if (act == Act::None && mainButton()->hasFocus())
        setFocus();
    mainButton()->setText(text);
    mainButton()->setEnabled(act != Act::None);
    setNote(note);
}

void CheckPage::act()
{
    if (m_act == Act::Install)
        m_flow.install();
    else if (m_act == Act::Finish)
        m_flow.goTo(PageId::Environment);
    else
        m_flow.applyFixes(m_flow.setup.fixesForAll(), m_act == Act::FixAndInstall
                                                          ? std::optional(m_plan.value().changes)
                                                          : std::nullopt);
}

} // namespace opwright::gui
