#include "download_meter.h"

#include "core/base/parallel.h"

#include <numeric>

namespace opwright {
namespace {

/// Of "47MB", "1.5 kB" or "10.2MiB".
qint64 bytesPrintedAs(const QString& text)
{
    static const QRegularExpression size(R"(([\d.]+) ?([kKMG]?)(i?))");
    const auto match = size.match(text);
    const qsizetype power =
        match.capturedLength(2) == 0 ? 0 : QString("KMG").indexOf(match.captured(2).toUpper()) + 1;
    return std::llround(match.captured(1).toDouble() *
                        std::pow(match.capturedLength(3) > 0 ? 1024 : 1000, power));
}

} // namespace

DownloadMeter::DownloadMeter(JobContext& context) : m_context(context)
{
    m_context.overhear([this](const QString& line) { read(line); });
    m_watching = startInParallel([this] {
        while (!m_end.tryAcquire(1, 250))
            report();
        report();
    });
}

DownloadMeter::~DownloadMeter()
{
    m_context.overhear({});
    m_end.release();
    m_watching.wait();
}

void DownloadMeter::watch(const QStringList& folders)
{
    for (const QString& earlier : QStringList(m_folders))
        measure(earlier, 0);
    const QMutexLocker lock(&m_mutex);
    m_folders = folders;
    m_arrivedEarlier = arrived();
}

void DownloadMeter::expect(qint64 bytes)
{
    const QMutexLocker lock(&m_mutex);
    m_total = m_arrivedEarlier + bytes;
}

void DownloadMeter::noteArrived(const QString& name, qint64 bytes)
{
    const QMutexLocker lock(&m_mutex);
    m_arrived[name] = std::max(m_arrived[name], bytes);
}

qint64 DownloadMeter::arrived() const
{
    return std::accumulate(m_arrived.begin(), m_arrived.end(), qint64(0));
}

void DownloadMeter::read(const QString& line)
{
    static const QRegularExpression ofConda(R"(^\s*Total(?: download)?: +([\d.]+ ?[kKMG]?B)$)");
    static const QRegularExpression begun(R"(^\s*Downloading (?:\S*/)?(\S+) \(([\d.]+ ?\w+)\)$)");
    static const QRegularExpression endedByUv(R"(^\s*Download(?:ed|ing) (\S+)$)");
    const QMutexLocker lock(&m_mutex);
    // pip is silent until it has the file. A small one can come and go between two looks.
    if (const QString file = std::exchange(m_fileOfPip, {}); !file.isEmpty())
        noteArrived(file, m_announced[file]);
    if (const auto total = ofConda.match(line); total.hasMatch()) {
        expect(bytesPrintedAs(total.captured(1)));
    } else if (const auto file = begun.match(line); file.hasMatch()) {
        m_announced[file.captured(1)] = bytesPrintedAs(file.captured(2));
        if (file.captured(2).contains(' '))
            m_fileOfPip = file.captured(1);
    } else if (const auto ended = endedByUv.match(line); ended.hasMatch()) {
        noteArrived(ended.captured(1), m_announced.value(ended.captured(1)));
    }
}

void DownloadMeter::measure(const QString& folder, int depth)
{
    static const QRegularExpression archive(
        R"(^(.+\.(?:whl|conda|tar\.bz2|tar\.gz))(\.partial)?$)");
    static const QRegularExpression unpacked(R"(-\d.*-|^pip-(?!unpack-)|^cache$)");
    constexpr int deepest = 6;
    for (const QString& path : entriesOf(folder)) {
        const QString name = fileNameOf(path);
        const QFileInfo entry(path);
        if (const auto match = archive.match(name); match.hasMatch()) {
            if (entry.lastModified() >= m_began)
                noteArrived(match.captured(1), entry.size());
        } else if (depth < deepest && !name.contains(unpacked) && entry.isDir()) {
            measure(path, depth + 1);
        }
    }
}

void DownloadMeter::report()
{
    QMutexLocker lock(&m_mutex);
    const QStringList folders = m_folders;
    // The log waits for this lock, and the observer takes the log's.
    lock.unlock();
    for (const QString& folder : folders)
        measure(folder, 0);
    lock.relock();
    const std::pair now(arrived(), m_total > 0 ? std::max(m_total, arrived()) : 0);
    lock.unlock();
    if (std::exchange(m_reported, now) != now)
        m_context.reportDownload(now.first, now.second);
}

} // namespace opwright
