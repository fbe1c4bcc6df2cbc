#pragma once

#include <QByteArrayList>
#include <QHash>
#include <QSet>

#include <functional>

namespace opwright {

/// What a source file gets from its headers besides torch's own declarations, as the compiler's
/// `-E -fdirectives-only -dI` shows it.
struct Preprocessed {
    /// One of torch's headers, with all that it brings where other code first includes it.
    struct Umbrella {
        QByteArray name;
        /// torch's #define and #undef lines, and its #include lines for others' headers, in order.
        QByteArrayList directives;
    };

    QList<Umbrella> umbrellas;
    QByteArrayList otherFiles; ///< In the order in which they are first read.
    QByteArray otherText;      ///< A hash of the lines that the compiler takes from those.
    QHash<QByteArray, QByteArray> macros; ///< At the end, each one's line by its name.
    /// torch's specialisations for pybind11. Without one, a call would compile and then fail.
    QSet<QByteArray> casters;

    /// Names the first thing that differs; empty if nothing does. Umbrellas do not count.
    QString differenceFrom(const Preprocessed& other) const;
};

Preprocessed readPreprocessed(const QByteArray& output,
                              const std::function<bool(const QByteArray& path)>& isTorchs);

/// The macro that a #define or #undef line names; empty for any other line.
QByteArray macroNamedIn(QByteArrayView line);

} // namespace opwright
