#include "core/install/plain_requirements.h"
#include "core/python/requirement_states.h"
#include "core/rules/changes.h"
#include "core/rules/environment_rules.h"
#include "core/rules/fix_facts.h"
#include "core/rules/fixes.h"
#include "core/wording/wording.h"
#include "tests/support/install_scene.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// What an install or a fix does to the packages around it.
class ResolverTest : public QObject {
    Q_OBJECT

    std::optional<InstallScene> m_scene;

    void useInstaller(const QString& name)
    {
        m_scene.emplace(name == "uv" ? QString()
                                     : providedPython(name == "pip" ? "new-pip" : "old-pip"));
    }

    static void addInstallers()
    {
        QTest::addColumn<QString>("installer");
        for (const char* name : {"pip", "an old pip", "uv"})
            QTest::newRow(name) << name;
    }

private Q_SLOTS:
    void cleanup() { m_scene.reset(); }

    void onlyWhatMustChangeDoesAndWithinAllLimits_data() { addInstallers(); }

    void onlyWhatMustChangeDoesAndWithinAllLimits()
    {
        QFETCH(QString, installer);
        useInstaller(installer);
        for (const char* name : {"fine", "core"})
            m_scene->put(name, "1");
        m_scene->put("app", "1", "core<3");
        for (const char* name : {"fine", "core", "needed"}) {
            for (const char* version : {"2", "3"})
                m_scene->publish(name, version, name == QByteArray("needed") ? "core>=2;fine" : "");
        }
        setVariable("PIP_CONSTRAINT", m_scene->box.write("limits.txt", "needed<3 # ours\n"));
        m_scene->install({{"needed"}});
        QCOMPARE(m_scene->versionOf("fine") + m_scene->versionOf("core") +
                     m_scene->versionOf("needed"),
                 "122");
        QCOMPARE(entriesOf(m_scene->packages + "/deepspeed-0.2.dist-info", "direct_url.json"),
                 QStringList());
    }

    void aFixThatWouldBreakAPackageChangesNothing_data() { addInstallers(); }

    void aFixThatWouldBreakAPackageChangesNothing()
    {
        QFETCH(QString, installer);
        useInstaller(installer);
        m_scene->publish("core", "1");
        m_scene->put("core", "2");
        m_scene->put("app", "1", "core>=2");
        const QStringList before = m_scene->listing();
        const auto failure = failureOf([&] { m_scene->fix({"core<2"}); });
        VERIFY_CONTAINS(summaryOf(failure.value_or(Failure(Cause::UnknownError)).finding),
                        "app keeps the core>=2");
        QCOMPARE(m_scene->listing(), before);
    }

    void extrasAddressesAndMarkersAreKept_data() { addInstallers(); }

    void extrasAddressesAndMarkersAreKept()
    {
        QFETCH(QString, installer);
        useInstaller(installer);
        const auto privateWheel = [&](const QString& name, const QString& needs) -> QString {
            const QString wheel = m_scene->publish(name, "1", needs);
            const QString moved = m_scene->box.path(QFileInfo(wheel).fileName());
            QFile::rename(wheel, moved);
            // The index has a stranger's package of that name.
            m_scene->publish(name, "2");
            return name + " @ " + QUrl::fromLocalFile(moved).toString(QUrl::FullyEncoded);
        };
        m_scene->publish("speedup", "1");
        smallWheel(
            m_scene->box, "helper", "1",
            {{"requires", "Provides-Extra: fast\nRequires-Dist: speedup; extra == 'fast'\n"}});
        m_scene->install({{"helper"}});
        const QList<Requirement> lines{{"Helper[fast]>=1"},
                                       privateWheel("near", privateWheel("far", {})),
                                       {"absent; implementation_name == 'pypy'"}};
        const auto states = [&] {
            const RequirementStates byLine =
                statesOf(lines, m_scene->python, m_scene->plan().common().environment, here());
            return mapped(lines, [&](const Requirement& each) { return byLine[each.line]; });
        };
        using enum RequirementState;
        QCOMPARE(states(), (QList{Unmet, Unmet, Elsewhere}));
        m_scene->install(lines);
        for (const char* name : {"speedup", "near", "far"})
            QCOMPARE(m_scene->versionOf(name), "1");
        QCOMPARE(states(), (QList{Met, Met, Elsewhere}));
    }

