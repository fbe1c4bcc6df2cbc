#pragma once

#include "core/base/host.h"
#include "core/model/project.h"

namespace opwright {

/// What the user has told pip and uv, by variables and in their files. Either tool may do the work,
/// so each is given the indexes of the one that owns the environment.
class InstallerSettings {
public:
    /// A project's indexes go before both tools' own.
    InstallerSettings(const Environment& environment, const Context& context,
                      const Indexes& ofProject = {});

    /// The context's clean ones, with those that lead both tools to the right indexes.
    Variables variables() const { return m_variables; }
    /// The indexes and links that those lead to, without logins.
    QStringList places() const;
    /// uv's rule. pip takes the best release that any index has.
    bool firstIndexWins() const { return m_firstIndexWins; }

    bool usesNoIndex() const;
    /// Whether pip has been told to build that package.
    bool refusesWheelsOf(const QString& package) const;
    /// The file of certificates that pip has been given; empty if none.
    QString certificates() const { return m_pip.value("cert"); }
    /// Absolute paths, or addresses.
    QStringList constraintFiles() const;
    QList<Demand> constraints() const;
    bool overridesExternalManagement() const;
    /// pip's settings that would send an install elsewhere or leave it incomplete.
    QStringList diversions() const;

private:
    void readUvSettings(const QString& prefix, const Host& host);
    void shareIndexes(bool uvOwns, const Host& host);
    void preferIndexesOf(const Indexes& project, const Host& host);
    /// A list of pip's, as the variables leave it.
    QStringList inEffect(const QString& name) const;

    QMap<QString, QString> m_pip;    ///< As `pip install` sees them.
    QMap<QString, QStringList> m_uv; ///< By the name of uv's variable for each.
    Variables m_variables;
    bool m_firstIndexWins = false;
};

/// Whatever their names, logins and final slashes.
bool isSameIndex(const QString& first, const QString& second);

/// Where pip and uv look for theirs, the least important first. Not all exist.
QStringList pipSettingsFiles(const Host& host, const QString& prefix);
QStringList uvSettingsFiles(const Host& host, const QString& prefix);

} // namespace opwright
