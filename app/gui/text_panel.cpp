#include "text_panel.h"

#include "core/engine/engine.h"
#include "core/wording/wording.h"
#include "theme.h"
#include "widgets.h"

#include <QApplication>
#include <QMetaMethod>
#include <QScrollBar>

namespace opwright::gui {
namespace {

constexpr int followOnWidth = 100;

QString severityHtml(Severity severity)
{
    const auto label = [](const QString& word, Tone tone) {
        return QString("<img src='sign:%1' width=15 height=15 style='vertical-align:middle'> <b "
                       "class=tone%1>")
                   .arg(static_cast<int>(tone)) +
               word.toHtmlEscaped() + "</b> ";
    };
    if (severity == Severity::Error)
        return label(Text::tr("Error:"), Tone::Bad);
    return severity == Severity::Warning ? label(Text::tr("Warning:"), Tone::Caution)
                                         : label(Text::tr("Note:"), Tone::Note);
}

QString codeHtml(const QString& text)
{
    return "<code style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</code>";
}

QString listHtml(QStringList itemsAsHtml)
{
    itemsAsHtml.removeAll(QString());
    if (itemsAsHtml.isEmpty())
        return {};
    return "<ul style='margin:2px 0 6px 20px;-qt-list-indent:0'><li>" +
           itemsAsHtml.join("</li><li style='margin-top:4px'>") + "</li></ul>";
}

QString linkHtml(const QString& action, qsizetype index, const QString& text)
{
    return QString("<a href='%1:%2'>").arg(action).arg(index) + text.toHtmlEscaped() + "</a>";
}

} // namespace

TextPanel::TextPanel(const QString& name, const QString& title)
{
    setObjectName(name);
    setAccessibleName(title);
    setOpenLinks(false);
    setAcceptDrops(false);
    document()->setDocumentMargin(10);
    connect(this, &QTextBrowser::anchorClicked, this, &TextPanel::follow);
}

void TextPanel::reset()
{
    m_html.clear();
    m_offers.clear();
    clear();
}

void TextPanel::addHtml(const QString& html)
{
    m_html += html;
    render();
}

void TextPanel::render()
{
    // In the Windows 11 style this colour is a black that is nearly clear.
    const QColor shade = QApplication::palette().alternateBase().color();
    QString style = "code { background:" + shade.name(QColor::HexArgb) +
                    "} .quiet { color:" + colourOf(Tone::Quiet).name() + '}';
    for (const Tone tone : {Tone::Caution, Tone::Bad, Tone::Note})
        style +=
            QString(".tone%1 { color:%2 }").arg(static_cast<int>(tone)).arg(colourOf(tone).name());
    const int scrolled = verticalScrollBar()->value();
    document()->setDefaultStyleSheet(style);
    setHtml(m_html);
    verticalScrollBar()->setValue(scrolled);
}

void TextPanel::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        render();
}

QVariant TextPanel::loadResource(int /*type*/, const QUrl& name)
{
    const auto tone = static_cast<Tone>(name.path().toInt());
    const int size = qRound(15 * devicePixelRatio());
    return signOf(tone, colourOf(tone)).scaledToWidth(size, Qt::SmoothTransformation);
}

void TextPanel::addHeading(const QString& text)
{
    addHtml("<h4 style='margin:12px 0 4px 0'>" + text.toHtmlEscaped() + "</h4>");
}

void TextPanel::addParagraph(const QString& text)
{
    if (!text.isEmpty())
        addHtml("<p style='margin:4px 0'>" + text.toHtmlEscaped() + "</p>");
}

void TextPanel::addList(const QStringList& items)
{
    // An item's later lines are those of a file.
    addHtml(listHtml(mapped(items, [](const QString& item) {
        const QStringList lines = item.split('\n');
        return (QStringList{lines.first().toHtmlEscaped()} + mapped(lines.mid(1), codeHtml))
            .join("<br>");
    })));
}

void TextPanel::addRows(const QList<std::pair<QString, QString>>& rows)
{
    QString html = "<table cellspacing='2'>";
    for (const auto& [name, value] : rows) {
        html += "<tr><td class=quiet style='padding-right:16px;white-space:nowrap'>" +
                name.toHtmlEscaped() + "</td><td>" + value.toHtmlEscaped() + "</td></tr>";
    }
    addHtml(html + "</table>");
}

QString TextPanel::lineHtml(const LogLine& line) const
{
    const QString number = tr("Line %1").arg(line.number);
    if (line.number == 0)
        return codeHtml(line.text);
    return (m_linksLines ? linkHtml("line", line.number, number) : number.toHtmlEscaped()) + ": " +
           codeHtml(line.text);
}

QString TextPanel::fixHtml(const Offer& offer)
{
    const Fix& fix = offer.fix;
    const Phrase title = fix.titleInWizard.value_or(fix.title);
    // In the wizard, ops are left out by unticking them, or with "Install the rest".
    if (title.isEmpty() || fix.dropsOps())
        return {};
    QString html = textOf(title).toHtmlEscaped();
    const bool isOwnCommand =
        fix.own && isSignalConnected(QMetaMethod::fromSignal(&TextPanel::ownCommandWanted));
    if (fix.canApply() || (isOwnCommand && !fix.titleInWizard))
        html += " &nbsp;<b>" + linkHtml("apply", m_offers.size(), tr("Apply")) + "</b>";
    // What Opwright can do itself needs no command, unless an administrator may have to run it.
    if (!fix.command.isEmpty() && !fix.titleInWizard && !isOwnCommand &&
        (!fix.canApply() || fix.needsAdministrator()))
        html += " &nbsp;" + linkHtml("copy", m_offers.size(), tr("Copy")) + "<br>" +
                codeHtml(fix.command);
    m_offers << offer;
    return html;
}

void TextPanel::addSteps(const QList<Fix>& steps)
{
    addHtml(listHtml(mapped(steps, [this](const Fix& step) { return fixHtml({{}, step}); })));
}

void TextPanel::addFindings(const Findings& findings, bool withFixes)
{
    QString html;
    for (const Finding& finding : findings) {
        QString headline = headlineOf(finding);
        if (headline.endsWith(finding.evidence.text)) // It comes on a line of its own.
            headline.chop(finding.evidence.text.size());
        html += "<p style='margin:8px 0 2px 0'>" + severityHtml(finding.severity) +
                headline.toHtmlEscaped();
        if (!finding.evidence.text.isEmpty())
            html += "<br>" + lineHtml(finding.evidence);
        html += "</p>";
        if (withFixes)
            html += listHtml(mapped(Engine::fixesFor(finding), [&](const Fix& fix) {
                return fixHtml({finding, fix});
            }));
        QStringList followOns;
        for (const LogLine& line : finding.followOns)
            followOns << lineHtml({line.number, line.text.left(followOnWidth)});
        if (!followOns.isEmpty()) {
            html += "<p class=quiet style='margin:0 0 8px 20px'>" +
                    tr("These errors only follow from it:").toHtmlEscaped() + "<br>" +
                    followOns.join("<br>") + "</p>";
        }
    }
    addHtml(html);
}

void TextPanel::follow(const QUrl& link)
{
    const int number = link.path().toInt();
    if (link.scheme() == "line") {
        Q_EMIT lineWanted(number);
        return;
    }
    const Offer offer = m_offers.value(number);
    if (link.scheme() == "copy")
        copyAndSaySo(offer.fix.command, this);
    else if (offer.fix.canApply())
        Q_EMIT applyWanted(offer);
    else
        Q_EMIT ownCommandWanted(offer.fix.own.value());
}

} // namespace opwright::gui
