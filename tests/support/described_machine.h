#pragma once

#include "core/model/assessment.h"

namespace opwright::test {

// Descriptions stand in for the GPUs, drivers and toolkits that a test machine does not have.

CudaToolkit describedToolkit(const QString& version, int newestGcc, const QString& architectures);
Compiler describedGcc(int major);
/// An A100 workstation with CUDA 12.4, gcc 12 and torch 2.6, on which everything is in order.
Situation healthyWorkstation();
/// `torch` is as in "2.1.2+12.1". The others list versions. It has no portable compiler.
Situation windowsWorkstation(const QString& torch, const QString& toolkits,
                             const QString& toolsets);
Assessment judged(const Situation& situation, const LibraryGaps& gaps = {});
OpVerdict verdictOf(const Assessment& assessment, const QString& op);

} // namespace opwright::test