    void anInstallBreaksOnlyWhatItsReviewHasNamed()
    {
        useInstaller("uv");
        m_scene->put("core", "1");
        m_scene->put("app", "1", "core<2");
        m_scene->publish("core", "2");
        QVERIFY(textsOf(changesOf(m_scene->plan({{"core>=2"}})))
                    .contains("Leave app without the core<2 that it requires."));
        m_scene->publish("needed", "1", "core>=2");
        QCOMPARE(causeThrownBy([&] { m_scene->install({{"needed"}}); }), "breaks-other-package");
        m_scene->install({{"core>=2"}});
        QCOMPARE(m_scene->versionOf("core"), "2");
    }

    void installingAgainMendsWithoutUpgrading()
    {
        useInstaller("uv");
        m_scene->put("core", "1");
        m_scene->put("needed", "1", "core");
        m_scene->publish("core", "2");
        writeFile(m_scene->packages + "/core/part.py", "damaged");
        m_scene->fix({"--force-reinstall", "needed==1"});
        QCOMPARE(m_scene->versionOf("core"), "1");
    }

    void whatPinsTorchMovesWithIt()
    {
        useInstaller("uv");
        m_scene->put("torch", "1");
        m_scene->put("vision", "1", "torch==1");
        m_scene->publish("torch", "2");
        m_scene->publish("vision", "2", "torch==2");
        const Facts facts = fixFactsOfLog({}, m_scene->plan().common()) + fact::suitableTorch("2");
        const Remedy remedy =
            offersOf({findingFromData(Cause::NoKernelImageTorch, facts)}).value(0).fix.remedy;
        QCOMPARE(remedy.words, (QStringList{"torch==2", "vision"}));
        m_scene->fix(remedy.words, remedy.grant);
        QCOMPARE(m_scene->versionOf("torch") + m_scene->versionOf("vision"), "22");
        VERIFY_STATUS(m_scene->rollback(), 0);
        QCOMPARE(m_scene->versionOf("torch") + m_scene->versionOf("vision"), "11");
    }

    void noSettingOfPipDivertsAnInstall()
    {
        useInstaller("pip");
        m_scene->publish("core", "1");
        m_scene->publish("needed", "1", "core");
        const QString elsewhere = m_scene->box.path("elsewhere");
        m_scene->box.write("pip.conf", "[global]\ntarget = " + elsewhere +
                                           "\nno-deps = yes\n[install]\nroot: " + elsewhere +
                                           "\nrequire_hashes = true\nuser = true\n");
        QCOMPARE(m_scene->plan().common().environment.installer.overriddenSettings,
                 (QStringList{"target", "root", "no-deps", "require-hashes"}));
        m_scene->install({{"needed"}});
        QCOMPARE(m_scene->versionOf("core") + m_scene->versionOf("deepspeed"), "10.2");
        QVERIFY(!QFile::exists(elsewhere));
    }

    void withNeitherPipNorUvThePipThatPythonCarriesServes()
    {
        useInstaller("uv");
        m_scene->publish("needed", "1");
        Plan plan = m_scene->plan({{"needed"}});
        plan.packages[0].machine.programs.uv.clear();
        QCOMPARE(installProblem(plan.common(), {}), Findings());
        QCOMPARE(resolveRequirements(plan, here()), QStringList{"needed==1"});
    }
};

OPWRIGHT_SUITE(ResolverTest)

} // namespace opwright::test

#include "resolver_test.moc"
