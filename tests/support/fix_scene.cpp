#include "tests/support/fix_scene.h"

#include "core/store/own_tools.h"
#include "tests/support/broken_tools.h"
#include "tests/support/suite.h"

namespace opwright::test {

FixScene::FixScene()
{
    hideGpus();
}

FixScene::~FixScene()
{
    removeOwnTools();
}

void FixScene::startOver() const
{
    box.startOver();
    hideGpus();
    removeOwnTools();
}

CliRun FixScene::run(const QString& command, const QStringList& choices) const
{
    return runCli(QStringList{command, "--python", python, "--json"} + choices, launcher);
}

void FixScene::verifyFixed(const QString& cause, const QString& command,
                           const QStringList& choices) const
{
    const CliRun broken = run("install", choices + QStringList{"--yes"});
    VERIFY_STATUS(broken, 1);
    QVERIFY2(broken.causes().contains(cause), qUtf8Printable(broken.output));
    const CliRun fixed = run(command, choices + QStringList{"--fix", "--yes"});
    VERIFY_STATUS(fixed, 0);
    QCOMPARE(fixed.json["applied"][0]["cause"], cause);
}

void FixScene::verifyWorksWithoutOwnTools(const QString& op, const QString& state) const
{
    QVERIFY(!ownTools(here(), "*").isEmpty());
    QVERIFY(removeOwnTools());
    const CliRun verify = run("verify", {});
    VERIFY_STATUS(verify, 0);
    QCOMPARE(verify.ops().value(op), state);
}

bool FixScene::canHide(const QStringList& paths)
{
    launcher = hiding(box, paths);
    return runCli({"--version"}, launcher).status == 0;
}

} // namespace opwright::test
