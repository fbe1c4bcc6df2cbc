#pragma once

#include "core/model/time_left.h"
#include "log_view.h"
#include "page.h"
#include "table.h"
#include "text_panel.h"

#include <QElapsedTimer>
#include <QProgressBar>

namespace opwright::gui {

class BuildPage : public Page {
    Q_OBJECT

public:
    explicit BuildPage(Setup& setup);
    void initializePage() override;
    bool isComplete() const override;

private:
    void resetForJob();
    void listOps(const QStringList& ops);
    void showProgress(const CompileProgress& progress);
    void showTimeLeft();
    double elapsedSeconds() const { return static_cast<double>(m_clock.elapsed()) / 1000; }
    void showOpState(const OpResult& result);

    Setup& m_setup;
    QLabel* m_stage = plainLabel("stage");
    QLabel* m_timeLeft = plainLabel("timeLeft");
    QProgressBar* m_progress = new QProgressBar;
    Table* m_table = new Table("opProgress", tr("Each op's progress"),
                               {tr("Op"), tr("Progress"), tr("Time left")});
    TextPanel* m_findings = new TextPanel("liveFindings", tr("Problems"));
    LogView* m_log = new LogView(m_setup.log());
    QStringList m_compiling;
    Findings m_found;
    TimeLeft m_estimate;
    QElapsedTimer m_clock;
    QTimer m_ticks;
};

} // namespace opwright::gui
