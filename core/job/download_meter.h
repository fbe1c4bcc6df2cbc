#pragma once

#include "job_context.h"

#include <QDateTime>

#include <future>

namespace opwright {

/// Tells the job's observer how much has been downloaded while it lives. Few tools give a count, so
/// it measures the archives that they write, and reads the sizes that they print into the log.
class DownloadMeter {
public:
    explicit DownloadMeter(JobContext& context);
    ~DownloadMeter();
    Q_DISABLE_COPY_MOVE(DownloadMeter)

    /// Begins a part of the download, whose archives are written below these folders.
    void watch(const QStringList& folders);
    /// That part is the last, and is this large.
    void expect(qint64 bytes);
    /// For a tool that does count.
    void noteArrived(const QString& name, qint64 bytes);

private:
    void read(const QString& line);
    void measure(const QString& folder, int depth);
    void report();
    qint64 arrived() const;

    JobContext& m_context;
    /// A file's time can be a little behind the clock.
    QDateTime m_began = QDateTime::currentDateTime().addSecs(-1);
    QRecursiveMutex m_mutex;
    QStringList m_folders;
    QMap<QString, qint64> m_arrived; ///< By the file's name.
    QMap<QString, qint64> m_announced;
    QString m_fileOfPip;
    qint64 m_arrivedEarlier = 0;
    qint64 m_total = 0;
    std::pair<qint64, qint64> m_reported;
    QSemaphore m_end;
    std::future<void> m_watching;
};

} // namespace opwright
