#pragma once

#include "page.h"

namespace opwright::gui {

/// The jobs that have ended, each with its result, its log and a way to undo it.
class HistoryPage : public Page {
    Q_OBJECT

public:
    explicit HistoryPage(Flow& flow);

private:
    void load();
    void refresh() override;
    QWidget* rowFor(const JobRecord& record);

    static constexpr int jobsAtOnce = 30;

    std::optional<QList<JobRecord>> m_records;
    qsizetype m_shown = jobsAtOnce;
    Column* m_list = named("jobs", new Column);
    Background m_reading;
};

} // namespace opwright::gui
