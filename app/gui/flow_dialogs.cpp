#include "flow.h"

#include "core/base/text.h"
#include "dialogs/explain_dialog.h"
#include "dialogs/proof_dialog.h"
#include "dialogs/report_dialog.h"

#include <QFileDialog>

namespace opwright::gui {
namespace {

/// A fix that is one of Opwright's commands closes the dialog, and goes on in the wizard.
void openWithFixes(Flow& flow, Dialog* dialog, MendableFindings& findings)
{
    if (!flow.isWorking()) {
        findings.runsOwnCommandsWith([&flow, dialog](const OwnCommand& own) {
            dialog->close();
            flow.runOwnCommand(own);
        });
    }
    QObject::connect(&findings, &MendableFindings::mended, &flow, [&flow] {
        if (flow.setup.hasEnvironment())
            flow.setup.reassess();
    });
    dialog->open();
}

} // namespace

void Flow::explainLog(const QString& file)
{
    const Assessment* assessment = setup.lastAssessment();
    const bool exists = assessment && setup.request().newEnvironment.isEmpty() && !isWorking();
    auto* dialog = new ExplainDialog(
        engine, exists ? assessment->common().environment.python : QString(), m_window);
    openWithFixes(*this, dialog, dialog->findings());
    if (!file.isEmpty())
        dialog->useFile(file);
}

void Flow::testEnvironment(const Interpreter& environment)
{
    auto* dialog = new ProofDialog(engine, environment, m_window);
    openWithFixes(*this, dialog, dialog->findings());
}

void Flow::showReport()
{
    ReportSubject subject{.problems = setup.problems()};
    if (const Assessment* assessment = setup.assessment())
        subject.assessment = *assessment;
    // During a job its result is still empty, which keeps the report from running the ops.
    if (m_lastStep >= PageId::Build)
        subject.job = job.result();
    (new ReportDialog(
         engine, [subject](const Engine& /*engine*/) { return subject; }, m_window))
        ->open();
}

void Flow::showReportOn(const Interpreter& environment)
{
    const Request request{.python = environment.path, .project = environment.project};
    // With an engine of its own, as the other one remembers a single environment.
    (new ReportDialog(
         Engine(), [request](const Engine& own) { return own.reportSubjectFor(request, false); },
         m_window))
        ->open();
}

void Flow::showHistory(const QString& python)
{
    historyOf = python;
    goTo(PageId::History);
}

void Flow::offerEmptyingCache()
{
    if (!confirm(m_window, tr("Empty Opwright's cache?"),
                 new Label(tr("What it has compiled and downloaded will be made again when it is "
                              "needed. Your environments are not changed.")),
                 tr("Empty it")))
        return;
    informOfFailure(m_window, [this] {
        const QString freed = Text::tr("Freed %1.").arg(sizeText(engine.clearCache()));
        if (m_step == PageId::Check)
            setup.reassess();
        tell({freed, Tone::Good});
    });
}

void Flow::offerIdeChange(Ide ide, bool wanted)
{
    QString project = m_project;
    if (ide == Ide::Vscode && project.isEmpty()) {
        project = QFileDialog::getExistingDirectory(m_window, tr("The project's folder"));
        if (project.isEmpty())
            return;
    }
    const QString name = ide == Ide::Pycharm ? "PyCharm" : "VS Code";
    informOfFailure(m_window, [&] {
        const IdeChange change = engine.ideChangeFor(ide, wanted, project);
        if (change.files.isEmpty()) {
            tell({describe(change)});
        } else if (confirm(m_window,
                           (wanted ? tr("Add Opwright to %1?") : tr("Remove Opwright from %1?"))
                               .arg(name),
                           (new Label(describe(change)))->selectable(),
                           wanted ? tr("Add") : tr("Remove"))) {
            Engine::apply(change);
            tell({(wanted ? tr("%1 now has Opwright's entries.")
                          : tr("%1 no longer has Opwright's entries."))
                      .arg(name),
                  Tone::Good});
        }
    });
}

} // namespace opwright::gui
