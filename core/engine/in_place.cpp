#include "in_place.h"

#include "core/base/json_values.h"
#include "core/formats/distributions.h"
#include "core/python/python_task.h"
#include "core/wheels/inspect.h"

#include <QDir>
#include <QJsonDocument>

namespace opwright {

InPlace splitForCheckout(const PackagePlan& plan, const PackageResult& result,
                         const QString& folder, JobContext& context)
{
    const QString checkout = plan.package.origin.checkout();
    const QString commands = checkout + "/compile_commands.json";
    const QStringList addedBefore =
        filesInPlaceOf(distributionsIn(plan.environment.sitePackages).value(plan.package.name))
            .values();
    // A file of that name that Opwright has not written is the user's own.
    const bool writesCommands = !result.compileCommands.isEmpty() &&
                                (!pathExists(commands) || addedBefore.contains(commands));
    const QJsonObject request{{"wheel", result.wheel},
                              {"folder", folder},
                              {"checkout", checkout},
                              {"added_before", arrayOf(addedBefore)},
                              {"also_added", writesCommands
                                                 ? QJsonObject{{fileNameOf(commands), commands}}
                                                 : QJsonObject()}};
    const TaskResult task = runTask(context.commandFor(plan.environment.python), "editable",
                                    about(plan.package, request), context, context.recordSink());
    if (!task.succeeded())
        throw Failure(task.finding(Cause::WheelUnreadable, fact::path(result.wheel)));
    InPlace parts{task.answer["wheel"].toString()};
    const QMap<QString, QString> copies = pairsOf(task.answer["copies"]);
    for (const auto& [path, copy] : copies.asKeyValueRange())
        parts.files.append({path, readFile(copy)});
    if (writesCommands)
        parts.files.append({commands, QJsonDocument(result.compileCommands).toJson()});
    return parts;
}

Findings hiddenByCheckout(const PackagePlan& plan)
{
    const Origin& origin = plan.package.origin;
    const auto isInCheckout = [&](const Op& op) {
        return op.module.contains('.') &&
               pathExists(origin.checkout() + '/' + op.module.section('.', 0, 0) + "/__init__.py");
    };
    // Below a project, the package's folder is not where its scripts are started.
    const bool isStartedThere = !plan.request.setup || origin.checkout() == plan.request.project;
    if (origin.kind != Origin::Kind::Folder || plan.supply() != Supply::Built || !isStartedThere ||
        std::ranges::none_of(plan.package.ops, isInCheckout))
        return {};
    const bool worksThere = QDir::current() == QDir(origin.checkout());
    return {makeFinding(Cause::CheckoutHidesInstall,
                        fact::path(origin.checkout()) + fact::python(plan.environment.python))
                .withSeverity(worksThere ? Severity::Error : Severity::Warning)};
}

} // namespace opwright
