#include "sample.h"

#include "core/base/files.h"

namespace opwright::test {

Sample::Sample()
{
    outputOf("cp", {"-r", OPWRIGHT_SOURCE_DIR "/tests/data/sample", source});
    setVariable("CUDA_VISIBLE_DEVICES", "-1");
}

void Sample::setFactor(const QString& op, const QString& factor) const
{
    const QString code =
        QString("#include \"module.h\"\nSAMPLE_MODULE(%1_op, %2)\n").arg(op, factor);
    writeFile(source + "/csrc/" + op + ".cpp", code.toUtf8());
}

void Sample::publishIn(const QString& index) const
{
    makeFolder(box.path(index));
    outputOf("tar", {"-C", box.path(), "-czf", box.path(index + "/deepspeed-0.20.3.tar.gz"),
                     "deepspeed-0.20.3"});
    setVariable("PIP_NO_INDEX", "1");
    setVariable("PIP_FIND_LINKS", box.path(index));
}

CliRun Sample::run(const QStringList& words) const
{
    return runCli(words + QStringList{"--python", python, "--json"});
}

CliRun Sample::install(const QString& ops, const QStringList& more) const
{
    return run(
        QStringList{"install", "--source", source, "--accelerator", "cpu", "--ops", ops, "--yes"} +
        more);
}

} // namespace opwright::test
