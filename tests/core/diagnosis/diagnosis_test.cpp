#include "core/diagnosis/diagnosis.h"
#include "core/wording/wording.h"
#include "tests/support/logs.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

namespace opwright::test {

class DiagnosisTest : public QObject {
    Q_OBJECT

    static QByteArray logOf(const QString& number) { return readFile(casePath(number + ".log")); }

private Q_SLOTS:
    void theRightCauseComesFirst_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QStringList>("causes");
        QCOMPARE(logCases().size(), entriesOf(casePath({}), "*.log").size());
        for (const LogCase& each : logCases())
            QTest::newRow(qPrintable(each.file)) << each.file << each.causes;
    }

    void theRightCauseComesFirst()
    {
        QFETCH(QString, file);
        QFETCH(QStringList, causes);
        const QByteArray log = readFile(casePath(file));
        QVERIFY2(errorsOfLog(log).size() <= (causes.isEmpty() ? 0 : 1),
                 qPrintable(errorsOfLog(log).join(' ')));
        if (causes.isEmpty())
            return;
        const Finding first = findingsOfLog(log).value(0);
        QVERIFY2(causes.contains(idOf(first.cause)), qPrintable(idOf(first.cause)));
        VERIFY_CONTAINS(log.split('\n').value(first.evidence.number - 1), first.evidence.text);
    }

