#pragma once

#include "core/base/host.h"

#include <QHash>

namespace opwright {

/// The values that must stay out of logs and reports. They are hidden because they are known, not
/// because of how they look.
class Secrets {
public:
    /// The secrets in the host's variables, in the settings of pip, uv and conda, and given to
    /// builds. `prefix` is an environment that may have settings of its own.
    static Secrets known(const Context& context, const QString& prefix = {});

    /// Whether a variable's name says that it is secret, and its value is more than a switch.
    static bool hasSecret(const QString& name, const QString& value);

    /// A value is hidden wherever it stands if the name says that it is secret, and beside its name
    /// unless the variable is one that builds are steered with.
    void addVariable(const QString& name, const QString& value);
    /// The logins, private paths and queries of its addresses, and its "token=..." settings.
    void addFrom(const QString& text);
    /// Hides the other variables' values wherever they stand too, unless `facts` has them.
    void distrustVariables(const QString& facts);

    QString hiddenIn(const QString& text) const;

private:
    void addValue(const QString& value);

    QStringList m_values; ///< The longest first.
    QHash<QString, QString> m_variables;
};

/// Writes each address anew from its scheme, host and file name. Those of public sites stay.
QString withSafeAddresses(const QString& text);

/// Matches the end of a name such as HF_TOKEN, AccountKey or GITHUB_PAT.
QString secretNamePattern();

/// Whether Opwright's own messages and commands use this word, so that it gives nothing away.
bool isProductWord(const QString& word);

} // namespace opwright
