#pragma once

#include <QString>

#include <cstdio>

namespace opwright::cli {

/// Whether a line can be drawn again in place.
bool canRedraw(std::FILE* stream);

/// Without control codes, as paths and tools' output must not steer the terminal. On a terminal,
/// and unless NO_COLOR is set, headings and the words for states are coloured.
void writeText(std::FILE* stream, QString text);

/// In columns; a Chinese character takes two.
qsizetype displayWidth(const QString& text);

} // namespace opwright::cli
