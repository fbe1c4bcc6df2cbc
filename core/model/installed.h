#pragma once

#include "recipe.h"
#include "torch.h"

namespace opwright {

/// What a package's compiled code was built for.
struct BuildFacts {
    QString version;
    Accelerator accelerator = Accelerator::Cpu;
    QStringList ops; ///< As its record names them, or else its modules.
    QString torch;   ///< Empty if that is unknown.
    QString torchCuda;
    QStringList architectures;
    /// The ops that each module holds, where Opwright has built it from parts. Any other is whole.
    QMap<QString, QStringList> parts;

    /// For a package without a record.
    bool holds(const Op& op) const;
    /// `ops`, with its parts in the place of each module that names them.
    QStringList opsAndParts() const;
    /// The module that has that part; else the name itself.
    QString moduleOf(const QString& op) const;
    void readParts(const QJsonObject& manifest);

    /// The record is read, not imported: importing takes seconds, and fails where an answer is
    /// needed most.
    static BuildFacts fromRecord(const QString& text, const RecordLayout& layout);

    /// True also where it is unknown which release of torch it was built for.
    bool isForRelease(const TorchBuild& now) const;
    /// Whether the ops load with this torch.
    bool suits(const TorchBuild& now) const;
};

struct InstalledPackage : BuildFacts {
    QString name;
    QString title;
    QString folder;
    QString metadata;               ///< The package's .dist-info folder.
    QMap<QString, QString> modules; ///< The modules' files, by their dotted names.
    QStringList filesInUse;         ///< By a running Python.
    QString installer;              ///< The tool that put it there.
    QString origin; ///< What --package would take to build it again; empty if nothing says.
    bool isFromConda = false;
    bool isFromCheckout = false;
    bool isOwnBuild = false;
    bool hasRecord = false; ///< The package records its build, and checks that when it loads an op.
    QStringList lackingInstructions; ///< The ops may use these, and this processor lacks them.
    bool missesGpu = false;          ///< The ops are the CPU's, and a run here would use the GPU.
    Phrase misfit; ///< Why it no longer suits this torch, this processor or these GPUs.

    bool isEditable() const
    {
        return !folder.isEmpty() && !folder.section('/', -2, -2).endsWith("-packages");
    }
    bool isStale() const { return missesGpu || !misfit.isEmpty(); }
};

/// What compiled code needs of the libraries that it is loaded with.
struct Linkage {
    QList<QByteArray> torchSymbols;
    QStringList cxxVersions; ///< Such as "GLIBCXX_3.4.32".
};

/// What a wheel holds, and what it asks of a machine.
struct WheelContents {
    BuildFacts built;
    QStringList moduleEndings; ///< As in Environment::abi.
    QStringList processorFeatures;
    std::optional<bool> cxx11Abi;
    Version glibc;
    QStringList requirements;             ///< As its metadata has them.
    bool isForAnyTorch = false;           ///< The modules keep to torch's stable interface.
    QString record;                       ///< The text of its RECORD.
    QStringList tags;                     ///< As its own metadata has them, whatever its name says.
    std::optional<bool> sourceHasKernels; ///< Only a wheel that Opwright has built says.
    Linkage needs;
    Linkage unmet; ///< The part of those needs that the environment lacks.
};

} // namespace opwright
