#include "progress_meter.h"
#include "core/model/time_left.h"

#include <cmath>
#include <limits>

namespace opwright {
namespace {

constexpr double unknown = std::numeric_limits<double>::infinity();
// A link or two say little about the pace.
constexpr double leastTimedCost = 5;

struct Timing {
    double start = unknown;
    double end = unknown;
};

/// Plays the schedule: each free slot takes the first step whose inputs are ready.
template <typename EndOf>
QHash<QString, Timing> replay(QList<Step> waiting, int jobs, EndOf endOf)
{
    QHash<QString, Timing> timings;
    for (const Step& step : waiting)
        timings[step.output] = {};
    QList<double> freeAt(std::min<qsizetype>(jobs, waiting.size()), 0);
    while (!waiting.isEmpty()) {
        double& slot = *std::ranges::min_element(freeAt);
        const auto startOf = [&](const Step& step) {
            double start = slot;
            for (const QString& input : step.inputs)
                start = std::max(start, timings.value(input, {0, 0}).end);
            return start;
        };
        const auto next = std::ranges::min_element(waiting, {}, startOf);
        const double start = startOf(*next);
        slot = endOf(*next, start);
        timings[next->output] = {start, slot};
        waiting.erase(next);
    }
    return timings;
}

} // namespace

ProgressMeter::ProgressMeter(QList<Step> steps, QStringList ops, int jobs, double earlierPace)
    : m_steps(std::move(steps)), m_ops(std::move(ops)), m_jobs(jobs), m_earlierPace(earlierPace)
{
}

void ProgressMeter::finish(const Step& step, double seconds)
{
    m_finishedAt[step.output] = seconds;
}

double ProgressMeter::pace() const
{
    const auto past = replay(m_steps, m_jobs, [&](const Step& step, double /*start*/) {
        return m_finishedAt.value(step.output, unknown);
    });
    double timedSeconds = 0;
    double timedCost = 0;
    for (const Step& step : m_steps) {
        if (const Timing timing = past[step.output];
            timing.start <= timing.end && timing.end != unknown) {
            timedSeconds += timing.end - timing.start;
            timedCost += step.cost;
        }
    }
    return timedCost >= leastTimedCost ? timedSeconds / timedCost : m_earlierPace;
}

CompileProgress ProgressMeter::at(double seconds) const
{
    const double secondsPerCost = pace();
    const auto whole = replay(m_steps, m_jobs, [&](const Step& step, double start) {
        return m_finishedAt.value(
            step.output, seconds + secondsRemaining(step.cost * secondsPerCost, seconds - start));
    });

    QMap<QString, std::pair<double, double>> doneAndTotal;
    QMap<QString, double> ends;
    for (const Step& step : m_steps) {
        const Timing timing = whole[step.output];
        const double running = (seconds - timing.start) / std::max(timing.end - timing.start, 1e-3);
        const double share =
            m_finishedAt.contains(step.output) ? 1 : std::clamp(running, 0.0, 0.99);
        for (const QString& op : step.ops + QStringList{QString()}) {
            doneAndTotal[op].first += share * step.cost;
            doneAndTotal[op].second += step.cost;
            ends[op] = std::max(ends.value(op), timing.end);
        }
    }
    const auto fractionOf = [&](const QString& op) {
        const auto [done, total] = doneAndTotal.value(op);
        return total > 0 ? done / total : 1;
    };
    const auto secondsLeftOf = [&](const QString& op) {
        const double left = std::max(0.0, ends.value(op) - seconds);
        return static_cast<int>(std::lround(left));
    };
    CompileProgress progress{fractionOf({}), secondsLeftOf({})};
    for (const QString& op : m_ops) {
        progress.ops << OpProgress{
            .op = op, .fraction = fractionOf(op), .secondsLeft = secondsLeftOf(op)};
    }
    return progress;
}

} // namespace opwright
