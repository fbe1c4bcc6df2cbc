#include "fix.h"

namespace opwright {
namespace {

void setOption(Choices& choices, const QString& option, const QString& value)
{
    const QMap<QString, QString*> texts{{"cuda", &choices.cuda},
                                        {"compiler", &choices.compiler},
                                        {"release", &choices.release},
                                        {"arch", &choices.architectures},
                                        {"accelerator", &choices.accelerator}};
    if (QString* text = texts.value(option))
        *text = value;
    if (option == "release")
        choices.releaseIsInherited = true;
    if (option == "break")
        choices.mayBreakOthers = true;
    if (option == "skip-failed")
        choices.skipFailed = true;
    if (option == "accelerator") {
        choices.architectures = choices.cuda = {};
        choices.acceleratorIsDefault = false;
    }
    if (option == "ops")
        choices.ops = value.split(',');
    if (option == "jobs")
        choices.jobs = value.toInt();
    if (option == "cpu-level")
        choices.cpuLevel = nativeName;
    if (option == "engine") {
        choices.cpuLevel.clear();
        choices.method = BuildMethod::Stock;
        choices.launcher.clear();
    }
}

} // namespace

Choices Offer::appliedTo(Choices choices, const QStringList& ops) const
{
    const Remedy& remedy = fix.remedy;
    if (remedy.kind == Remedy::Kind::Drop) {
        choices.ops = ops;
        choices.keptOps.clear();
        choices.ops.removeIf([&](const QString& name) { return finding.ops.contains(name); });
    } else {
        setOption(choices, remedy.option,
                  remedy.kind == Remedy::Kind::Choose ? remedy.words.first() : QString());
    }
    return choices;
}

bool FixTrail::allows(const Offer& offer, const QStringList& ops) const
{
    const bool dropsNoneOrAll = offer.fix.dropsOps() && (offer.finding.ops.isEmpty() ||
                                                         offer.appliedTo({}, ops).ops.isEmpty());
    return !dropsNoneOrAll && !m_offers.contains(offer);
}

} // namespace opwright
