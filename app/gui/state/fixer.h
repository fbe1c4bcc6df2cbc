#pragma once

#include "background.h"
#include "core/engine/engine.h"
#include "log_model.h"

namespace opwright::gui {

/// Applies the fixes that the user has agreed to, and no other, one after another.
class Fixer : public QObject {
    Q_OBJECT

public:
    explicit Fixer(Engine engine) : m_engine(std::move(engine)) {}

    /// One that an earlier fix has made needless is left out.
    void apply(const QList<Offer>& offers, const Situation& situation, const FixTrail& trail = {});
    void stop();
    /// Drops what it knows of earlier fixes.
    void forget();

    bool isRunning() const { return m_current.has_value(); }
    const std::optional<Offer>& current() const { return m_current; }
    /// Those that have worked since it last forgot.
    const QList<Offer>& applied() const { return m_applied; }
    /// Why the last one did not work; empty if it did, or was stopped.
    const Findings& failure() const { return m_failure; }
    const QString& step() const { return m_step; }
    qint64 bytes() const { return m_bytes; }
    qint64 totalBytes() const { return m_totalBytes; }
    LogModel& log() { return m_log; }

Q_SIGNALS:
    void changed();
    void progressed();
    void finished(const opwright::Request& request, const opwright::FixTrail& trail);
    /// Some of the fixes may have been applied before it.
    void interrupted();

private:
    void noteStart(const Offer& offer);
    JobObserver observerFor(const Background::Task& task);

    Engine m_engine;
    std::optional<Offer> m_current;
    QList<Offer> m_applied;
    Findings m_failure;
    QString m_step;
    qint64 m_bytes = 0;
    qint64 m_totalBytes = 0;
    LogModel m_log;
    Background m_work;
};

} // namespace opwright::gui
