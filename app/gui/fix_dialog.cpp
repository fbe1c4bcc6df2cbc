#include "fix_dialog.h"

#include "core/wording/wording.h"

#include <QBoxLayout>

namespace opwright::gui {

FixDialog::FixDialog(Engine engine, QList<Offer> offers, Situation situation, QWidget* parent,
                     FixTrail trail)
    : Dialog(offers.size() > 1 ? tr("Apply these fixes") : tr("Apply a fix"),
             {700, offers.size() > 1 ? 480 : 280}, parent),
      m_engine(std::move(engine)), m_offers(std::move(offers)),
      m_situation(std::move(situation)), m_fixed{.trail = std::move(trail)}
{
    QString grant;
    for (const Offer& offer : m_offers) {
        m_details->addHeading(textOf(offer.fix.titleInWizard.value_or(offer.fix.title)));
        m_details->addParagraph(headlineOf(offer.finding));
        m_details->addParagraph((consequenceOf(offer) + ' ' + downloadText(offer.fix)).trimmed());
        if (!offer.fix.command.isEmpty() && !offer.fix.own)
            m_details->addRows({{tr("Command"), offer.fix.command}});
        if (!offer.finding.is(Cause::TorchNotInstalled))
            grant += offer.fix.remedy.grant;
    }

    m_apply->setObjectName("applyFix");
    m_apply->setText(grant == "system"                          ? tr("&Install as administrator")
                     : grant == "torch" && m_offers.size() == 1 ? tr("&Change torch")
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
    if (!m_running) {
        QDialog::reject();
        return;
    }
    m_log->appendPlainText(tr("Stopping…"));
    m_work.cancel();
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
            task.deliver([this, fixed = applyAgreed(m_engine.with(task.cancel, {.logged = logged}),
                                                    m_offers, m_situation, m_fixed.trail)] {
                m_fixed = fixed;
                accept();
            });
        },
        [this](const Finding& finding) { showFailure(finding); });
}

void FixDialog::showFailure(const Finding& finding)
{
    m_running = false;
    Q_EMIT failed();
    if (finding.is(Cause::Cancelled)) {
        reject();
        return;
    }
    m_progress->hide();
    // After several, what is left to do has to be worked out anew.
    m_apply->setEnabled(m_offers.size() == 1);
    m_details->addFindings(m_engine.forThisHost({finding}));
}

} // namespace opwright::gui
