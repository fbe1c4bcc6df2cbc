#include "help_page.h"

#include "app/gui/dialogs/dialog.h"
#include "core/base/files.h"

#include <QApplication>
#include <QDir>

namespace opwright::gui {
namespace {

/// As the packages for Windows and Linux carry it, and as a checkout has it; empty if it is absent.
QString manualFolder()
{
    const QDir programs(QCoreApplication::applicationDirPath());
    for (const char* place : {"docs", "../share/doc/opwright/docs", "../../docs"}) {
        if (programs.exists(place))
            return QDir::cleanPath(programs.filePath(place));
    }
    return {};
}

QWidget* wayRow(const QString& title, const QString& sentence, Button* button)
{
    return (new Row)
        ->add(new Column({new Label(title, Type::Strong), new Label(sentence, Type::Quiet)},
                         px::tight),
              1)
        ->add(button)
        ->padded();
}

} // namespace

HelpPage::HelpPage(Flow& flow) : Page(flow)
{
    setHeading(tr("Help"), tr("Choose an environment, tick what you need, and press Install. "
                              "Nothing changes before you have seen it on the Check page."));
    addWays();
    addKeys();
    addAbout();
    body().addStretch();
    addBackButton(PageId::Environment);
}

void HelpPage::addWays()
{
    Card* card = body().add(new Card);
    card->add(wayRow(
        tr("Something has failed elsewhere"),
        tr("Paste the output of pip, a compiler or a run, and get its cause and its fix."),
        (new Button("helpExplain", tr("Explain a log…")))->does([this] { m_flow.explainLog(); })));
    card->add(
        wayRow(tr("You want to ask someone"),
               tr("The setup report has what they will ask for, without your names and tokens."),
               (new Button("showReport", tr("Report…")))->does([this] { m_flow.showReport(); })));
    if (const QString folder = manualFolder(); !folder.isEmpty())
        card->add(wayRow(
            tr("The manual"), tr("It has guides, and every message with its fix."),
            (new Button("manual", tr("Open folder")))->does([folder] { openOnDesktop(folder); })));
}

void HelpPage::addKeys()
{
    body().add(sectionHead(tr("Keys")));
    Column* keys = body().add(new Card)->add((new Column({}, px::snug))->padded());
    for (const auto& [key, effect] : NamedValues{
             {"Enter", tr("Presses the blue button, unless another has the focus")},
             {"Tab, Shift+Tab", tr("Move the focus, and Space ticks or presses what has it")},
             {"Alt+1 … Alt+5", tr("Go to a step")},
             {"Ctrl+F", tr("Searches the packages, the ops or the log")},
             {"Esc", tr("Empties a search or closes a dialog")}})
        keys->add(namedValue(key, new Label(effect)));
}

void HelpPage::addAbout()
{
    const auto showLicence = [this] {
        auto* dialog = new Dialog(tr("Opwright's licence"), px::smallDialog, window());
        dialog->body()
            .add(textView("licence", tr("Opwright's licence")), 1)
            ->setPlainText(readFile(":/LICENSE"));
        dialog->addEnding(tr("Close"));
        dialog->open();
    };
    body().add(sectionHead(tr("About"), {link("showLicence", tr("Licence"), showLicence),
                                         link("aboutQt", tr("About Qt"), &QApplication::aboutQt)}));
    Column* about = body().add(named("about", new Card))->add((new Column({}, px::snug))->padded());
    for (const auto& [part, licence] :
         NamedValues{{"Opwright " OPWRIGHT_VERSION, "Apache-2.0"},
                     {QString("Qt ") + qVersion(), "LGPL-3.0-only"},
                     {"KArchive", "LGPL-2.0-or-later"},
                     {"yaml-cpp, toml++", "MIT"},
                     {"zlib", "Zlib"},
                     {"libbzip2", "bzip2-1.0.6"},
                     {tr("LLVM's CUDA headers and C++ library"), "Apache-2.0 WITH LLVM-exception"}})
        about->add(namedValue(part, new Label(licence)));
    about->add(new Label(tr("The full licences of these parts come with Opwright's packages."),
                         Type::Quiet));
}

} // namespace opwright::gui
