#include "core/base/json_values.h"
#include "core/base/text.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QUrl>

namespace opwright::test {

/// Real VS Code, as code-server, in a real browser. tests/data/vscode works it from inside.
class VscodeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTasksRunAndTheirFindingsLeadToTheirLines()
    {
        const Sandbox box;
        box.hideUserTools();
        const QString project = box.path("my thesis (2)");
        setVariable("DRIVER_PYTHON", box.venv("my envs/picked"));
        setVariable("DRIVER_RESULT", box.path("seen.json"));
        box.venv("my thesis (2)/.venv");
        VERIFY_STATUS(runCli({"ide", "install", "vscode", "--project", project, "--yes"}), 0);
        copyTree(OPWRIGHT_SOURCE_DIR "/tests/data/vscode",
                 box.path("extensions/opwright.driver-1.0.0"));

        const QString programs = parentOf(providedPython("code-server"));
        setVariable("PATH", programs + ':' + qEnvironmentVariable("PATH"));
        // Its own extensions would otherwise report to their makers.
        setVariable("EXTENSIONS_GALLERY", "{}");
        writeFile(box.path(".local/share/code-server/User/settings.json"),
                  QJsonDocument(QJsonObject{{"telemetry.telemetryLevel", "off"}}).toJson());
        ChildProcess server({programs + "/code-server",
                             {"--auth=none", "--bind-addr=127.0.0.1:0", "--disable-workspace-trust",
                              "--disable-telemetry", "--disable-update-check", "--extensions-dir",
                              box.path("extensions")}},
                            CancelToken::never());
        QString address;
        while (address.isEmpty())
            address = captured(server.nextLine().value_or("listening on nothing"),
                               R"(listening on (\S+))");
        VERIFY_CONTAINS(address, "127.0.0.1");
        const ChildProcess browser({"/usr/bin/chromium-headless-shell",
                                    {"--no-sandbox", "--remote-debugging-port=0",
                                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                                     address + "?folder=" + QUrl::toPercentEncoding(project)}},
                                   CancelToken::never());

        QTRY_VERIFY_WITH_TIMEOUT(!readJson(box.path("seen.json")).isEmpty(), 90'000);
        const QJsonObject seen = readJson(box.path("seen.json"));
        QCOMPARE(seen["report"], 0);
        VERIFY_CONTAINS(readFile(project + "/deepspeed-setup.html"), "my envs/picked");
        QCOMPARE(seen["check"], 1);
        VERIFY_CONTAINS(seen["finding"]["line"].toString(), seen["finding"]["message"].toString());
        QCOMPARE(seen["broken"]["file"], project + "/pyproject.toml");
        QCOMPARE(seen["broken"]["line"], "name = oops");
    }
};

OPWRIGHT_SUITE(VscodeTest)

} // namespace opwright::test

#include "vscode_test.moc"
