#include "core/wording/wording.h"
#include "look/theme.h"
#include "wizard.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QIcon>

int main(int argc, char** argv)
{
    using opwright::gui::Wizard;
    const QApplication application(argc, argv);
    QApplication::setApplicationVersion(OPWRIGHT_VERSION);
    QApplication::setDesktopFileName("opwright");
    const opwright::Preferences preferences = opwright::Engine::preferences();
    opwright::useLanguage(preferences.languageInUse);
    opwright::gui::useTheme(preferences.theme);
    QApplication::setWindowIcon(QIcon(":/resources/icons/opwright.png"));

    QCommandLineParser parser;
    parser.setApplicationDescription(
        Wizard::tr("Builds, installs and proves DeepSpeed's ops and other torch extensions."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"python", Wizard::tr("Start with this interpreter chosen."), "PATH"});
    parser.addOption({"project", Wizard::tr("List this project's environment first."), "DIR"});
    parser.process(application);

    Wizard wizard(parser.value("python"), parser.value("project"));
    wizard.show();
    return QApplication::exec();
}
