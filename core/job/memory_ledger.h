#pragma once

#include <QMap>
#include <QMutex>

#include <limits>
#include <optional>

namespace opwright {

/// What a program asks of the machine that runs it.
struct RunDemand {
    qint64 memory = 0; ///< Its likely peak. With 0 it neither waits nor is stopped for memory.
    int mostTogether = std::numeric_limits<int>::max(); ///< It counts itself.
    bool isVisible = true; ///< Not where a launcher's server does the work.
};

/// A machine's memory at one moment, in bytes.
struct MemoryLook {
    qint64 free = 0;
    QMap<int, qint64> used; ///< By booking.
};

struct Booking {
    RunDemand demand;
    qint64 used = 0;
    qint64 peak = 0;
    int together = 1; ///< The most that have run at once during its time.
    bool mustStop = false;
};

/// Decides how many programs one machine runs, by the memory that is free and the memory that
/// those which are running will still take. Threads may share it.
class MemoryLedger {
public:
    /// The booking's number, if there is room now. There always is on an idle machine.
    std::optional<int> book(const RunDemand& demand);
    Booking release(int number);
    Booking booking(int number) const;
    int count() const;

    /// Where memory has nearly run out, the latest bookings must stop. The earliest never does.
    void observe(const MemoryLook& look);
    /// What a program that had to stop asks for next time.
    RunDemand afterStop(const Booking& stopped) const;
    /// The same for one that was killed. A kill shows a limit that the looks do not, so the machine
    /// also takes fewer programs, until enough of them have succeeded.
    RunDemand afterKill(const Booking& killed);
    void noteSuccess();

private:
    qint64 reserve() const;
    qint64 growthToCome() const;

    mutable QMutex m_mutex;
    QMap<int, Booking> m_bookings;
    qint64 m_free = 0;
    qint64 m_freeWhenIdle = 0;
    std::optional<int> m_most;
    int m_successes = 0; ///< Since `m_most` has changed.
};

/// Foresees the peak of a compile from those of the same kind that have come before it.
class PeakForecast {
public:
    void noteRunning(qint64 peak) { m_largest = std::max(m_largest, peak); }
    void noteFinished(qint64 peak)
    {
        m_latest = m_latest.last(std::min(m_latest.size(), kept - 1)) << peak;
    }
    /// `announced` holds until several have finished, unless a running one has outgrown it.
    qint64 peakOfNext(qint64 announced) const;

private:
    static constexpr qsizetype kept = 4;

    qint64 m_largest = 0;
    QList<qint64> m_latest;
};

} // namespace opwright
