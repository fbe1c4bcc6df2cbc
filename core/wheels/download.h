#pragma once

#include "core/job/job_context.h"

namespace opwright {

/// Where the wheel is on this machine, or will be once it is downloaded.
QString placeOnDisk(const PublishedWheel& wheel, const Host& host);
/// Brings the chosen wheel there, and goes on from what an earlier try has left. Returns why that
/// failed. Throws only what no other wheel would help, such as a full disk.
std::optional<Finding> downloadWheel(const Situation& situation, JobContext& context);

} // namespace opwright
