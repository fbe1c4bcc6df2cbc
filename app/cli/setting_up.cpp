#include "commands.h"
#include "core/base/json_values.h"
#include "core/protocol/json.h"
#include "core/wording/project_words.h"
#include "core/wording/wording.h"
#include "plain_text.h"

namespace opwright::cli {
namespace {

/// The entries that the user picks by their numbers; all of them for "a".
QStringList askAmong(Console& console, const QStringList& entries, const QString& question)
{
    console.sayNumbered(mapped(entries, [](const QString& entry) { return QStringList{entry}; }));
    const QString reply = console.ask(question).toLower();
    const QStringList numbers = reply.split(QRegularExpression(R"([,\s]+)"));
    return reply == "a" ? entries : nonEmpty(mapped(numbers, [&](const QString& number) {
        return entries.value(number.toInt() - 1);
    }));
}

/// Asks which file is meant, and which undeclared extensions are wanted.
Request withAnswers(Request request, Run& run)
{
    Groundwork work;
    const auto failure = failureOf([&] { work = run.engine.groundworkFor(request); });
    SetupChoices& choices = request.setup.value();
    if (failure && failure->finding.is(Cause::ProjectFilesSeveral)) {
        run.console.say(summaryOf(failure->finding));
        choices.files = askAmong(run.console, failure->finding.facts.text(Fact::Found).split(", "),
                                 Text::tr("Which do you mean? [numbers]"));
        if (!choices.files.isEmpty())
            return withAnswers(request, run);
    }
    if (failure)
        throw Failure(*failure);
    if (!work.undeclared.isEmpty() && (!work.pending().isEmpty() || work.dependencies.isEmpty())) {
        run.console.say(Text::tr("The project has extensions that it does not declare."));
        choices.added +=
            askAmong(run.console, work.undeclared,
                     Text::tr("Build which of them too? [numbers, a for all, or Enter for none]"));
    }
    return request;
}

} // namespace

Status runSetup(Run& run)
{
    Request request = run.invocation.request;
    for (const Finding& finding : run.engine.chooseForSetup(request, run.invocation.project))
        run.console.addFinding(finding);
    if (run.user.canAsk())
        request = withAnswers(request, run);
    return reviewAndRun(run.engine.settleTarget(run.engine.assess(request), run.user), run);
}

Status runUnpin(Run& run)
{
    const PinRemoval removal =
        run.engine.pinRemovalFor(run.invocation.project, run.invocation.request.first().spec);
    const Review review{textsOf(removal.changes)};
    QString text = describe(review);
    if (!run.invocation.dryRun) {
        run.console.say(std::exchange(text, Text::tr("The pin is removed.")).trimmed());
        run.user.requireConsent();
        run.engine.apply(removal);
    }
    run.console.answer(text, {{"changes", arrayOf(review.changes)}, {"findings", QJsonArray()}});
    return Status::Done;
}

} // namespace opwright::cli
