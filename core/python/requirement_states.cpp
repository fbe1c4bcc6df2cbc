#include "requirement_states.h"

#include "core/base/json_values.h"
#include "core/model/failure.h"
#include "core/store/probe_cache.h"
#include "python_task.h"

#include <QDir>

namespace opwright {

RequirementStates statesOf(const QList<Requirement>& requirements, const QString& python,
                           const Environment& environment, const Context& context)
{
    // A bare name needs no evaluating.
    const QList<Requirement> asked =
        filtered(requirements, [](const Requirement& each) { return each.line != each.name; });
    if (asked.isEmpty())
        return {};
    const QStringList lines = mapped(asked, &Requirement::line);
    QStringList key{pythonTasksFingerprint(), python, environment.version.toString()};
    for (const Requirement& each : asked)
        key << each.line << environment.packages.value(each.name);
    // Extras and addresses depend on more than the package's version.
    const bool canRemember = std::ranges::all_of(asked, [](const Requirement& each) {
        return each.extras.isEmpty() && each.address.isEmpty();
    });
    QJsonObject answer = canRemember ? rememberedProbe(context, key) : QJsonObject();
    if (answer.isEmpty()) {
        const QJsonObject request{{"lines", arrayOf(lines)},
                                  {"versions", objectOf(environment.packages)}};
        const TaskResult result =
            runTask(context.commandFor(python), "requirements", request, context);
        if (!result.succeeded())
            throw Failure(Cause::PythonBroken, fact::path(python) + fact::detail(result.detail()));
        answer = result.answer;
        if (!stringsOf(answer["states"]).contains("unknown"))
            rememberProbe(context, key, answer);
    }
    const QMap<QString, RequirementState> named{{"met", RequirementState::Met},
                                                {"unmet", RequirementState::Unmet},
                                                {"elsewhere", RequirementState::Elsewhere},
                                                {"unknown", RequirementState::Unknown}};
    const QStringList names = stringsOf(answer["states"]);
    RequirementStates states;
    for (qsizetype index = 0; index < lines.size(); ++index)
        states[lines[index]] = named[names.value(index)];
    return states;
}

} // namespace opwright
