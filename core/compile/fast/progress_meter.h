#pragma once

#include "scheduler.h"

#include <QHash>

namespace opwright {

/// Turns the steps' estimated costs and their real finishing times into progress.
class ProgressMeter {
public:
    /// `steps` in starting order. `ops` without steps count as done. `earlierPace` holds until
    /// enough has been timed.
    ProgressMeter(QList<Step> steps, QStringList ops, int jobs, double earlierPace = 1);

    void finish(const Step& step, double seconds);
    /// The seconds that a unit of cost takes.
    double pace() const;
    CompileProgress at(double seconds) const;

private:
    QList<Step> m_steps;
    QStringList m_ops;
    int m_jobs;
    double m_earlierPace;
    QHash<QString, double> m_finishedAt;
};

} // namespace opwright
