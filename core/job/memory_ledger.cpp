#include "memory_ledger.h"

#include <atomic>

namespace opwright {
namespace {

// What compilers can take between two looks at the memory.
constexpr qint64 leastReserve = 256LL << 20;
constexpr qint64 reservePerBooking = 64LL << 20;

/// A look can miss the top, and the next file can be a little larger.
qint64 withMargin(qint64 peak)
{
    return peak + peak / 5 + reservePerBooking;
}

} // namespace

std::optional<int> MemoryLedger::book(const RunDemand& demand)
{
    const QMutexLocker lock(&m_mutex);
    const int together = static_cast<int>(m_bookings.size()) + 1;
    if (m_bookings.isEmpty()) {
        m_freeWhenIdle = m_free;
    } else {
        const auto objects = [&](const Booking& other) {
            return other.mustStop || together > other.demand.mostTogether;
        };
        if (together > std::min(demand.mostTogether, m_most.value_or(together)) ||
            std::ranges::any_of(m_bookings, objects) ||
            (demand.memory > 0 && m_free - growthToCome() < std::max(demand.memory, reserve())))
            return std::nullopt;
    }
    static std::atomic_int lastNumber = 0;
    const int number = ++lastNumber;
    m_bookings[number] = {demand};
    for (Booking& each : m_bookings)
        each.together = std::max(each.together, together);
    return number;
}

Booking MemoryLedger::release(int number)
{
    const QMutexLocker lock(&m_mutex);
    const Booking ended = m_bookings.take(number);
    m_free += ended.used;
    return ended;
}

Booking MemoryLedger::booking(int number) const
{
    const QMutexLocker lock(&m_mutex);
    return m_bookings.value(number);
}

int MemoryLedger::count() const
{
    const QMutexLocker lock(&m_mutex);
    return static_cast<int>(m_bookings.size());
}

qint64 MemoryLedger::reserve() const
{
    return leastReserve + m_bookings.size() * reservePerBooking;
}

qint64 MemoryLedger::growthToCome() const
{
    qint64 growth = 0;
    qint64 invisible = 0;
    qint64 unexplained = m_freeWhenIdle - m_free;
    for (const Booking& each : m_bookings) {
        unexplained -= each.used;
        // nvcc's parts run in turn, so a compile that has shrunk can grow again.
        const qint64 likely =
            each.peak > each.demand.memory ? withMargin(each.peak) : each.demand.memory;
        (each.demand.isVisible ? growth : invisible) += likely - each.used;
    }
    return growth + std::clamp<qint64>(invisible - unexplained, 0, invisible);
}

void MemoryLedger::observe(const MemoryLook& look)
{
    const QMutexLocker lock(&m_mutex);
    m_free = look.free;
    qint64 soonFree = m_free;
    for (const auto& [number, each] : m_bookings.asKeyValueRange()) {
        each.used = look.used.value(number);
        each.peak = std::max(each.peak, each.used);
        soonFree += each.mustStop ? each.used : 0;
    }
    const QList<int> numbers = m_bookings.keys();
    for (qsizetype index = numbers.size() - 1; index > 0 && soonFree < reserve(); --index) {
        Booking& latest = m_bookings[numbers[index]];
        if (latest.mustStop || latest.demand.memory == 0)
            continue;
        latest.mustStop = true;
        soonFree += latest.demand.isVisible ? latest.used : latest.demand.memory;
    }
}

RunDemand MemoryLedger::afterStop(const Booking& stopped) const
{
    const QMutexLocker lock(&m_mutex);
    RunDemand demand = stopped.demand;
    // More than stopping it has freed, so that it does not start again at once.
    demand.memory = std::max(demand.memory, withMargin(stopped.peak) + reserve());
    return demand;
}

RunDemand MemoryLedger::afterKill(const Booking& killed)
{
    const QMutexLocker lock(&m_mutex);
    if (killed.together > 1) {
        m_most = std::min(m_most.value_or(killed.together), killed.together * 2 / 3);
        m_successes = 0;
    }
    RunDemand demand = killed.demand;
    demand.mostTogether = std::max(1, killed.together / 2);
    if (demand.memory > 0)
        demand.memory = std::max(demand.memory, withMargin(killed.peak));
    return demand;
}

void MemoryLedger::noteSuccess()
{
    const QMutexLocker lock(&m_mutex);
    if (m_most && ++m_successes > *m_most) {
        ++*m_most;
        m_successes = 0;
    }
}

qint64 PeakForecast::peakOfNext(qint64 announced) const
{
    // The longest files go first, and they tend to be the largest.
    return m_latest.size() < kept ? std::max(announced, m_largest)
                                  : withMargin(std::ranges::max(m_latest));
}

} // namespace opwright
