#include "commands.h"
#include "core/common/language.h"
#include "core/common/preferences.h"
#include "core/platform/platform.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    using namespace opwright;
    const QCoreApplication application(argc, argv);
    useLanguage(preferredLanguage());
    static CancelToken cancel;
    platform::cancelOnInterrupt(cancel);

    const QStringList arguments = QCoreApplication::arguments().mid(1);
    cli::Console console(arguments.contains("--json"));
    for (const Finding& problem : loadPreferences().problems)
        console.addFinding(problem);
    try {
        return static_cast<int>(cli::runCommand(cli::parseArguments(arguments), console, cancel));
    } catch (const Failure& failure) {
        console.fail({failure.finding});
        return static_cast<int>(failure.status);
    } catch (const Cancelled&) {
        console.fail({makeFinding("cancelled")});
        return static_cast<int>(Status::Cancelled);
    } catch (const std::exception& error) {
        console.fail({makeFinding("internal-error", {{"detail", error.what()}})});
        return static_cast<int>(Status::Failed);
    }
}
