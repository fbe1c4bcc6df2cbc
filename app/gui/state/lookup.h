#pragma once

#include "background.h"
#include "catalogue.h"

namespace opwright::gui {

/// Finds out what a typed name, folder or address is, without changing the setup.
class Lookup : public QObject {
    Q_OBJECT

public:
    explicit Lookup(Engine engine) : m_engine(std::move(engine)) {}

    /// It is judged alone, in the environment of `request`. Empty text ends the lookup.
    void start(const QString& text, const Request& request);

    bool isBusy() const { return m_isBusy; }
    const std::optional<Choice>& found() const { return m_found; }
    /// Why there is no such package.
    const Findings& problems() const { return m_problems; }

Q_SIGNALS:
    void changed();

private:
    void finish(const std::optional<Choice>& found, const Findings& problems);

    Engine m_engine;
    bool m_isBusy = false;
    std::optional<Choice> m_found;
    Findings m_problems;
    Background m_work;
};

} // namespace opwright::gui
