// Starts as opwright-gui does, and prints a line once the first environment's button is painted.

#include "app/gui/wizard.h"
#include "core/wording/wording.h"

#include <QApplication>

#include <cstdio>

namespace {

struct FirstButtonWatch : QObject {
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::Paint && watched->objectName() == "start") {
            std::puts("usable");
            std::fflush(stdout);
            QApplication::exit();
        }
        return false;
    }
};

} // namespace

int main(int argc, char** argv)
{
    QApplication application(argc, argv);
    FirstButtonWatch watch;
    application.installEventFilter(&watch);
    const opwright::Preferences preferences = opwright::Engine::preferences();
    opwright::useLanguage(preferences.languageInUse);
    opwright::gui::useTheme(preferences.theme);
    opwright::gui::Wizard wizard;
    wizard.show();
    return QApplication::exec();
}
