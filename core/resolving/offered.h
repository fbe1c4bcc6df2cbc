#pragma once

#include "core/base/host.h"
#include "core/model/groundwork.h"

#include <QVariant>

namespace opwright {

/// One entry of a lock file, before a system and a Python have chosen among its files.
struct Offered {
    struct File {
        QString name;
        QString address;
        QString hash;
    };

    Dependency dependency;
    QString marker;
    QList<File> files;
};

/// The entries whose markers hold in the situation's environment, each with its best file. Throws
/// Failure.
QList<Dependency> suitedTo(const QList<Offered>& entries, const Situation& situation,
                           const Context& context);

/// Gives the dependency its kind and source from a path, or from an address as pip takes it.
void takeFrom(const QString& source, Dependency& dependency);

/// The entries of a pylock.toml. Its paths start at `root`, or else beside it. Throws Failure.
QList<Offered> entriesOfPylock(const QString& file, const SetupChoices& choices,
                               const QString& root = {});
/// The entry of a poetry.lock whose paths start at `folder`.
Offered entryOfPoetry(const QVariantMap& entry, const QString& folder);
/// What a pixi.lock has for the situation's platform in that environment. Throws Failure.
QList<Dependency> dependenciesOfPixi(const QString& file, const QString& environment,
                                     const Situation& situation);
/// The local sources that pixi's manifest names for that environment, which its lock may yet lack.
QStringList pathsOfPixi(const QString& manifest, const QString& environment,
                        const Machine& machine);

} // namespace opwright
