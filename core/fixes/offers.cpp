#include "offers.h"

#include "core/common/storage.h"
#include "core/common/text.h"

#include <QMap>
#include <QRegularExpression>

namespace opwright {
namespace {

void setOption(Choices& choices, const QString& option, const QString& value)
{
    const QMap<QString, QString*> texts{{"cuda", &choices.cuda},
                                        {"compiler", &choices.compiler},
                                        {"deepspeed", &choices.release},
                                        {"arch", &choices.architectures},
                                        {"accelerator", &choices.accelerator}};
    if (QString* text = texts.value(option))
        *text = value;
    if (option == "deepspeed")
        choices.releaseIsInherited = true;
    if (option == "skip-failed")
        choices.skipFailed = true;
    if (option == "accelerator")
        choices.architectures = choices.cuda = {};
    if (option == "ops")
        choices.ops = value.split(',');
    if (option == "jobs")
        choices.jobs = value.toInt();
    if (option == "cpu-level" || option == "engine")
        choices.cpuLevel.clear();
    if (option == "engine") {
        choices.engine = Engine::Stock;
        choices.launcher.clear();
    }
}

} // namespace

QList<Offer> offersOf(const Findings& findings)
{
    QList<Offer> offers;
    for (const Finding& finding : findings) {
        for (const Fix& fix : finding.severity == Severity::Note ? QList<Fix>() : finding.fixes) {
            const auto same = [&](const Offer& offer) { return offer.fix.remedy == fix.remedy; };
            if (fix.canApply() && (fix.remedy.kind == Remedy::Kind::Drop ||
                                   std::none_of(offers.begin(), offers.end(), same)))
                offers << Offer{finding, fix};
        }
    }
    return offers;
}

void offerToDrop(Findings& findingsOfOp)
{
    for (Finding& finding : findingsOfOp) {
        if (finding.severity == Severity::Error) {
            finding.fixes << Fix{Text::tr("Go on without the ops that this concerns"),
                                 {},
                                 {.kind = Remedy::Kind::Drop, .grant = "drop"}};
        }
    }
}

Choices choicesAfter(const Offer& offer, Choices choices, const QStringList& ops)
{
    const Remedy& remedy = offer.fix.remedy;
    if (remedy.kind == Remedy::Kind::Drop) {
        choices.ops = ops;
        choices.ops.removeIf([&](const QString& name) { return offer.finding.ops.contains(name); });
    } else {
        setOption(choices, remedy.option,
                  remedy.kind == Remedy::Kind::Choose ? remedy.words.first() : QString());
    }
    return choices;
}

QString consequenceOf(const Remedy& remedy)
{
    if (!remedy.into.isEmpty()) {
        return Text::tr("It downloads %1 into %2, replacing what is there. Your environment is "
                        "not changed, and clearing Opwright's cache removes it.")
            .arg(remedy.words.filter(QRegularExpression("^[^-]")).join(", "),
                 ownToolPath(remedy.into));
    }
    if (remedy.grant == "torch")
        return Text::tr("It changes your environment's torch. Other packages that were compiled "
                        "for the present one may stop working.");
    switch (remedy.kind) {
    case Remedy::Kind::Pip:
    case Remedy::Kind::Conda:
        return Text::tr("It changes packages in your environment, but not torch.");
    case Remedy::Kind::System:
        return Text::tr("It installs packages for the whole system, with administrator rights.");
    case Remedy::Kind::Remove:
        return Text::tr("It deletes that file.");
    case Remedy::Kind::Recover:
        return remedy.words.contains("rebuild")
                   ? Text::tr("It runs that install again, with the same choices. What was "
                              "compiled is kept.")
                   : Text::tr(
                         "It puts back the files that the environment had before that install.");
    default:
        return {};
    }
}

} // namespace opwright
