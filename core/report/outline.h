#pragma once

#include "core/wording/status_rows.h"

#include <QJsonObject>

namespace opwright {

struct ReportRow {
    QStringList cells;
    std::optional<Mark> mark; ///< In a table, it belongs to the second cell, which has the state.
};

/// A part of a report, from which each of its forms and the wizard's page are drawn. All its texts
/// are plain.
struct ReportBlock {
    enum class Kind {
        Title,     ///< Always first. `detail` says when it was made.
        Verdict,   ///< Always second: the answer, with its `mark`, and a line of `detail`.
        Heading,   ///< Starts a section.
        Tiles,     ///< Each row has a title, a value and a detail, and its mark.
        Table,     ///< Without `headings`, each row is a name and its value.
        Fold,      ///< A table that stays closed behind `text` until it is asked for.
        Finding,   ///< `detail` is its evidence. Each row is a fix: its title and its command.
        Paragraph, ///< Small print.
        Code,      ///< A command or a part of a log, whose lines and spaces count.
    };
    Kind kind = Kind::Paragraph;
    QString text;
    QString detail;
    std::optional<Mark> mark;
    QStringList headings;
    QList<ReportRow> rows; ///< All have the same number of cells, of which any can be empty.
};

/// The verdict and the ops come first.
QList<ReportBlock> outlineOf(const QJsonObject& report);

struct Difference {
    QString what;
    QString first; ///< Empty if that report has no such thing.
    QString second;
};

/// Leaves out folders, which always differ.
QList<Difference> differencesBetween(const QJsonObject& first, const QJsonObject& second);
/// The same in words, under headings. The two `names` head the columns.
QList<ReportBlock> outlineOfComparison(const QJsonObject& first, const QJsonObject& second,
                                       const QStringList& names);

/// "error", "warning" or "note", for a finding's block.
QString severityOf(const ReportBlock& finding);

} // namespace opwright
