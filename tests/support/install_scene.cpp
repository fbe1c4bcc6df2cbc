#include "tests/support/install_scene.h"

#include "core/discovery/environment_probe.h"
#include "core/install/installer.h"
#include "core/install/plain_requirements.h"
#include "core/install/remedies.h"
#include "core/wording/wording.h"
#include "tests/support/suite.h"

namespace opwright::test {

InstallScene::InstallScene(const QString& base)
    : python(base.isEmpty() ? box.venv("env") : box.venvOver("env", base)),
      packages(sitePackagesOf(python))
{
    for (const QString& name :
         QProcessEnvironment::systemEnvironment().keys().filter(QRegularExpression("^(PIP|UV)_")))
        qunsetenv(name.toUtf8());
    setVariable("PIP_FIND_LINKS", box.path("wheels"));
    setVariable("PIP_NO_INDEX", "1");
    setVariable("PIP_CONFIG_FILE", box.write("pip.conf", ""));
    setVariable("UV_CONFIG_FILE", box.write("uv.toml", "no-index = true"));
}

QString InstallScene::publish(const QString& name, const QString& version,
                              const QString& needs) const
{
    QString lines;
    for (const QString& each : needs.split(';', Qt::SkipEmptyParts))
        lines += "Requires-Dist: " + each + '\n';
    return smallWheel(box, name, version,
                      {{name + "/__init__.py", "v = '" + version.toUtf8() + '\''},
                       {name + "/part.py", version.toUtf8()},
                       {"requires", lines.toUtf8()}});
}

void InstallScene::put(const QString& name, const QString& version, const QString& needs) const
{
    outputOf("uv", {"pip", "install", "--quiet", "--no-cache", "--no-deps", "--python", python,
                    publish(name, version, needs)});
}

QString InstallScene::versionOf(const QString& name) const
{
    return readFile(packages + '/' + name + "/part.py");
}

Plan InstallScene::plan(const QList<Requirement>& requirements) const
{
    Situation situation{.package = deepSpeed(),
                        .machine = {.programs = {.uv = here().findProgram("uv")}},
                        .environment = probeEnvironment(python, here(), ProbeDepth::Files)};
    situation.package.version = "0.2";
    return {{{situation}}, requirements};
}

void InstallScene::install(const QList<Requirement>& requirements,
                           const std::function<void()>& beforeCommit) const
{
    const Plan whole = plan(requirements);
    JobContext context(here(), {}, textOf);
    Transaction transaction(whole.common().environment, {});
    installRequirements(whole, transaction, context);
    installWheel(whole.packages.first(), publish("deepspeed", "0.2"), transaction, context);
    beforeCommit();
    transaction.commit();
}

void InstallScene::fix(const QStringList& words, const QString& grant) const
{
    JobContext context(here(), {}, textOf);
    applyRemedy({.kind = Remedy::Kind::Pip, .words = words, .grant = grant}, plan().common(),
                Elevation::Unattended, context);
}

CliRun InstallScene::rollback() const
{
    return runCli({"rollback", "--python", python, "--yes", "--json"});
}

} // namespace opwright::test
