#pragma once

#include "core/install/transaction.h"
#include "plan.h"

namespace opwright {

using NamedValues = QList<std::pair<QString, QString>>;

/// A plan in words, for the user to consent to.
struct Review {
    QStringList changes; ///< All that happens outside Opwright's own folders.
    NamedValues settings;
    QStringList corrections;
    NamedValues estimates;
};

Review reviewOf(const Plan& plan);
QStringList changesOf(const Rollback& rollback);
/// The part of its settings that names the source and the tools.
NamedValues toolsOf(const Plan& plan);

} // namespace opwright
