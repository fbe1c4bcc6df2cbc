#include "page.h"

#include "widgets.h"

namespace opwright::gui {

Page::Page(const QString& name, const QString& purpose)
{
    setAccessibleName(name);
    setAccessibleDescription(purpose);
    QLabel* heading = plainLabel({}, name);
    emphasise(heading, 1.6);
    QLabel* sentence = plainLabel({}, purpose);
    sentence->setForegroundRole(QPalette::PlaceholderText);
    m_layout->setContentsMargins(10, 12, 10, 4);
    m_layout->setSpacing(8);
    m_layout->addWidget(heading);
    m_layout->addWidget(sentence);
    m_layout->addSpacing(4);
}

} // namespace opwright::gui
