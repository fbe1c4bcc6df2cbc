#include "variables.h"

#include "core/platform/platform.h"

namespace opwright {
namespace {

QString keyOfVariable(const QString& name)
{
    return platform::isWindows() ? name.toUpper() : name;
}

} // namespace

Variables Variables::inherited()
{
    const auto own = QProcessEnvironment::systemEnvironment();
    Variables variables;
    for (const QString& name : own.keys())
        variables.insert(name, own.value(name));
    return variables;
}

bool Variables::contains(const QString& name) const
{
    return m_byKey.contains(keyOfVariable(name));
}

QString Variables::value(const QString& name, const QString& fallback) const
{
    return m_byKey.value(keyOfVariable(name), {name, fallback}).value;
}

QStringList Variables::keys() const
{
    QStringList names;
    for (const Variable& variable : m_byKey)
        names << variable.name;
    return names;
}

void Variables::insert(const QString& name, const QString& value)
{
    m_byKey.insert(keyOfVariable(name), {name, value});
}

void Variables::remove(const QString& name)
{
    m_byKey.remove(keyOfVariable(name));
}

QProcessEnvironment Variables::toProcessEnvironment() const
{
    // Only the differences are applied, so that an inherited value that is no UTF-8 stays as it is.
    auto environment = QProcessEnvironment::systemEnvironment();
    for (const QString& name : environment.keys()) {
        if (!contains(name))
            environment.remove(name);
    }
    for (const auto& [name, value] : m_byKey) {
        if (!environment.contains(name) || environment.value(name) != value)
            environment.insert(name, value);
    }
    return environment;
}

} // namespace opwright
