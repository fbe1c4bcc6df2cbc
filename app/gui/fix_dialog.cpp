#include "fix_dialog.h"

#include "core/wording/wording.h"

#include <QBoxLayout>

namespace opwright::gui {
FixDialog::FixDialog(Engine engine, const Offer& offer, Situation situation, QWidget* parent)
    : Dialog(tr("Apply a fix"), {680, 240}, parent), m_engine(std::move(engine)), m_offer(offer),
      m_situation(std::move(situation))
{
    m_details->addParagraph(summaryOf(offer.finding));
    m_details->addHeading(textOf(offer.fix.title));
    m_details->addParagraph(consequenceOf(offer));
    if (!offer.fix.command.isEmpty())
        m_details->addRows({{tr("Command"), offer.fix.command}});

    const QString& grant = offer.fix.remedy.grant;
    m_apply->setObjectName("applyFix");
    m_apply->setText(grant == "system"  ? tr("&Install as administrator")
                     : grant == "torch" ? tr("&Change torch")
                                        : tr("&Apply"));
    auto* buttons = makeButtons(QDialogButtonBox::Cancel);
    buttons->addButton(m_apply, QDialogButtonBox::ActionRole);
    m_progress->setRange(0, 0);
    m_progress->hide();
    m_log->hide();
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_details, 1);
    layout->addWidget(m_progress);
    layout->addWidget(m_log, 1);
    layout->addWidget(buttons);
    // Enter must not be enough for what reaches beyond Opwright's usual changes.
    (grant.isEmpty() ? m_apply : buttons->button(QDialogButtonBox::Cancel))->setDefault(true);
    connect(m_apply, &QPushButton::clicked, this, &FixDialog::apply);
}

void FixDialog::reject()
{
    if (m_running)
        m_work.cancel();
    else
        QDialog::reject();
}

void FixDialog::apply()
{
    m_running = true;
    m_apply->setEnabled(false);
    m_progress->show();
    m_log->show();
    resize(width(), std::max(height(), 480));
    m_work.start(
        [this](const Background::Task& task) {
            const auto logged = [&](const QString&, const QString& line) {
                task.deliver([this, line] { m_log->appendPlainText(line); });
            };
            m_engine.with(task.cancel, {.logged = logged})
                .apply(m_offer, m_situation, Elevation::Desktop);
            task.deliver([this] { accept(); });
        },
        [this](const Finding& finding) { showFailure(finding); });
}

void FixDialog::showFailure(const Finding& finding)
{
    m_running = false;
    if (finding.is(Cause::Cancelled)) {
        reject();
        return;
    }
    m_progress->hide();
    m_apply->setEnabled(true);
    m_details->addFindings(m_engine.forThisHost({finding}));
}

} // namespace opwright::gui
