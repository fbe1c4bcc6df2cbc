#pragma once

#include "core/model/failure.h"

#include <QVariant>
#include <QVariantMap>

namespace opwright {

/// A DeepSpeed configuration, wherever it was written down.
struct Settings {
    QString path; ///< The file that has the settings.
    QVariantMap tree;
    /// For those that a trainer's own key stands for, that key and its value.
    QMap<QString, QString> origins;

    /// By dotted key, such as "optimizer.type". Nothing if it is absent; a null is there.
    std::optional<QVariant> find(const QString& key) const;
    /// A section is "{}".
    QString text(const QString& key) const;
    /// The key and the value as the user's file has them.
    QString written(const QString& key) const;
    void set(const QString& key, const QString& value, const QString& origin);
};

/// Throws Failure, with the line where there is one.
QVariantMap readConfigFile(const QString& path);
Failure unreadableConfig(const QString& path, const Phrase& detail, int line = 0);

/// Such as ${NAME}, {{ name }} or <NAME>.
bool isPlaceholder(const QString& value);

/// What a trainer's file says about DeepSpeed: the file or the preset that it names, or its own
/// keys. Nothing if it is no such file. Throws Failure.
std::optional<Settings> settingsOfTrainer(const QString& path, const QVariantMap& tree,
                                          const QJsonValue& presets);

} // namespace opwright
