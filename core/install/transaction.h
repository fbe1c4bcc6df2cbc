#pragma once

#include "core/formats/owners.h"
#include "core/store/journal.h"

namespace opwright {

/// One change to an environment, which holds its lock throughout. Installers write to a stage, and
/// only `swapIn` touches the environment. All of it throws Failure.
class Transaction {
public:
    /// `choices` are what finishing it after a kill would repeat. It refuses an environment that
    /// has changed since it was probed, as the user has then agreed to something else.
    Transaction(Environment environment, const QList<QJsonObject>& choices,
                Journal::Purpose purpose = Journal::Install);
    /// Undoes it, unless it was committed. If that fails it counts as interrupted.
    ~Transaction();
    Q_DISABLE_COPY_MOVE(Transaction)

    /// For a job whose packages are settled only after its first swaps.
    void setChoices(const QList<QJsonObject>& choices) { m_journal.choices = choices; }

    /// An empty prefix for pip or uv.
    QString beginStage();
    /// `package` is the planned one that the stage holds; empty for requirements.
    void swapIn(const QString& package = {});
    /// Called before a swap that would replace files of other packages, and can throw.
    std::function<void(const Owners&)> beforeOverwriting;
    qsizetype swapCount() const { return m_journal.swaps.size(); }
    /// Reverts the latest swaps until that many are left.
    void revertTo(qsizetype count);
    /// So that undoing the package undoes its pin too.
    void noteProjectJournal(const QString& package, const QString& folder);
    bool hasChanges() const { return !m_journal.swaps.isEmpty(); }
    /// After an install, the earlier installs of the same packages can no longer be undone.
    void commit();
    void undo();

private:
    void revertLastSwap();
    QString swapFolder(qsizetype index) const;

    Environment m_environment;
    EnvironmentLock m_lock;
    Journal m_journal;
    bool m_ended = false;
};

/// Throws Failure unless the lock is held and the environment is as it was probed.
void requireSoleAccess(const EnvironmentLock& lock, const Environment& environment);
/// The names of the metadata entries, as they are now, of the packages that it does not concern.
QStringList bystandersOf(const Journal& journal, const QString& sitePackages);

} // namespace opwright
