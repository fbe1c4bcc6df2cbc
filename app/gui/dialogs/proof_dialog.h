#pragma once

#include "app/gui/widgets/mendable_findings.h"
#include "dialog.h"

namespace opwright::gui {

/// Runs all that an environment has compiled against torch, and shows what came of it.
class ProofDialog : public Dialog {
    Q_OBJECT

public:
    ProofDialog(const Engine& engine, const Interpreter& environment, QWidget* parent);

    MendableFindings& findings() const { return *m_findings; }

private:
    void showResult(const JobResult& result, const Situation& situation);

    MarkIcon* m_mark = new MarkIcon(Tone::Busy);
    Label* m_headline = named("proofHeadline", new Label(tr("Running the installed ops…")));
    Column* m_proofs = new Column;
    MendableFindings* m_findings;
    Background m_work;
};

} // namespace opwright::gui
