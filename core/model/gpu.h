#pragma once

#include <QStringList>

namespace opwright {

constexpr QLatin1StringView architecturesVariableName("TORCH_CUDA_ARCH_LIST");

struct Gpu {
    QString name;
    QString capability;
    qint64 memory = 0; ///< In bytes; 0 if that is unknown.
};

// An architecture is written as in "8.0", "9.0+PTX", "9.0a" or "10.0f".

/// Code for 8.0 runs on 8.6, and PTX on anything newer. Code for 9.0a runs only on 9.0, and that
/// for 10.0f only on 10.x.
bool codeRunsOn(const QStringList& architectures, const Gpu& gpu, bool ptxAdded = false);
/// The chosen ones on whose GPUs none of the built code runs.
QStringList notCoveredBy(const QStringList& built, const QStringList& chosen);
/// What has nvcc compile for it.
QStringList gencodeFlags(const QString& architecture);

} // namespace opwright
