#include "log_dialog.h"

#include "log_view.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFile>
#include <QPushButton>

namespace opwright::gui {

LogDialog::LogDialog(const QString& file, const QStringList& ops, int line, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(file);
    setAttribute(Qt::WA_DeleteOnClose);
    resize(960, 560);
    auto* view = new LogView(m_model);
    view->setOps(ops);
    if (line > 0)
        view->showLine(line);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    // Enter is for showing a found line among its neighbours.
    buttons->button(QDialogButtonBox::Close)->setAutoDefault(false);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(view);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_reading.start([this, file](const CancelToken& cancel, const Background::Deliver&) {
        QFile log(file);
        if (!log.open(QIODevice::ReadOnly))
            m_model.add(log.errorString().toUtf8());
        while (log.isOpen() && !log.atEnd() && !cancel.isCancelled()) {
            const QByteArray text = log.readLine();
            m_model.add(text.endsWith('\n') ? text.chopped(1) : text);
        }
    });
}

} // namespace opwright::gui
