#pragma once

#include "core/job/secrets.h"

namespace opwright {

/// What would tell a reader whose machine this is.
struct Identity {
    QString home;
    QStringList users;
    QStringList hosts;
    QString shell;
};

Identity identityOn(const Host& host);

/// Takes an identity, tokens and passwords out of text.
class Redactor {
public:
    explicit Redactor(const Identity& identity, Secrets secrets = {});

    QString text(QString text) const;
    /// So that it still runs in the shell.
    QString command(const QString& line) const;
    /// Keys stay, as do the values that come from a fixed list.
    QJsonValue json(const QJsonValue& value) const;

private:
    Secrets m_secrets;
    QString m_shell;
    QList<std::pair<QRegularExpression, QString>> m_replacements;
};

} // namespace opwright
