#include "fix.h"

namespace opwright {
namespace {

/// An empty value hands the choice back to Opwright.
void setOption(Request& request, Wanted& wanted, const QString& option, const QString& value)
{
    ToolChoices& tools = request.tools;
    const QMap<QString, QString*> texts{
        {"cuda", &tools.cuda}, {"compiler", &tools.compiler}, {"arch", &tools.architectures}};
    if (QString* text = texts.value(option))
        *text = value;
    if (option == "release") {
        wanted.spec = wanted.spec.section("==", 0, 0);
        wanted.release.clear();
        wanted.carried.release = value;
    }
    request.mayBreakOthers |= option == "break";
    request.wheels.asksThirdParties |= option == "publisher";
    request.skipFailed |= option == "skip-failed";
    if (option == "accelerator") {
        tools.accelerator = wanted.carried.accelerator = acceleratorNamed(value);
        tools.architectures = tools.cuda = {};
    }
    if (option == "ops")
        wanted.ops = value.split(',');
    if (option == "torch" && request.setup)
        request.setup->torch = value;
    if (option == "all" && request.setup)
        request.setup->addsUndeclared = true;
    if (option == "jobs")
        tools.jobs = value.toInt();
    if (option == "cpu-level")
        tools.cpuLevel = nativeName;
    if (option == "engine") {
        tools.cpuLevel = tools.launcher = {};
        tools.method = BuildMethod::Stock;
    }
}

} // namespace

Request Offer::appliedTo(Request request) const
{
    const Remedy& remedy = fix.remedy;
    Wanted& wanted = request.wanted(package());
    if (remedy.kind == Remedy::Kind::Drop) {
        wanted.ops = without(wanted.carried.selectedOps, finding.ops);
        wanted.carried.keptOps.clear();
    } else {
        setOption(request, wanted, remedy.option,
                  remedy.kind == Remedy::Kind::Choose ? remedy.words.first() : QString());
    }
    return request;
}

bool FixTrail::allows(const Offer& offer, const Request& request) const
{
    const bool dropsNoneOrAll =
        offer.fix.dropsOps() && (offer.finding.ops.isEmpty() ||
                                 offer.appliedTo(request).wanted(offer.package()).ops.isEmpty());
    return !dropsNoneOrAll && !m_offers.contains(offer);
}

} // namespace opwright