    void otherWordings_data()
    {
        QTest::addColumn<QString>("log");
        QTest::addColumn<QStringList>("causes");
        const auto row = [](const char* log, const QStringList& causes) {
            QTest::newRow(log) << log << causes;
        };
        row("a.cpp:3:10: 致命错误：libaio.h：没有那个文件或目录", {"libaio-missing"});
        row("a.h:9:10: erreur fatale: Python.h : Aucun fichier ou dossier de ce type",
            {"python-headers-missing"});
        row("a.h:9:10: fatal error: 'cusparse.h' file not found", {"cuda-header-missing"});
        row("a.h(9): fatal error C1083: 无法打开包括文件: “corecrt.h”: No such file",
            {"windows-sdk-missing"});
        row("/usr/bin/ld: -lcurand kann nicht gefunden werden", {"cuda-library-not-found-at-link"});
        row("ld.lld: error: unable to find library -lcudart", {"cuda-library-not-found-at-link"});
        row("ValueError: invalid literal for int() with base 10: '0a'", {"torch-unknown-arch"});
        row("nvcc fatal   : Unsupported gpu architecture 'compute_60'", {"nvcc-dropped-old-arch"});
        row("nvcc fatal   : Unsupported gpu architecture 'compute_120'", {"nvcc-too-old-for-gpu"});
        row("ImportError: async_io_op.so: undefined symbol: io_submit", {"libaio-missing"});
        row("torch.OutOfMemoryError: CUDA out of memory.", {"gpu-out-of-memory"});
        row("x86_64-linux-gnu-gcc: error: language Host not recognized\n"
            "    \"ERROR: Can not execute `setup.py` since setuptools is not available in \"",
            {"cxx-toolchain-missing"});
        row("ERROR: Can not execute `setup.py` since setuptools is not available in the build",
            {"build-tools-missing"});
        row("c++: error: unrecognized command-line option '-qopenmp'", {"cxx-toolchain-missing"});
        row("File \"/tmp/pip-install-a/deepspeed_b/deepspeed/runtime/base_optimizer.py\", line 21\n"
            "TypeError: 'type' object is not subscriptable",
            {"deepspeed-release-unsuitable"});
        row("AttributeError: module 'torch.jit' has no attribute 'script'.",
            {"source-does-not-fit-torch"});
        row("ImportError: DLL load failed while importing cpu_adam_op: An Application Control "
            "policy has blocked this file.",
            {"application-control"});
        row("RuntimeError: use_libuv was requested but PyTorch was build without libuv support",
            {"libuv-unavailable"});
        row("RuntimeError: Distributed package doesn't have NCCL built in", {"nccl-unavailable"});
        row("cccl/cuda/std/__cccl/preprocessor.h(23): fatal error C1189: #error:  MSVC/cl.exe with "
            "traditional preprocessor is used.",
            {"cccl-needs-standard-preprocessor"});
        row("c10/cuda/CUDACachingAllocator.h(105): error: invalid combination of type specifiers",
            {"torch-header-breaks-msvc"});
        row("LINK : fatal error LNK1181: cannot open input file 'cublas.lib'",
            {"cuda-library-not-found-at-link"});
        row("ModuleNotFoundError: No module named 'resource'", {"unix-only-module"});
        row("bash: line 3: ds_report: command not found", {"deepspeed-command-not-found"});
        row("NCCLUtils.hpp(5): fatal error C1083: Cannot open include file: 'sched.h'",
            {"dc-op-on-windows"});
        row("  File 'matmul_ext.py', line 27, in is_nfs_path\nFileNotFoundError: [WinError 2] No "
            "file",
            {"triton-df-on-windows"});
        row("ERROR: Could not find a version that satisfies the requirement a==1.2 (from versions: "
            "1.1, 1.2)",
            {"pip-discarded-release"});
        row("ERROR: Could not find a version that satisfies the requirement a==1.2 (from versions: "
            "1.2.1, 11.2)",
            {"no-such-version"});
        row("ImportError: a<=2 is required for a normal functioning of this module, but found "
            "a==3.",
            {"version-outside-callers-range"});
        row("ModuleNotFoundError: No module named 'op_builder'", {"broken-source-archive"});
        row("ModuleNotFoundError: No module named 'deepspeed.ops'; 'deepspeed' is not a package",
            {"package-shadowed"});
        row("ModuleNotFoundError: No module named 'mmcv._ext'", {"extension-not-built"});
        row("ImportError: libc10.so: cannot open shared object file: No such file",
            {"import-torch-first"});
        row("a.cu(3): error: identifier 'THCudaCheck' is undefined", {"source-does-not-fit-torch"});
        row("a.h:3:1: error: 'uint32_t' does not name a type", {"source-lacks-include"});
        row("a.cu:1:10: fatal error: glm/vec3.hpp: No such file or directory",
            {"submodule-missing"});
        row("AttributeError: module 'torch.distributed' has no attribute 'ReduceOp'",
            {"torch-lacks-distributed"});
        row("a.cpp:1:10: fatal error: x86intrin.h: No such file or directory", {"x86-only-source"});
        row("ImportError: cannot import name 'A' from partially initialized module "
            "'deepspeed.ops.transformer.inference'",
            {"triton-circular-import"});
        row("in mpi_discovery\nModuleNotFoundError: No module named 'mpi4py'",
            {"launcher-not-used"});
        row("DeepSpeedConfigError: Elastic training has been removed; see",
            {"config-not-accepted-by-release"});
        row("Traceback (most recent call last):\n  File 'a.py', line 1, in <module>",
            {"unknown-error"});
        row("  File 'a.py', line 1, in main\n    run()", {"unknown-error"});
        row("run.sh: line 4: srun: command not found", {"unknown-error"});
        row("make: *** [Makefile:3: all] Error 2", {"unknown-error"});
        row("Exception ignored in: <function A.__del__>\nTraceback (most recent call last):\n  "
            "File 'a.py', line 1, in __del__\nTypeError: none",
            {});
        row("In file included from /usr/include/python3.8/Python.h:8,", {});
        row("/usr/include/libaio.h:12:3: warning: unused; the error is ignored", {});
        row("image.py:13: UserWarning: Failed to load image: undefined symbol: _ZN3c104warnE", {});
        row("W tensorflow/dso_loader.cc:64] dlerror: libcudart.so.11.0: cannot open shared object "
            "file",
            {});
        row("test.c:(.text+0xe): undefined reference to `io_pgetevents'\ncollect2: error: ld "
            "returned 1",
            {});
        row("ERROR: pip's dependency resolver does not currently take into account all", {});
        row("     41     assert cuda_home is not None, \"CUDA_HOME does not exist\"", {});
        row("g++ -Werror=format-security -lcurand -o skilled.so", {});
    }

    void otherWordings()
    {
        QFETCH(QString, log);
        QFETCH(QStringList, causes);
        QCOMPARE(errorsOfLog(log.toUtf8()), causes);
    }

