#include "supplying.h"

#include "core/packages/sources.h"
#include "core/rules/fix_facts.h"
#include "core/rules/planning.h"
#include "core/rules/wheel_choice.h"
#include "core/wheels/download.h"
#include "core/wording/wheel_words.h"
#include "job.h"

namespace opwright {
namespace {

class Supplier {
public:
    Supplier(const Plan& agreed, const Engine& engine, JobContext& context, JobResult& result)
        : m_agreed(agreed), m_plan(agreed), m_engine(engine), m_context(context), m_result(result)
    {
    }

    void run(const QMap<QString, QString>& sources, std::optional<Transaction>& transaction)
    {
        const bool isInSetup = transaction.has_value();
        const auto sourceOf = [&](const PackagePlan& each) {
            const QString known =
                each.package.origin.path.isEmpty() ? sources.value(each.name()) : QString();
            return known.isEmpty() && each.builds() ? obtainSource(each, m_context) : known;
        };
        while (true) {
            m_result.packages = emptyResultsFor(m_plan);
            if (!downloadWheels()) {
                if (!Job(m_plan, mapped(m_plan.packages, sourceOf), transaction, m_context,
                         m_result)
                         .run())
                    return;
                noteFailedProofs();
                // The job has undone its own transaction, and the environment's journals differ.
                if (!isInSetup) {
                    transaction.reset();
                    m_engine.forget();
                }
            }
            planAgain();
        }
    }

private:
    using Index = qsizetype;

    void passOver(Index index, const Finding& reason)
    {
        const PublishedWheel wheel =
            m_plan.packages[index].search.chosen.value_or(PublishedWheel());
        m_result.packages[index].search.passedOver.append({wheel.fileName, wheel.address, reason});
    }

    /// Returns whether any was awaited.
    bool downloadWheels()
    {
        bool wasAwaited = false;
        for (Index index = 0; index < m_plan.packages.size(); ++index) {
            // The cache may have been trimmed since the review.
            const auto& wheel = m_plan.packages[index].search.chosen;
            if (!wheel || !wheel->isRemote() || pathExists(wheel->file))
                continue;
            wasAwaited = true;
            const QString address = wheel->address;
            // A file that is gone again at once would be downloaded for ever.
            const auto failure =
                m_downloaded.contains(address)
                    ? makeFinding(Cause::WheelNotDownloaded, fact::detail(say(Say::NoSuchFile)))
                    : downloadWheel(m_plan.packages[index], m_context);
            m_downloaded << address;
            if (failure)
                passOver(index, *failure);
        }
        if (wasAwaited)
            m_context.startStage(say(Say::JudgingWheels));
        return wasAwaited;
    }

    void noteFailedProofs()
    {
        for (Index index = 0; index < m_plan.packages.size(); ++index) {
            const PackageResult& result = m_result.packages[index];
            const OpResult* failed = firstWhere(result.ops, &OpResult::hasFailed);
            const Finding* ofImport = firstWhere(result.findings, [](const Finding& each) {
                return each.is(Cause::PackageImportFailed);
            });
            if (!failed && ofImport && m_plan.packages[index].isKept)
                passOver(index, *ofImport);
            if (!failed || !m_plan.packages[index].canGiveWay())
                continue;
            const Phrase detail = failed->detail.isEmpty() && !failed->findings.isEmpty()
                                      ? summaryOf(failed->findings.first())
                                      : failed->detail;
            passOver(index, makeFinding(Cause::WheelUnsuitableProof,
                                        fact::op(failed->name) + fact::detail(detail)));
        }
    }

    /// Throws Failure if the next way is blocked, or takes more than was agreed.
    void planAgain()
    {
        Request request = m_plan.common().request;
        for (const PackageResult& each : std::as_const(m_result.packages))
            request.wanted(each.package.name).carried.passedOver = each.search.passedOver;
        const Assessment assessment = m_engine.assess(request);
        Plan next = makePlan(assessment);
        for (PackagePlan& each : next.packages) {
            each.pinsWheel &= m_agreed.pinsWheels();
            for (const PassedWheel& passed : without(each.search.passedOver, m_logged)) {
                m_context.log(sentenceOf(passed));
                m_logged << passed;
            }
        }
        m_result.packages = emptyResultsFor(next);
        if (!assessment.isReady() || !coversFallback(m_agreed, next))
            throw Failure(Cause::ReviewNeeded);
        m_plan = next;
        m_result.rolledBack = false;
        m_context.reportPlan(m_plan);
    }

    const Plan& m_agreed;
    Plan m_plan;
    const Engine& m_engine;
    JobContext& m_context;
    JobResult& m_result;
    QStringList m_downloaded;
    QList<PassedWheel> m_logged;
};

} // namespace

void supplyPackages(const Plan& agreed, const QMap<QString, QString>& sources,
                    std::optional<Transaction>& transaction, const Engine& engine,
                    JobContext& context, JobResult& result)
{
    Supplier(agreed, engine, context, result).run(sources, transaction);
}

QList<PackageResult> emptyResultsFor(const Plan& plan)
{
    return mapped(plan.packages, [](const PackagePlan& each) {
        return PackageResult{.package = each.chosenPart(),
                             .supply = each.supply(),
                             .accelerator = each.toolchain.accelerator,
                             .fixFacts = fixFactsOfJob(each),
                             .search = each.search};
    });
}

} // namespace opwright
