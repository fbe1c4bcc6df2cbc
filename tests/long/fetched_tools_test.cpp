#include "tests/support/broken_tools.h"
#include "tests/support/fix_scene.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

namespace opwright::test {

/// A fix downloads a tool, and a real op is built with it.
class FetchedToolsTest : public QObject {
    Q_OBJECT

    std::optional<FixScene> m_scene;

private Q_SLOTS:
    void init() { m_scene.emplace(); }
    void cleanup() { m_scene.reset(); }

    void withEveryToolkitHiddenACudaOpBuildsAndOutlivesItsToolkit()
    {
        m_scene->box.hideUserTools();
        if (!m_scene->canHide(entriesOf("/opt", "cuda*") +
                              QStringList{"/usr/local", "/usr/bin/nvcc", wheelToolkit() + "/bin",
                                          wheelToolkit() + "/nvvm",
                                          wheelToolkit() + "/include/crt"}))
            QSKIP("This system allows no mount namespace to hide its toolkit in.");
        const QStringList torchsOwnTry{
            m_scene->python, "-c",
            "from torch.utils.cpp_extension import *; CUDAExtension('a', ['a.cu'])"};
        const ProcessResult real =
            runProgram({m_scene->launcher.first(), m_scene->launcher.mid(1) + torchsOwnTry},
                       CancelToken::never());
        QCOMPARE(errorsOfLog(real.output.toUtf8()), QStringList{"cuda-toolkit-not-found"});
        m_scene->verifyFixed("cuda-toolkit-not-found", "install",
                             {"--ops", "fused_adam,random_ltd", "--arch", "8.6"});
        m_scene->verifyWorksWithoutOwnTools("random_ltd", "loaded");
    }

    void withEveryCompilerHiddenAnOpBuildsAndOutlivesItsCompiler()
    {
        m_scene->box.hideUserTools();
        if (!m_scene->canHide(entriesOf("/usr/bin", "*++*") + QStringList{"/usr/local", "/opt/rh"}))
            QSKIP("This system allows no mount namespace to hide its compilers in.");
        m_scene->verifyFixed("cxx-toolchain-missing", "install", {"--ops", "cpu_adam"});
        m_scene->verifyWorksWithoutOwnTools("cpu_adam", "ran");
    }

    void libaioIsPackedWithTheOp()
    {
        m_scene->verifyFixed("libaio-missing", "install",
                             {"--ops", "async_io", "--compiler", bareCompiler(m_scene->box)});
        m_scene->verifyWorksWithoutOwnTools("async_io", "ran");
        const QString folder = sitePackagesOf(m_scene->python) + "/deepspeed/ops/aio";
        VERIFY_CONTAINS(outputOf("ldd", entriesOf(folder, "async_io*.so")),
                        "libaio.so.1 => " + folder);
    }
};

OPWRIGHT_SUITE(FetchedToolsTest)

} // namespace opwright::test

#include "fetched_tools_test.moc"
