#pragma once

#include <QString>
#include <array>
#include <optional>

namespace opwright {

/// What ops are built for. Another tool's build can be for one that Opwright does not support.
enum class Accelerator { Cuda, Cpu, Other };

inline QString nameOf(Accelerator accelerator)
{
    return std::array{"cuda", "cpu", "other"}[static_cast<size_t>(accelerator)];
}

/// Nothing for an empty name.
inline std::optional<Accelerator> acceleratorNamed(const QString& name)
{
    for (const Accelerator each : {Accelerator::Cuda, Accelerator::Cpu}) {
        if (name == nameOf(each))
            return each;
    }
    return name.isEmpty() ? std::nullopt : std::optional(Accelerator::Other);
}

} // namespace opwright
