#include "deliver.h"

#include "core/base/json_values.h"
#include "core/python/python_task.h"
#include "core/store/stored_file.h"

#include <QUrl>

namespace opwright {
namespace {

/// Many static web servers do not list a folder. This is a simple index's page in its JSON form.
void writeListOfWheels(const QString& folder)
{
    static QMutex mutex;
    const QMutexLocker lock(&mutex);
    QJsonArray files;
    for (const QString& wheel : entriesOf(folder, "*.whl")) {
        if (const QJsonValue hash = readJson(wheel + ".json").value("sha256"); hash.isString())
            files << QJsonObject{{"filename", fileNameOf(wheel)},
                                 {"url", QString(QUrl::toPercentEncoding(fileNameOf(wheel)))},
                                 {"hashes", QJsonObject{{"sha256", hash}}},
                                 {"size", QFileInfo(wheel).size()}};
    }
    writeStored(folder + "/opwright-wheels.json", 1, {{"files", files}});
}

} // namespace

QString deliverWheel(const QString& wheel, QJsonObject manifest, const PackagePlan& plan,
                     const Host& host)
{
    const QByteArray content = readFile(wheel);
    const QString checksum = sha256(content);
    const QString folder = !plan.installs() ? plan.request.outputFolder
                                            : host.cachePath("wheels/" + checksum.left(12));
    QString destination = folder + '/' + fileNameOf(wheel);
    manifest["sha256"] = checksum;
    writeFile(destination, content);
    writeStored(destination + ".json", manifestFormat, manifest);
    if (!plan.installs())
        writeListOfWheels(folder);
    return destination;
}

QString deliverWithoutFailed(PackageResult& result, const PackagePlan& plan, JobContext& context)
{
    // A module goes with all its parts.
    const auto moduleOf = [&](const QString& op) { return plan.package.find(op)->module; };
    const QStringList going = mapped(namesOfFailed(result.ops), moduleOf);
    const QStringList survivors = filtered(
        result.survivors(), [&](const QString& op) { return !going.contains(moduleOf(op)); });
    if (survivors.isEmpty())
        return {};
    QJsonObject modules;
    for (OpResult& op : result.ops) {
        if (survivors.contains(op.name))
            continue;
        modules[op.name] = plan.package.find(op.name)->module;
        if (op.state != OpState::Failed) {
            op = {op.name,
                  OpState::Failed,
                  {},
                  {makeFinding(Cause::OpLeftOutCompanion, fact::op(op.name))}};
            context.report(plan.package.name, op);
        }
    }

    context.startStage(say(Say::PackingWithout, plan.package.title(), modules.keys()));
    const ScratchFolder scratch(context);
    const QJsonObject answer =
        repack(result.wheel, {{"modules", modules}}, scratch.path(), plan, context);
    return deliverWheel(answer["wheel"].toString(), answer["manifest"].toObject(), plan, context);
}

QJsonObject repack(const QString& wheel, QJsonObject request, const QString& folder,
                   const PackagePlan& plan, JobContext& context)
{
    request["wheel"] = wheel;
    request["folder"] = folder;
    request["modules"] = request.value("modules").toObject();
    const Command python{plan.environment.python, {}, context.cleanVariables(), folder};
    const TaskResult result =
        runTask(python, "repack", about(plan.package, request), context, context.logSink());
    if (!result.succeeded())
        throw Failure(result.finding(Cause::WheelUnreadable, fact::path(wheel)));
    return result.answer;
}

} // namespace opwright
