#include "log_dialog.h"

#include "core/base/files.h"
#include "core/wording/wording.h"

namespace opwright::gui {

LogDialog::LogDialog(const QString& file, const QStringList& ops, int line, QWidget* parent)
    : Dialog(tr("The job's log"), px::dialog, parent)
{
    // As a later child, it outlives the view.
    auto* model = new LogModel(this);
    LogView* view = addView(*model);
    view->setOps(ops);
    if (line > 0)
        view->showLine(line);
    tools().add((new Button("openLogs", tr("Open folder")))->does([file] {
        openOnDesktop(parentOf(file));
    }));
    m_reading.start(
        [model, file](const Background::Task& task) {
            QFile log(file);
            if (!log.open(QIODevice::ReadOnly))
                model->add(log.errorString().toUtf8());
            while (log.isOpen() && !log.atEnd() && !task.cancel.isCancelled()) {
                const QByteArray text = log.readLine();
                model->add(text.endsWith('\n') ? text.chopped(1) : text);
            }
        },
        [model](const Finding& finding) { model->add(summaryOf(finding).toUtf8()); });
}

LogDialog::LogDialog(LogModel& model, QWidget* parent)
    : Dialog(tr("The fix's log"), px::dialog, parent)
{
    addView(model);
}

LogView* LogDialog::addView(LogModel& model)
{
    // Enter is for showing a found line among its neighbours.
    addEnding(tr("Close"))->setAutoDefault(false);
    return body().add(new LogView(model, {}), 1);
}

} // namespace opwright::gui
