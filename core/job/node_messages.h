#pragma once

#include "core/base/child_process.h"
#include "memory_ledger.h"

#include <QJsonObject>

/// What Opwright and its copy on a node say to each other, through srun's input and output.
namespace opwright::node_messages {

/// The first argument of the copy. The node's cores and memory follow it.
constexpr QLatin1StringView command("serve-as-node");
/// Either side takes the other to be gone after so long a silence.
constexpr int secondsOfPatience = 60;

/// One line, which no filter for passwords would change.
QByteArray lineOf(const QJsonObject& message);
/// Nothing for a line of srun's own, or of the node's start-up files.
std::optional<QJsonObject> messageIn(const QByteArray& line);

QJsonObject jsonOf(const Command& run);
QJsonObject jsonOf(const ProcessResult& result);
QJsonObject jsonOf(const MemoryLook& look);
Command commandIn(const QJsonObject& json);
ProcessResult resultIn(const QJsonObject& json);
MemoryLook lookIn(const QJsonObject& json);

} // namespace opwright::node_messages
