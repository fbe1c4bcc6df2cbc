#pragma once

#include "core/base/child_process.h"
#include "core/model/results.h"
#include "core/runtime/secrets.h"

namespace opwright {

/// One page that loads nothing and runs nothing.
QString htmlOf(const QJsonObject& report);
/// As GitHub and GitLab read it.
QString markdownOf(const QJsonObject& report);

/// Throws Failure unless the name ends in .html, .md, .json or .zip and can be written.
void checkReportPath(const QString& path);
/// In the form that the name's ending asks for. Throws Failure.
void saveReport(const SetupReport& report, const QString& path);
/// The data of a .json report. Throws Failure.
QJsonObject loadReport(const QString& path);

// A report in words, without markup. Its forms differ only in how they write these blocks.

struct ReportBlock {
    enum class Kind { Heading, Paragraph, Item, Command, Table, Finding, Summary, Fold, FoldEnd };
    Kind kind = Kind::Paragraph;
    QString text;
    QString severity;        ///< Of a finding.
    QList<QStringList> rows; ///< Of a table; the first has its headings.
};

QList<ReportBlock> outlineOf(const QJsonObject& report);

struct Difference {
    QString what;
    QString first; ///< Empty if that report has no such thing.
    QString second;
};

/// Leaves out folders, which always differ.
QList<Difference> differencesBetween(const QJsonObject& first, const QJsonObject& second);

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
