#pragma once

#include "assessment.h"

#include <functional>
#include <optional>

namespace opwright {

/// What a job is likely to take with an empty cache; docs/performance.md has the method.
struct Estimate {
    int seconds = 0; ///< Without downloads.
    qint64 workBytes = 0;
    qint64 environmentBytes = 0;
    // Parts of `seconds`:
    int secondsCompiling = 0; ///< 0 for the stock engine, which does not say how far it is.
    int secondsAfter = 0;
};

/// Everything that a job will do, settled before it starts.
struct Plan : Situation {
    Toolchain toolchain;
    QStringList ops;
    QList<Requirement> requirements;
    QList<Correction> corrections;
    QList<Correction> cures; ///< Each waits for the failure that it cures.
    int jobs = 1;
    QString launcher;
    Findings omissions; ///< What "all" leaves out, which the result repeats.
    Phrases
        changes; ///< All that happens outside Opwright's own folders, and a compiler's download.
    Estimate estimate;
    bool pinsWheel = false;

    bool opNeeds(const QString& op, const QString& need) const
    {
        return package.opNeeds(op, need, toolchain.accelerator, toolchain.release);
    }
    QList<Correction> curesFor(const QString& errors) const
    {
        return filtered(cures, [&](const Correction& cure) {
            return cure.sign && errors.contains(*cure.sign);
        });
    }
    bool builds() const { return choices.wheel.isEmpty(); }
    bool createsEnvironment() const { return !choices.newEnvironment.isEmpty(); }
    /// One that exists before the job starts.
    QString helperPython() const
    {
        return createsEnvironment() ? choices.python : environment.python;
    }
    bool changesEnvironment() const
    {
        return choices.goal == Goal::Install || !requirements.isEmpty();
    }
    qint64 compilerDownload() const
    {
        return builds() && toolchain.compiler ? toolchain.compiler->downloadBytes : 0;
    }
    /// NVIDIA's libraries, such as "curand", that a module can link with and this torch does not
    /// bring.
    QStringList cudaLibrariesLacking() const
    {
        const QStringList& brought = environment.cudaWheels.partsOfTorch;
        if (brought.isEmpty() || !builds() || !toolchain.toolkit || toolchain.forWindows)
            return {};
        return filtered(QStringList{"cublas", "cufft", "curand", "cusolver", "cusparse"},
                        [&](const QString& part) { return !brought.contains(part); });
    }
    bool runsOthersCode() const { return package.isExtension && builds(); }
    bool needsConsent() const
    {
        return changesEnvironment() || compilerDownload() > 0 || runsOthersCode();
    }
    /// Consent covers the changes that were shown, and no others.
    bool isCoveredBy(const Phrases& agreed) const
    {
        return std::ranges::all_of(changes,
                                   [&](const Phrase& change) { return agreed.contains(change); });
    }
};

/// What undoing an environment's interrupted change, or else its last install or fix, comes to.
struct Rollback {
    Environment environment; ///< As it was when this was worked out.
    QStringList removed;     ///< "name version" each.
    QStringList restored;
    QStringList kept; ///< Names, of packages that have been changed or built upon since.
    bool isOfFix = false;
    std::optional<ProjectRollback> ofProject;
    bool leavesEnvironment = false; ///< It has been made anew, or another tool has changed it.

    /// Why nothing can be undone, if that is so.
    Findings findings() const
    {
        if (!ofProject || ofProject->changed.isEmpty())
            return {};
        return {makeFinding(Cause::RollbackRefusedProject,
                            fact::found(ofProject->changed) + fact::path(ofProject->journal))};
    }
};

enum class Ide { Pycharm, Vscode };

/// A menu entry that starts Opwright. Its arguments may hold the IDE's macros.
struct IdeEntry {
    QString title;
    QString program;
    QStringList arguments;
};

/// Whether an entry is exactly one that Opwright writes. Any other is the user's, whatever its
/// name.
using OwnEntryTest = std::function<bool(const IdeEntry&)>;

struct FileChange {
    QString path;
    std::optional<QByteArray> content; ///< Nothing to remove the file.
    QByteArray before;                 ///< What it was made from.
};

/// Adding Opwright's entries to an IDE, or removing them if there are none.
struct IdeChange {
    Ide ide;
    QList<IdeEntry> entries;
    QList<FileChange> files; ///< Empty if it is so already.
};

} // namespace opwright
