#pragma once

#include "phrase.h"

#include <QMap>

namespace opwright {

/// What is known about a finding and the machine that it is on; resources/facts.json says what each
/// means. An empty value is the same as none.
class Facts {
public:
    bool has(Fact name) const { return m_values.contains(name); }
    Phrase operator[](Fact name) const { return m_values.value(name); }
    QString text(Fact name) const { return m_values.value(name).literal(); }
    void remove(Fact name) { m_values.remove(name); }
    void set(Fact name, const Phrase& value)
    {
        if (!value.isEmpty())
            m_values.insert(name, value);
    }
    /// Where both have a fact, that of `more` holds.
    Facts& operator+=(const Facts& more)
    {
        m_values.insert(more.m_values);
        return *this;
    }

private:
    QMap<Fact, Phrase> m_values;
};

inline Facts operator+(Facts facts, const Facts& more)
{
    return facts += more;
}

/// Facts whose names the compiler knows. They are written `fact::path(file) + fact::line(3)`.
template <Fact... names>
struct Known : Facts {
    Known() = default;
    explicit Known(const Phrase& value) { (set(names, value), ...); }
};

template <Fact... some, Fact... others>
Known<some..., others...> operator+(const Known<some...>& facts, const Known<others...>& more)
{
    Known<some..., others...> all;
    (all += facts) += more;
    return all;
}

} // namespace opwright
