#pragma once

#include <QStringList>
#include <functional>

namespace opwright {

/// Packages that one build gets in its work folder, so that the environment stays as it is.
struct Loan {
    QStringList packageFolders;
    QStringList programFolders;
};

/// Puts what the environment lacks of these requirements into the folder.
using Lender = std::function<Loan(const QStringList& lines, const QString& folder)>;

} // namespace opwright
