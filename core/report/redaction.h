#pragma once

#include <QJsonValue>
#include <QRegularExpression>

#include "core/common/secrets.h"

namespace opwright {

/// What would tell a reader whose machine this is.
struct Identity {
    QString home;
    QStringList users;
    QStringList hosts;
};

Identity ownIdentity();

/// Takes an identity, tokens and passwords out of text.
class Redactor {
public:
    explicit Redactor(const Identity& identity, Secrets secrets = {});

    QString text(QString text) const;
    /// Keys stay, as do the values that come from a fixed list.
    QJsonValue json(const QJsonValue& value) const;

private:
    Secrets m_secrets;
    QList<std::pair<QRegularExpression, QString>> m_replacements;
};

} // namespace opwright
