#include "probe_cache.h"

#include "core/base/json_values.h"
#include "core/model/failure.h"

#include <QDir>
#include <QJsonDocument>

namespace opwright {
namespace {

QString probeFile(const Host& host, const QStringList& key)
{
    return host.cachePath("probes/" + hashOf(key) + ".json");
}

QStringList paceKey(const QString& package)
{
    return {"pace", platform::processorModel(), package};
}

QStringList torchErrorKey(const QString& python, const Version& version)
{
    const QString prefix = QFileInfo(platform::prefixOfPython(python)).canonicalFilePath();
    const QString minor = majorMinor(version).toString();
    return {"torch's error", prefix, minor, stampOf(platform::sitePackagesInPrefix(prefix, minor))};
}

} // namespace

QJsonObject rememberedProbe(const Host& host, const QStringList& key)
{
    return readJson(probeFile(host, key));
}

void rememberProbe(const Host& host, const QStringList& key, const QJsonObject& result)
{
    // A cache that cannot be written only costs time.
    failureOf([&] { writeFile(probeFile(host, key), QJsonDocument(result).toJson()); });
}

double rememberedPace(const Host& host, const QString& package)
{
    return rememberedProbe(host, paceKey(package)).value("pace").toDouble(1);
}

void rememberPace(const Host& host, const QString& package, double pace)
{
    if (pace >= fastestPace)
        rememberProbe(host, paceKey(package), {{"pace", pace}});
}

QString rememberedTorchError(const Host& host, const QString& python, const Version& version)
{
    return rememberedProbe(host, torchErrorKey(python, version)).value("error").toString();
}

void rememberTorchError(const Host& host, const QString& python, const Version& version,
                        const QString& error)
{
    if (error != rememberedTorchError(host, python, version))
        rememberProbe(host, torchErrorKey(python, version), {{"error", error}});
}

ProcessResult askProgram(const QString& program, const QStringList& arguments,
                         const Context& context)
{
    const QStringList key = QStringList{program, stampOf({program})} + arguments;
    if (const QJsonObject known = rememberedProbe(context, key); !known.isEmpty())
        return {.output = known["output"].toString()};

    Command command{program, arguments, context.cleanVariables(), QDir::rootPath(), 10};
    command.environment.insert("LC_ALL", "C");
    ProcessResult outcome = runProgram(command, context.cancel);
    if (outcome.succeeded())
        rememberProbe(context, key, {{"output", outcome.output}});
    return outcome;
}

} // namespace opwright
