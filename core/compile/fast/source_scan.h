#pragma once

#include <QHash>
#include <QSet>

namespace opwright {

/// A source file together with all the project headers that it may include. #if is ignored, so
/// this can be more than the compiler reads, but never less.
struct Closure {
    QString fingerprint; ///< Covers all paths and contents; empty if an include is computed.
    QSet<QString> words;
    QStringList headers;
    QSet<QString> outsideHeaders; ///< Includes that were not found in the searched folders.
    QStringList ownMacros;        ///< The macros that the source itself defines or undefines.
    QStringList macros;           ///< The same for the source and its headers.
    qint64 ownBytes = 0;

    bool usesTorch() const;
    /// Whether it includes torch, Thrust or CUB, whose headers take longer than most own code.
    bool isWorthPruning() const;
};

class SourceScanner {
public:
    /// Relative paths start at `root`.
    explicit SourceScanner(QString root) : m_root(std::move(root)) {}

    /// `forced` are the headers that flags put before it.
    Closure closureOf(const QString& source, const QStringList& includeDirs,
                      const QStringList& forced = {});
    QStringList files() const { return m_files.keys(); }

private:
    struct File {
        QString hash;
        QSet<QString> words;
        QStringList includes;
        QStringList macros;
        bool hasComputedInclude = false;
        qint64 bytes = 0;
    };

    File scanned(const QString& path);

    QString m_root;
    QHash<QString, File> m_files;
};

/// The headers that the code names in a __has_include.
QStringList headersAskedFor(const QByteArray& code);

/// The identifiers in C++ text, outside comments. One in a qualified name is there again as
/// "::name".
QSet<QString> wordsIn(const QString& code);

} // namespace opwright
