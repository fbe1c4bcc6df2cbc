#include "tests/support/sample.h"

#include "core/base/child_process.h"
#include "core/base/files.h"

namespace opwright::test {

void copySample(const QString& source)
{
    copyTree(OPWRIGHT_SOURCE_DIR "/tests/data/sample", source);
}

QString testThinProbe(const Sandbox& box, const QString& python, const QString& compiler)
{
    const QString source = box.path("probe");
    copySample(source);
    for (const char* file : {"op_builder/builder.py", "csrc/probe.cpp", "csrc/neighbour.cpp"})
        writeFile(source + '/' + file,
                  readFile(OPWRIGHT_SOURCE_DIR "/tests/data/thin/" + QFileInfo(file).fileName()));
    const CliRun built = runCli({"build", "--python", python, "--source", source, "--accelerator",
                                 "cpu", "--ops", "cpu_adam,cpu_lion", "--compiler", compiler,
                                 "--out", box.path("probes"), "--yes", "--json"});
    if (built.status != 0)
        return built.errors + built.output;
    const ProcessResult tested =
        runProgram({python,
                    {"-B", OPWRIGHT_SOURCE_DIR "/tests/python/test_thin.py",
                     built.json["wheel"].toString(), "Cpu"}},
                   CancelToken::never());
    return tested.succeeded() ? "passed" : tested.output;
}

Sample::Sample()
{
    setUp();
}

void Sample::startOver() const
{
    box.startOver();
    setUp();
}

void Sample::setUp() const
{
    copySample(source);
    hideGpus();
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
    outputOf("tar", {"-C", box.path(), "-czf", box.path(index + "/deepspeed-0.20.4.tar.gz"),
                     "deepspeed-0.20.4"});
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
