#include "node.h"

#include "core/base/json_values.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "node_messages.h"
#include "slurm.h"

namespace opwright {
namespace {

constexpr int secondsToEndStep = 3;
constexpr int millisecondsBetweenSigns = 5000;

/// srun's first error is the cause, and those after it follow from that.
Phrase whyStepEnded(const ProcessResult& result, const QStringList& otherLines)
{
    if (result.end == ProcessResult::End::TimedOut)
        return say(Say::NodeSilent, node_messages::secondsOfPatience);
    const QString line = otherLines.filter("error").value(0, otherLines.value(0));
    return line.isEmpty() ? say(Say::NodeStepEnded) : Phrase(withoutControlCodes(line).left(300));
}

} // namespace

QString FileHashes::of(const QString& path)
{
    const QMutexLocker lock(&m_mutex);
    if (!m_hashes.contains(path))
        m_hashes[path] = sha256OfFile(path);
    return m_hashes[path];
}

Node::Node(NodeShare given, const QString& job, const Host& host, FileHashes& hashesHere)
    : share(std::move(given)), m_hashesHere(hashesHere)
{
    const QStringList server{host.programFolder + "/opwright", node_messages::command,
                             QString::number(share.cores), QString::number(share.memory)};
    try {
        m_thread = std::thread(&Node::converse, this, stepOn(share.name, job, server, host));
    } catch (const std::system_error& error) {
        m_reason = error.what();
        m_hasEnded = true;
    }
}

Node::~Node()
{
    drop({});
    if (m_thread.joinable())
        m_thread.join();
}

void Node::converse(const Command& srun)
{
    ChildProcess step(srun, CancelToken::never());
    step.setTimeout(node_messages::secondsOfPatience);
    QDeadlineTimer nextSign(0);
    bool isEnding = false;
    const auto send = [&] {
        const QMutexLocker lock(&m_mutex);
        if (isEnding)
            return;
        if (nextSign.hasExpired()) {
            m_unsent += node_messages::lineOf({});
            nextSign.setRemainingTime(millisecondsBetweenSigns);
        }
        step.send(std::exchange(m_unsent, {}));
        isEnding = m_reason.has_value();
        if (isEnding) {
            step.closeInput();
            step.setTimeout(secondsToEndStep);
        }
    };
    step.whileWaiting(send);
    QStringList otherLines;
    while (const std::optional<QString> line = step.nextLine()) {
        step.forgetOutput();
        if (const auto message = node_messages::messageIn(line->toUtf8())) {
            if (!isEnding)
                step.setTimeout(node_messages::secondsOfPatience);
            receive(*message);
        } else if (!line->trimmed().isEmpty()) {
            otherLines << *line;
        }
        send();
    }
    drop(whyStepEnded(step.finish(), otherLines));
    const QMutexLocker lock(&m_mutex);
    m_hasEnded = true;
    m_changed.wakeAll();
}

void Node::receive(const QJsonObject& message)
{
    if (message.contains("look")) {
        ledger.observe(node_messages::lookIn(message["look"].toObject()));
    } else if (message.contains("number")) {
        const QMutexLocker lock(&m_mutex);
        m_answers[message["number"].toInt()] = message;
        m_changed.wakeAll();
    } else if (message["version"] == OPWRIGHT_VERSION) {
        m_cores = message["cores"].toInt();
    } else {
        drop(say(Say::NodeUnintelligible));
    }
}

QJsonObject Node::ask(QJsonObject request, const Waiting& whileWaiting)
{
    QMutexLocker lock(&m_mutex);
    const int number = ++m_lastNumber;
    request["number"] = number;
    m_unsent += node_messages::lineOf(request);
    // A dropped node is waited for too, so that it writes nothing while another does its work.
    while (m_reason || !m_answers.contains(number)) {
        if (m_hasEnded)
            throw NodeLost();
        m_changed.wait(&m_mutex, 100);
        lock.unlock();
        try {
            whileWaiting();
        } catch (...) {
            lock.relock();
            m_unsent += node_messages::lineOf({{"stop", number}});
            const QDeadlineTimer limit(std::chrono::seconds{secondsToEndStep});
            while (!m_hasEnded && !m_answers.remove(number) && m_changed.wait(&m_mutex, limit)) {
            }
            throw;
        }
        lock.relock();
    }
    return m_answers.take(number);
}

ProcessResult Node::run(int booking, const Command& command, const QString& launcher,
                        const Waiting& whileWaiting)
{
    return node_messages::resultIn(
        ask({{"run", node_messages::jsonOf(command)}, {"launcher", launcher}, {"booking", booking}},
            whileWaiting));
}

QString Node::firstDifferent(const QStringList& files, const Waiting& whileWaiting)
{
    QMutexLocker lock(&m_mutex);
    const QStringList unknown = without(distinct(files), m_sameFiles);
    lock.unlock();
    if (unknown.isEmpty())
        return {};
    const QStringList there = stringsOf(ask({{"files", arrayOf(unknown)}}, whileWaiting)["hashes"]);
    for (qsizetype index = 0; index < unknown.size(); ++index) {
        if (there.value(index) != m_hashesHere.of(unknown[index]))
            return unknown[index];
    }
    lock.relock();
    m_sameFiles += QSet<QString>(unknown.begin(), unknown.end());
    return {};
}

void Node::drop(const Phrase& reason)
{
    const QMutexLocker lock(&m_mutex);
    if (!m_reason)
        m_reason = reason;
}

bool Node::isLost() const
{
    const QMutexLocker lock(&m_mutex);
    return m_reason.has_value();
}

Phrase Node::takeReason()
{
    const QMutexLocker lock(&m_mutex);
    return m_reason ? std::exchange(*m_reason, {}) : Phrase();
}

} // namespace opwright