    void realCompilerOutputNamesItsCause_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("flag");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* code, const char* flag, const char* cause) {
            QTest::addRow("%s %s", code, flag) << code << flag << cause;
        };
        row("#include <Python.h>", "--sysroot=/absent", "python-headers-missing");
        row("#include <libaio.h>", "--sysroot=/absent", "libaio-missing");
        row("#include <cuda_profiler_api.h>", "--sysroot=/absent", "cuda-header-missing");
        row("#include <vector>", "-nostdinc++", "cxx-toolchain-missing");
        row("int main() {}", "-lcurand_absent", "cuda-library-not-found-at-link");
        row("#include <immintrin.h>\nauto f(float* a) { return _mm512_loadu_ps(a); }", "-w",
            "cpu-simd-flag-mismatch");
        row("int main() { Killed; }", "-w", "unknown-error");
    }

    void realCompilerOutputNamesItsCause()
    {
        LINUX_ONLY;
        QFETCH(QString, code);
        QFETCH(QString, flag);
        QFETCH(QString, cause);
        const Sandbox box;
        const Command gcc{
            "g++",
            {box.write("a.cpp", code), flag, "-fdiagnostics-color=always", "-o", box.path("a")}};
        QCOMPARE(errorsOfLog(runProgram(gcc, CancelToken::never()).output.toUtf8()),
                 QStringList{cause});
    }

    void followOnErrorsFoldUnderTheRoot()
    {
        const Findings findings = findingsOfLog(logOf("012"));
        QCOMPARE(causesOf(findings), QStringList{"cuda-library-not-found-at-link"});
        QCOMPARE(findings[0].evidence.number, 8);
        QCOMPARE(findings[0].ops, QStringList{"cpu_adam"});
        VERIFY_CONTAINS(summaryOf(findings[0]), "libcurand");
        VERIFY_CONTAINS(findings[0].followOns.last().text, "cpu_adam.so: cannot open");
    }

    void independentCausesAreAllListed()
    {
        const Findings findings = findingsOfLog(logOf("088") + logOf("019") + logOf("068"));
        QCOMPARE(causesOf(findings).mid(0, 2),
                 (QStringList{"cuda-header-missing", "python-headers-missing"}));
        QCOMPARE(findings[0].ops + findings[1].ops, (QStringList{"fused_adam", "cpu_adam"}));
        QVERIFY(!hasError(findings.mid(2)));
    }

    void probeNoiseIsExplainedAsHarmless()
    {
        for (const char* number : {"023", "025", "071"}) {
            Findings findings = findingsOfLog(logOf(number));
            findings.removeIf([](const Finding& each) { return each.severity == Severity::Error; });
            VERIFY_CONTAINS(summaryOf(findings.value(0)), "harmless");
        }
    }

    void anUnknownCauseShowsTheFirstRealError()
    {
        const Findings findings = findingsOfLog("  error: subprocess-exited-with-error\n"
                                                "No CUDA runtime is found\n"
                                                "a.cpp:1:1: error: 'x' does not name a type\n"
                                                "a.cpp:2:1: error: 'y' does not name a type\n");
        QCOMPARE(causesOf(findings), QStringList{"unknown-error"});
        QCOMPARE(findings[0].evidence.number, 3);
    }

    void whatFailedBeforeASuccessfulInstallIsNoError()
    {
        const Findings findings =
            findingsOfLog(logOf("041") + "Successfully installed deepspeed-0.5.0\n");
        QVERIFY(!hasError(findings));
        QCOMPARE(
            errorsOfLog(logOf("041") + "Successfully installed deepspeed-0.5.0\n" + logOf("047")),
            QStringList{"deepspeed-too-old-for-torch"});
    }

    void onlyPlainWordsOfALogBecomeFacts()
    {
        QCOMPARE(findingsOfLog("Unknown CUDA arch (9.0+PTX)")[0].facts.text(Fact::Arch), "9.0+PTX");
        for (const QByteArray text : {"`id`; <b>", "--index-url", "a/../b"})
            QVERIFY(!findingsOfLog("Unknown CUDA arch (" + text + ")")[0].facts.has(Fact::Arch));
    }

    void findingsOfAJobPointIntoItsLogFile()
    {
        const Sandbox box;
        Findings findings = recognise("as: No space left on device", deepSpeed());
        pointIntoLog(findings,
                     box.write("job.log", "one\n\n[cpu_adam] as: No space left on device\n"));
        QCOMPARE(findings.value(0).evidence.number, 3);
    }

    void inOurOwnBuildAnErrorIsThatOfThePackageBeingBuilt()
    {
        const auto causeFor = [](const Package& package) {
            const QString error = "k.cpp:1:10: fatal error: THC/THC.h: No such file or directory\n";
            return idOf(
                explainFailure({.output = error}, Cause::BuildFailed, Known<>(), package)[0].cause);
        };
        QCOMPARE(causeFor(deepSpeed()), "deepspeed-too-old-for-torch");
        QCOMPARE(causeFor({.name = "points"}), "source-does-not-fit-torch");
    }

    void inOurOwnBuildAHarmlessWarningIsNeverTheCause()
    {
        const QString warning = "No CUDA runtime is found, using CUDA_HOME='/usr/local/cuda'\n";
        const QString ending = "error: command 'g++' failed with exit status 1\n";
        const QString link = "/usr/bin/ld: cannot find cpu_adam.o: No such file or directory";
        QCOMPARE(idOf(explainFailure({.output = warning + ending}, Cause::BuildFailed, Known<>(),
                                     deepSpeed())
                          .first()
                          .cause),
                 "build-failed");
        QCOMPARE(textOf(firstError({.output = warning + link + '\n' + ending})), link);
    }
};

OPWRIGHT_SUITE(DiagnosisTest)

} // namespace opwright::test

#include "diagnosis_test.moc"
