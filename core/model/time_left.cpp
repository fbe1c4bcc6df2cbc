#include "time_left.h"

namespace opwright {

double secondsRemaining(double expected, double elapsed)
{
    constexpr double shareWhenOverdue = 0.2;
    return std::max(expected - elapsed, shareWhenOverdue * elapsed);
}

void TimeLeft::note(const CompileProgress& progress, double now)
{
    if (progress.secondsLeft >= 0)
        m_compilingEnds = now + progress.secondsLeft;
}

void TimeLeft::advanceTo(double now)
{
    const int later = m_estimate.secondsCompiling + m_estimate.secondsAfter;
    if (!m_compilingEnds)
        m_left = secondsRemaining(m_estimate.seconds - later, now) + later;
    else
        m_left = secondsRemaining(m_estimate.secondsAfter, now - *m_compilingEnds);
    if (const double passed = now - std::exchange(m_now, now); passed > 0)
        m_fraction += (1 - m_fraction) * passed / (passed + m_left);
}

} // namespace opwright
