#pragma once

#include "core/job/job_context.h"
#include "core/toolchain/dialect.h"

namespace opwright {

class Node;

/// One edge of the build graph. Paths are relative to the work folder.
struct Step {
    enum class Kind { Link, Cxx, Cuda };
    /// Called often during work, and throws to stop that.
    using Waiting = std::function<void()>;

    QString output;
    QStringList inputs;  ///< Only those that other steps make.
    QStringList command; ///< Without "-o output".
    QString title;
    QStringList ops;
    double cost = 0;
    bool isRemote = false; ///< A launcher has another machine do it.
    Kind kind = Kind::Link;
    qint64 memory = 0;         ///< Its peak, until others of its kind have shown theirs.
    bool runsInServer = false; ///< A launcher's server starts the compiler.
    /// Makes the same object on any processor. Empty if only this machine can make it.
    QStringList commandForNodes;
    /// If set, it runs first, on this machine and on the step's own thread.
    std::function<ProcessResult(const Waiting&)> prepare;
};

/// The steps at the head of the longest chains come first, and so each comes after its inputs.
QList<Step> longestFirst(QList<Step> steps);

/// The scheduler makes one of these calls at a time. If one throws, all steps are stopped.
struct StepEvents {
    std::function<void(const Step&, const ProcessResult&, qint64 milliseconds)> finished;
    std::function<void()> waiting;
    std::function<void(const Step&)> started;
    std::function<void(const Step&)> putBack; ///< It has stopped, and will start again.
    /// The files whose content or absence has shaped the output of a compile that has just ended.
    std::function<QStringList(const Step&)> filesBehind;
};

/// Where the steps of one package run, and how many at once.
struct Slots {
    struct OnNode {
        Node* node = nullptr;
        int jobs = 1;
    };

    int here = 1;   ///< The most, if memory allows.
    int remote = 0; ///< With none, remote steps take those here.
    int likely = 1; ///< On all machines together.
    NodeShare shareHere;
    bool followsMemory = true;
    bool mayRiskKills = true; ///< If not, no step is taken to need less than it says.
    double pace = 1;
    QList<OnNode> nodes;
    bool sparesHere = false; ///< This machine does only what no node can.
    QString launcher;        ///< For the nodes that have it.
};

/// nvcc names its temporary files by its process's number, which can be the same on two nodes.
QString temporaryFolderOf(const Node& node);
Command placeOn(const Node& node, Command place);
/// Whether the node is lost. The log gets the reason once.
bool reportIfLost(Node& node, JobContext& context);

/// `place` gives the variables and the folder. The output appears only if the step succeeds.
ProcessResult runStep(const Step& step, const Dialect& dialect, const Command& place,
                      const CancelToken& cancel);
/// Runs as many of the steps as can succeed, in their order, on the cores and in the memory that
/// all the packages of the job share. A step that runs out of memory or loses its node starts
/// again.
void runSteps(const QList<Step>& steps, const Dialect& dialect, const Command& place,
              const Slots& room, const StepEvents& events, JobContext& context);

} // namespace opwright
