#pragma once

#include "setup.h"
#include "table.h"
#include "text_panel.h"
#include "widgets.h"

#include <QLineEdit>

namespace opwright::gui {

class OpsPage : public Page {
    Q_OBJECT

public:
    explicit OpsPage(Setup& setup);
    void initializePage() override;
    bool isComplete() const override;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void useConfig(const QString& path);
    void usePackage();
    void addRows(const Assessment& assessment);
    void showVerdicts();
    void showDetails();
    void applyTicks();

    Setup& m_setup;
    QLineEdit* m_package = new QLineEdit;
    QLineEdit* m_settings = new QLineEdit;
    QWidget* m_presets = new QWidget;
    bool m_showsExtension = false;
    Table* m_table = new Table("ops", tr("Ops"), {tr("Op"), tr("Verdict"), tr("Purpose")});
    TextPanel* m_details = new TextPanel("opDetails", tr("About this op"));
    QLabel* m_summary = plainLabel("opsSummary");
};

} // namespace opwright::gui
