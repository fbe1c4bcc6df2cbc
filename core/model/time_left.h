#pragma once

#include "results.h"

namespace opwright {

/// The time left for work that has taken `elapsed` so far. Overdue work is given a part of that
/// again, so that progress never stands still.
double secondsRemaining(double expected, double elapsed);

/// How far a whole job is, from its estimate and what its compilers report. Times are seconds since
/// its start.
class TimeLeft {
public:
    explicit TimeLeft(const Estimate& estimate = {}) : m_estimate(estimate) {}

    void note(const CompileProgress& progress, double now);
    /// An estimate leaves downloads out, so their time comes from their pace.
    void noteDownload(qint64 bytes, qint64 total, double now);
    void advanceTo(double now);
    double seconds() const { return m_left; }
    /// The fraction never goes back, even where the time left grows.
    double fraction() const { return m_fraction; }

private:
    Estimate m_estimate;
    std::optional<double> m_compilingEnds;
    /// The time and the bytes at the first report of the download that is under way.
    std::optional<std::pair<double, qint64>> m_downloadBegan;
    double m_downloadEnds = 0;
    double m_now = 0;
    double m_left = m_estimate.seconds;
    double m_fraction = 0;
};

} // namespace opwright
