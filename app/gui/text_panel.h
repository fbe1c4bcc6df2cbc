#pragma once

#include "core/model/fix.h"

#include <QTextBrowser>

namespace opwright::gui {

/// Headings, lists and findings. All that it is given is shown as plain text.
class TextPanel : public QTextBrowser {
    Q_OBJECT

public:
    TextPanel(const QString& name, const QString& title);

    void reset();
    void addHeading(const QString& text);
    void addParagraph(const QString& text);
    void addList(const QStringList& items);
    void addRows(const QList<std::pair<QString, QString>>& rows);
    /// The findings' fixes come with Apply, or else with a command to copy.
    void addFindings(const Findings& findings, bool withFixes = true);
    void addSteps(const QList<Fix>& steps);
    /// Makes line numbers links, for when the log is there to jump in.
    void setLinksLines(bool links) { m_linksLines = links; }

Q_SIGNALS:
    void applyWanted(const opwright::Offer& offer);
    void ownCommandWanted(const opwright::OwnCommand& own);
    void lineWanted(int number);

protected:
    void changeEvent(QEvent* event) override;
    QVariant loadResource(int type, const QUrl& name) override;

private:
    void render();
    void addHtml(const QString& html);
    QString lineHtml(const LogLine& line) const;
    QString fixHtml(const Offer& offer);
    void follow(const QUrl& link);

    QString m_html;
    QList<Offer> m_offers;
    bool m_linksLines = false;
};

} // namespace opwright::gui
