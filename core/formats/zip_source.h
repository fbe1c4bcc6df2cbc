#pragma once

#include <QFile>

namespace opwright {

/// KZip goes round in circles in some damaged files, until its reads fail.
class FileWithReadLimit : public QFile {
public:
    explicit FileWithReadLimit(const QString& path)
        : QFile(path), m_readsLeft(std::min<qint64>(4 * size() + 1000, mostReads))
    {
        open(ReadOnly | Unbuffered);
    }

protected:
    qint64 readData(char* data, qint64 most) override
    {
        return --m_readsLeft < 0 ? -1 : QFile::readData(data, most);
    }

private:
    static constexpr qint64 mostReads = 4'000'000; // A sound wheel takes a few for each entry.

    qint64 m_readsLeft;
};

} // namespace opwright
