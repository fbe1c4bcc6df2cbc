#include "commands.h"

int main(int argc, char** argv)
{
    using namespace opwright;
    // Newer Qts say four lines about a locale that is not UTF-8, as in most containers and jobs.
    const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString&) {});
    const QCoreApplication application(argc, argv);
    qInstallMessageHandler(usual);
    const Preferences preferences = Engine::preferences();
    useLanguage(preferences.languageInUse);
    static CancelToken cancel;
    platform::cancelOnInterrupt(cancel);

    const QStringList arguments = QCoreApplication::arguments().mid(1);
    Engine::compileIfAsked(arguments, cancel);
    // What follows "--" belongs to a command of the user's.
    const QStringList own = arguments.mid(0, arguments.indexOf("--"));
    cli::Console console(own.contains("--json"), own.contains("--from-ide"));
    for (const Finding& problem : preferences.problems)
        console.addFinding(problem);
    const Engine engine = Engine().with(cancel, console.observer());
    try {
        return static_cast<int>(cli::runCommand({cli::parseArguments(arguments), engine, console}));
    } catch (...) {
        const Failure failure = currentFailure();
        console.fail(engine.forThisHost({failure.finding}));
        return static_cast<int>(failure.status);
    }
}
