#include "platform.h"

#include <QProcess>

#include <fcntl.h>
#include <io.h>

namespace opwright::platform {

AttachedRun runAttached(const QString& program, const QStringList& arguments,
                        const Variables& variables)
{
    constexpr auto endedByControlC = static_cast<int>(0xc000013a);
    // The child shares the console, and so gets Ctrl+C by itself.
    QProcess process;
    process.setProcessEnvironment(variables.toProcessEnvironment());
    process.setInputChannelMode(QProcess::ForwardedInputChannel);
    process.setProcessChannelMode(QProcess::ForwardedOutputChannel);
    process.setReadChannel(QProcess::StandardError);
    process.start(program, arguments);
    if (!process.waitForStarted())
        return {126};
    AttachedRun run;
    const int mode = _setmode(_fileno(stderr), _O_BINARY);
    while (process.state() != QProcess::NotRunning || process.bytesAvailable() > 0) {
        process.waitForReadyRead(100);
        const QByteArray bytes = process.readAll();
        run.keep(bytes);
        std::fwrite(bytes.constData(), 1, bytes.size(), stderr);
        std::fflush(stderr);
    }
    _setmode(_fileno(stderr), mode);
    run.status = process.exitCode();
    run.wasInterrupted = run.status == endedByControlC;
    return run;
}

void endBySignal(int /*number*/) {}

} // namespace opwright::platform
