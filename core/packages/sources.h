#pragma once

#include "core/job/job_context.h"

namespace opwright {

// All of these throw Failure.

/// The origin of the user's own folder or archive.
Origin originAt(const QString& path);
/// Reads the package's archive or folder to its end, and leaves it untouched. A `destination` gets
/// a private copy. Returns its release, if the recipe knows where that is written.
QString readSource(const Package& package, const QString& python, const QString& destination,
                   const Context& context);
/// Fetches the package's source distribution by way of the cache, from where the project takes it
/// and with a hash that the project has for it. Without a version, it is the newest that the
/// project allows.
Origin downloadSource(const Situation& situation, const Context& context,
                      const LineSink& sink = {});
/// Changes with the content of a folder's source files and build scripts. Its other Python files
/// count only if `withPython`, as an editable install needs no build for them.
QString contentStampOf(const QString& folder, bool withPython, const Host& host);

/// The path of the package's source, which is downloaded first if need be.
QString obtainSource(const Situation& situation, JobContext& context);

} // namespace opwright
