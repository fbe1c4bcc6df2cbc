#pragma once

#include "core/base/host.h"
#include "core/model/allocation.h"
#include "core/model/phrase.h"
#include "memory_ledger.h"

#include <QJsonObject>
#include <QSet>
#include <QWaitCondition>

#include <thread>

namespace opwright {

/// The node takes no more work, and what it was doing has to be done elsewhere.
struct NodeLost : std::exception {};

/// The hashes of this machine's files, each of which is read once for all the nodes.
class FileHashes {
public:
    QString of(const QString& path);

private:
    QMutex m_mutex;
    QHash<QString, QString> m_hashes;
};

/// One machine of a Slurm job, on which a copy of Opwright runs commands. It is one step of the job
/// for as long as this lives, since a step for each compile would burden Slurm's controller, and
/// could not see the node's memory. Threads may share it.
class Node {
public:
    /// Starts the step, and does not wait for it.
    Node(NodeShare given, const QString& job, const Host& host, FileHashes& hashesHere);
    ~Node();
    Q_DISABLE_COPY_MOVE(Node)

    /// Called several times a second. It can throw to stop what is being waited for.
    using Waiting = std::function<void()>;

    /// With `launcher` in front, if the node has that. Throws NodeLost.
    ProcessResult run(int booking, const Command& command, const QString& launcher,
                      const Waiting& whileWaiting);
    /// The first of the files that the node has not as this machine has it, where both may lack
    /// one. Empty if there is none. Each file is compared once. Throws NodeLost.
    QString firstDifferent(const QStringList& files, const Waiting& whileWaiting);

    /// Ends the step.
    void drop(const Phrase& reason);
    bool isLost() const;
    /// Why it is lost, for the first who asks.
    Phrase takeReason();
    /// Those that the step has, which is known once the node has answered anything.
    int cores() const { return m_cores; }

    const NodeShare share;
    MemoryLedger ledger;

private:
    QJsonObject ask(QJsonObject request, const Waiting& whileWaiting);
    void converse(const Command& srun);
    void receive(const QJsonObject& message);

    FileHashes& m_hashesHere;
    mutable QMutex m_mutex;
    QWaitCondition m_changed;
    QByteArray m_unsent;
    QMap<int, QJsonObject> m_answers;
    int m_lastNumber = 0;
    std::optional<Phrase> m_reason; ///< Set once it is lost.
    bool m_hasEnded = false;
    std::atomic_int m_cores = 0;
    QSet<QString> m_sameFiles;
    std::thread m_thread;
};

} // namespace opwright
