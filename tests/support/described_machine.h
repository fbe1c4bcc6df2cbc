#pragma once

#include "core/model/fix.h"
#include "core/model/plan.h"

namespace opwright::test {

// Descriptions stand in for the GPUs, drivers and toolkits that a test machine does not have.

CudaToolkit describedToolkit(const QString& version, int newestGcc, const QString& architectures);
Compiler describedGcc(int major);
/// An A100 workstation with CUDA 12.4, gcc 12 and torch 2.6, on which everything is in order.
Situation healthyWorkstation();
/// `torch` is as in "2.1.2+12.1". The others list versions. It has no portable compiler.
Situation windowsWorkstation(const QString& torch, const QString& toolkits,
                             const QString& toolsets);
PackageAssessment judged(Situation situation, const LibraryGaps& gaps = {});
Plan planned(const Situation& situation);
bool isReady(const PackageAssessment& assessment);
Toolchain toolchainFor(const Situation& situation);
InstalledPackage& installDeepSpeed(Situation& situation, const BuildFacts& facts);
/// A rebuild of what that plan has saved.
void repeat(const Plan& plan, Situation& situation);
/// The situation that the engine would judge once that fix is applied.
Situation fixedBy(const Offer& offer, const PackageAssessment& assessment);
OpVerdict verdictOf(const PackageAssessment& assessment, const QString& op);

} // namespace opwright::test
