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

void TimeLeft::noteDownload(qint64 bytes, qint64 total, double now)
{
    const auto [began, bytesThen] = m_downloadBegan.value_or(std::pair(now, bytes));
    m_downloadBegan = bytes < total ? std::optional(std::pair(began, bytesThen)) : std::nullopt;
    const double share = static_cast<double>(total - bytes) /
                         static_cast<double>(std::max<qint64>(1, bytes - bytesThen));
    m_downloadEnds = bytes > bytesThen ? now + (now - began) * share : now;
}

void TimeLeft::advanceTo(double now)
{
    const int later = m_estimate.secondsCompiling + m_estimate.secondsAfter;
    if (!m_compilingEnds)
        m_left = std::max(secondsRemaining(m_estimate.seconds - later, now), m_downloadEnds - now) +
                 later;
    else
        m_left = secondsRemaining(m_estimate.secondsAfter, now - *m_compilingEnds);
    if (const double passed = now - std::exchange(m_now, now); passed > 0)
        m_fraction += (1 - m_fraction) * passed / (passed + m_left);
}

} // namespace opwright
