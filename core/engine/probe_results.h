#pragma once

#include <QMap>
#include <QMutex>

#include <any>

namespace opwright {

/// What starting programs has shown about one environment, by the inputs that led to it. Threads
/// can share it.
class ProbeResults {
public:
    template <typename Find>
    auto recall(const QStringList& inputs, Find find)
    {
        using Value = decltype(find());
        QMutexLocker lock(&m_mutex);
        if (m_values.contains(inputs))
            return std::any_cast<Value>(m_values[inputs]);
        const int age = m_age;
        lock.unlock();
        Value value = find();
        lock.relock();
        // The value may have been found before whatever made the engine forget.
        if (age == m_age)
            m_values[inputs] = value;
        return value;
    }

    void forget()
    {
        const QMutexLocker lock(&m_mutex);
        m_values.clear();
        ++m_age;
    }

private:
    QMutex m_mutex;
    QMap<QStringList, std::any> m_values;
    int m_age = 0;
};

} // namespace opwright
