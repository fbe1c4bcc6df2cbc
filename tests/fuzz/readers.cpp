// libFuzzer's entry. OPWRIGHT_FUZZED names the readers; each may answer or throw Failure.

#include "core/build/compiler_errors.h"
#include "core/build/wheel.h"
#include "core/common/files.h"
#include "core/common/secrets.h"
#include "core/common/text.h"
#include "core/config/config_ops.h"
#include "core/diagnosis/diagnose.h"
#include "core/discovery/deepspeed_record.h"
#include "core/discovery/machine.h"
#include "core/ide/vscode.h"
#include "core/install/distributions.h"
#include "core/install/transaction.h"

#include <QBuffer>
#include <QTemporaryDir>

namespace {

using namespace opwright;

const QTemporaryDir& scratch()
{
    static const QTemporaryDir folder;
    return folder;
}

QString asFile(const QString& name, const QByteArray& input)
{
    QFile file(scratch().filePath(name));
    makeFolder(parentOf(file.fileName()));
    if (file.open(QIODevice::WriteOnly))
        file.write(input);
    return file.fileName();
}

using Reader = void (*)(const QByteArray&);

const QMap<QByteArray, QList<Reader>> readers{
    {"logs", {[](const QByteArray& input) {
         QBuffer log;
         log.setData(input);
         log.open(QIODevice::ReadOnly);
         diagnose(log, "log", CancelToken::never());
     }}},
    {"configs",
     {[](const QByteArray& input) { opsOfConfig(asFile("config.json", input)); },
      [](const QByteArray& input) { opsOfConfig(asFile("config.yaml", input)); },
      [](const QByteArray& input) {
          asFile(".vscode/tasks.json", input);
          changesForVscode(
              {{"title", "opwright", {}}}, [](const IdeEntry&) { return true; }, scratch().path());
      },
      [](const QByteArray& input) {
          asFile(".opwright/last/journal.json", input);
          planRollback(scratch().path());
      },
      [](const QByteArray& input) {
          Secrets secrets;
          secrets.addVariable("NAME", input);
          withSafeAddresses(secrets.hiddenIn(input));
      }}},
    {"archives", {[](const QByteArray& input) { inspectWheel(asFile("a.whl", input)); }}},
    {"tools", {[](const QByteArray& input) {
         const QString text = withoutCredentials(platform::decodeOutput(input));
         clickableError(text);
         parseDeepSpeedRecord(text);
         pathsInRecord(text);
         firstError(text);
         Machine machine;
         readGpuListing(text, machine);
     }}}};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size)
{
    for (const Reader read : readers.value(qgetenv("OPWRIGHT_FUZZED"))) {
        try {
            read(QByteArray(data, static_cast<qsizetype>(size)));
        } catch (const Failure&) {
            continue;
        }
    }
    return 0;
}
