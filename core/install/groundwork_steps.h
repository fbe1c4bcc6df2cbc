#pragma once

#include "core/job/job_context.h"
#include "core/model/groundwork.h"
#include "transaction.h"

namespace opwright {

// The steps of a setup that come before Opwright builds anything. All throw Failure.

void fetchSubmodules(const Declaration& declaration, JobContext& context);

/// Makes an empty environment with the project's tool, or one with conda's packages, which stays
/// marked as half made.
void makeProjectEnvironment(const Groundwork& groundwork, JobContext& context);

/// Has conda install the packages that the environment lacks.
void installWithConda(const Groundwork& groundwork, JobContext& context);
/// Has pixi install all but the packages that Opwright builds.
void installWithPixi(const Groundwork& groundwork, JobContext& context);

/// Has uv or pip install exactly these releases. Without a transaction, they go straight into the
/// environment.
void installPlain(const QList<Dependency>& dependencies, const Groundwork& groundwork,
                  Transaction* transaction, JobContext& context);

} // namespace opwright
