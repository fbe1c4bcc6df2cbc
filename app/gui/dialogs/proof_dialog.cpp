#include "proof_dialog.h"

#include "app/gui/widgets/status_row.h"

namespace opwright::gui {

ProofDialog::ProofDialog(const Engine& engine, const Interpreter& environment, QWidget* parent)
    : Dialog(tr("Test of %1").arg(environmentName(environment.path, environment.project)),
             px::smallDialog, parent),
      m_findings(named("proofDetails", new MendableFindings(engine)))
{
    body().add(besideIcon(m_mark, m_headline));
    body().add(m_proofs);
    body().add(m_findings);
    body().addStretch();
    addEnding(tr("Close"));
    m_work.start(
        [this, engine, python = environment.path](const Background::Task& task) {
            const JobResult result = engine.with(task.cancel).verify(python, std::nullopt);
            Situation situation; // Only a fix needs it.
            if (!result.allFindings().isEmpty())
                failureOf([&] {
                    situation = engine.with(task.cancel).assess({.python = python}).common();
                });
            task.deliver([=, this] { showResult(result, situation); });
        },
        [this](const Finding& finding) { showResult({.findings = {finding}}, {}); });
}

void ProofDialog::showResult(const JobResult& result, const Situation& situation)
{
    m_mark->setTone(result.status == Status::Done ? Tone::Good : Tone::Error);
    m_headline->say(headlineOf(result));
    m_proofs->refill([&] { m_proofs->add(proofsCard(result)); });
    m_findings->showFindings(result.allFindings(), situation);
}

} // namespace opwright::gui
