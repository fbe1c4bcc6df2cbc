#pragma once

#include <QJsonObject>
#include <QStringList>

namespace opwright {

struct ReportBlock {
    enum class Kind { Heading, Paragraph, Item, Command, Table, Finding, Summary, Fold, FoldEnd };
    Kind kind = Kind::Paragraph;
    QString text;
    QString severity;        ///< Only a finding has one.
    QList<QStringList> rows; ///< A table's first row has its headings.
};

QList<ReportBlock> outlineOf(const QJsonObject& report);

struct Difference {
    QString what;
    QString first; ///< Empty if that report has no such thing.
    QString second;
};

/// Leaves out folders, which always differ.
QList<Difference> differencesBetween(const QJsonObject& first, const QJsonObject& second);

} // namespace opwright
