#include "background.h"

#include "core/model/failure.h"

namespace opwright::gui {

Background::~Background()
{
    abandon();
    for (QThread* thread : findChildren<QThread*>())
        thread->wait();
}

void Background::start(Work work, std::function<void(const Finding&)> failed)
{
    abandon();
    const auto token = m_current = std::make_shared<CancelToken>();
    const auto deliver = [this, token](std::function<void()> result) {
        QMetaObject::invokeMethod(this, [this, token, result = std::move(result)] {
            if (token == m_current)
                result();
        });
    };
    QThread* thread =
        QThread::create([token, deliver, work = std::move(work), failed = std::move(failed)] {
            try {
                work({*token, deliver});
            } catch (...) {
                deliver([failed, finding = currentFailure().finding] { failed(finding); });
            }
        });
    thread->setParent(this);
    connect(thread, &QThread::finished, thread, &QObject::deleteLater);
    thread->start();
}

void Background::cancel()
{
    if (m_current)
        m_current->cancel();
}

void Background::abandon()
{
    cancel();
    m_current.reset();
}

} // namespace opwright::gui
