#pragma once

#include "core/base/cancel.h"
#include "core/model/finding.h"

#include <QObject>
#include <QThread>

#include <functional>
#include <memory>

namespace opwright::gui {

/// Runs one piece of work at a time off the window's thread. New work cancels the old, whose
/// results are then dropped.
class Background : public QObject {
public:
    struct Task {
        const CancelToken& cancel;
        /// Runs a function on the window's thread, unless newer work has started since.
        std::function<void(std::function<void()>)> deliver;
    };
    using Work = std::function<void(const Task&)>;

    ~Background() override;

    /// `failed` gets whatever the work throws, on the window's thread. That it was cancelled is a
    /// note.
    void start(Work work, std::function<void(const Finding&)> failed);
    /// What the work still delivers does arrive.
    void cancel();
    /// Cancels, and drops what the work still delivers.
    void abandon();

private:
    std::shared_ptr<CancelToken> m_current;
};

} // namespace opwright::gui
