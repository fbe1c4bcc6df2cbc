#pragma once

#include <atomic>
#include <exception>

namespace opwright {

struct Cancelled : std::exception {};

/// Set from any thread or a signal handler; the working thread then throws Cancelled.
class CancelToken {
public:
    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled; }
    void throwIfCancelled() const
    {
        if (m_cancelled)
            throw Cancelled();
    }

    /// For steps that would leave a mess if they stopped half way.
    static const CancelToken& never()
    {
        static const CancelToken token;
        return token;
    }

private:
    std::atomic_bool m_cancelled = false;
};

} // namespace opwright
