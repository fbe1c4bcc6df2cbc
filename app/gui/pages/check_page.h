#pragma once

#include "changes_view.h"
#include "check_list.h"
#include "op_table.h"
#include "page.h"

namespace opwright::gui {

/// The verdict, its fixes, what will change, and the button that agrees to that.
class CheckPage : public Page {
    Q_OBJECT

public:
    explicit CheckPage(Flow& flow);

private:
    enum class Act { None, Install, FixAndInstall, Fix, Finish };

    void refresh() override;
    void showVerdict(const Assessment& assessment);
    void offer(Act act, const QString& text, const QString& note);
    QString costText(const QList<Offer>& fixes) const;
    QString installText() const;
    void act();
    void showOptions(std::optional<Subject> subject);

    CheckList* m_checks;
    OpTable* m_ops;
    ChangesView* m_changes;
    Button* m_options;
    Button* m_report;
    Button* m_again;
    Button* m_test;
    std::optional<Plan> m_plan;
    Act m_act = Act::None;
    bool m_showsVerdict = false;
    QTimer m_grace;
};

} // namespace opwright::gui
