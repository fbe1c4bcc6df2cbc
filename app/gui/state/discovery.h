#pragma once

#include "background.h"
#include "core/engine/engine.h"

#include <QTimer>

namespace opwright::gui {

/// What the first page shows: the machine and its environments, as they are found.
class Discovery : public QObject {
    Q_OBJECT

public:
    explicit Discovery(Engine engine);

    /// Looks for them anew. Those of `project`, or else of the current folder's, come first.
    void scan(const QString& project);

    bool isScanning() const { return m_isScanning; }
    /// In the order in which users are shown them.
    const QList<Interpreter>& environments() const { return m_environments; }
    const Interpreter* environmentOf(const QString& python) const;
    /// The project that has yet to get an environment; empty if there is none.
    QString bareProject() const;
    const std::optional<Machine>& machine() const { return m_machine; }
    const Findings& aboutProject() const { return m_aboutProject; }

Q_SIGNALS:
    void changed();
    void finished();

private:
    void add(const Interpreter& environment);
    void finish(const Findings& aboutProject);

    Engine m_engine;
    QString m_project;
    QList<Interpreter> m_environments;
    std::optional<Machine> m_machine;
    Findings m_aboutProject;
    bool m_isScanning = false;
    QTimer m_gathering;
    Background m_listing;
    Background m_detecting;
};

} // namespace opwright::gui
