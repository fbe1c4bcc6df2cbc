#include "suite.h"

#include "core/model/failure.h"
#include "core/packages/recipes.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>

#include <memory>

#ifdef QT_WIDGETS_LIB
#include "app/gui/look/theme.h"

#include <QApplication>
#endif

namespace opwright::test {
namespace {

QMap<QString, std::function<QObject*()>>& suites()
{
    static QMap<QString, std::function<QObject*()>> all;
    return all;
}

} // namespace

bool registerSuite(const QString& file, const std::function<QObject*()>& make)
{
    suites()[QFileInfo(file).baseName().remove("_test")] = make;
    return true;
}

const Package& deepSpeed()
{
    static const Package package = defaultPackage();
    return package;
}

Context here(const CancelToken& cancel)
{
    return {Host::current(), cancel};
}

bool removeOwnTools()
{
    return QDir(here().toolsFolder()).removeRecursively();
}

QString causeThrownBy(const std::function<void()>& action)
{
    const auto failure = failureOf(action);
    return failure ? idOf(failure->finding.cause) : "no failure";
}

QStringList causesOf(const Findings& findings)
{
    QStringList causes;
    for (const Finding& finding : findings)
        causes << idOf(finding.cause);
    return causes;
}

} // namespace opwright::test

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && !opwright::platform::isWindows())
        qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("OPWRIGHT_LANGUAGE", "en");
    // Real builds outlast the five minutes that QtTest allows a function. Qt 6.4 can also miss the
    // step from one function to the next, and then holds the whole suite to that limit.
    qputenv("QTEST_FUNCTION_TIMEOUT", "3600000");
#ifdef QT_WIDGETS_LIB
    const QApplication application(argc, argv);
    opwright::gui::useTheme("light");
#else
    const QCoreApplication application(argc, argv);
#endif
    const QStringList arguments = QCoreApplication::arguments().mid(1);
    const auto& suites = opwright::test::suites();
    if (!suites.contains(arguments.value(0))) {
        qCritical().noquote() << "Name a suite:" << suites.keys().join(", ");
        return 2;
    }
    const std::unique_ptr<QObject> suite(suites[arguments.first()]());
    return QTest::qExec(suite.get(), arguments);
}
