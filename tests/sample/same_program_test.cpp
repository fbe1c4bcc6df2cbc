#include "core/base/json_values.h"
#include "core/base/text.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

#include <QJsonDocument>

namespace opwright::test {

/// Code that Opwright does not know computes what it does under pip. With real torch and gcc.
class SameProgramTest : public QObject {
    Q_OBJECT

    Sandbox m_box;
    QString m_python = m_box.venvWithRequirements("env");
    QString m_source = m_box.path("my source");

    static QString code(const QString& name)
    {
        return readText(OPWRIGHT_SOURCE_DIR "/tests/data/tiny/" + name + ".cpp");
    }
    void write(const QString& code, const QString& arguments = {}, const QString& before = {}) const
    {
        tinySource(m_box, "my source", code, arguments, before);
    }
    CliRun build(const QStringList& more = {"--accelerator", "cpu"}) const
    {
        return runCli(QStringList{"build", "--python", m_python, "--package", m_source, "--out",
                                  m_box.path("out"), "--launcher", "none", "--yes", "--json"} +
                      more);
    }
    static QString valuesOf(const CliRun& run)
    {
        return run.status == 0 ? valuesInWheel(run.json["wheel"].toString()) : run.output;
    }
    static QStringList inManifest(const CliRun& run, const char* field)
    {
        return stringsOf(readJson(run.json["wheel"].toString() + ".json").value(field));
    }
    static QString logOf(const CliRun& run) { return readText(run.json["log"].toString()); }

private Q_SLOTS:
    void init()
    {
        hideGpus();
        removeEntry(m_source);
    }

    void whatCompilesAsItIsIsLeftAlone()
    {
        m_box.write("my source/extra/exact.h", "#define FROM_VARIABLE 100");
        m_box.write("my source/table.txt", "1000");
        write(code("own_switches"),
              "extra_compile_args=['-D__SCALAR__', '-std=c++14', '-DTABLE=\"%s\"' % "
              "os.path.abspath('table.txt')]",
              "os.environ['CPLUS_INCLUDE_PATH'] = os.path.abspath('extra')\n"
              "open('made.h', 'w').write('#define MADE \"%s\"' % os.path.abspath('table.txt'))");
        const QString before = snapshotOf(m_source);
        const CliRun run = build({"--accelerator", "cpu", "--cpu-level", "x86-64-v3"});
        QCOMPARE(valuesOf(run), "112114");
        QCOMPARE(stringsOf(run.json["corrections"]), QStringList());
        QVERIFY(!logOf(run).contains("does its own compiling"));
        QCOMPARE(snapshotOf(m_source), before);
    }

    void whatARecordingWouldLoseIsCompiledBySetupItself_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("values");
        const QString two = "modules = [CppExtension(f'tiny.f{n}', sources, "
                            "define_macros=[('INIT', f'PyInit_f{n}')]) for n in (32, 64)]\n";
        const QString own =
            "class build(BuildExtension):\n  def build_extension(self, each):\n    ";
        QTest::newRow("a header for each module")
            << two + own +
                   "open('bits.h', 'w').write('#define BITS ' + each.name[-2:]); "
                   "super().build_extension(each)"
            << "32 64";
        QTest::newRow("work on the module")
            << own + "super().build_extension(each); file = self.get_ext_fullpath(each.name)\n"
                     "    code = open(file, 'rb').read(); open(file, 'wb').write(code.replace(b'1 "
                     "digit', b'7 digit'))"
            << "7";
        QTest::newRow("C without ninja")
            << "open('bits.c', 'w').write('int bits = sizeof(\\'a\\');'); "
               "sources.append('bits.c')\n"
               "open('bits.h', 'w').write('extern \"C\" int bits;\\n#define BITS bits')\n"
               "modules = [CppExtension('tiny._C', sources)]; build = "
               "BuildExtension.with_options(use_ninja=False)"
            << "4";
    }

    void whatARecordingWouldLoseIsCompiledBySetupItself()
    {
        QFETCH(QString, before);
        m_box.write("my source/bits.h",
                    "const char* text = \"1 digit\";\n#define BITS (text[0] - '0')");
        write("#include \"bits.h\"\ndouble value() { return BITS; }", {}, before);
        QTEST(valuesOf(build()), "values");
    }

    void theCpuLevelHoldsHoweverItIsBuiltAndIsInTheManifest_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("engine");
        QTest::newRow("recorded") << ""
                                  << "fast";
        QTest::newRow("by setup.py")
            << "from setuptools.command.build_ext import build_ext as build"
            << "fast";
        QTest::newRow("by pip") << ""
                                << "stock";
    }

    void theCpuLevelHoldsHoweverItIsBuiltAndIsInTheManifest()
    {
        QFETCH(QString, before);
        QFETCH(QString, engine);
        // Every processor that has the level's AVX2 has AES, and the level does not.
        write("double value() {\n#ifdef __AES__\nreturn 2;\n#endif\nreturn __AVX2__; }",
              "extra_compile_args=['-march=native']", before);
        const CliRun run =
            build({"--accelerator", "cpu", "--cpu-level", "x86-64-v3", "--engine", engine});
        QCOMPARE(valuesOf(run), "1");
        QCOMPARE(inManifest(run, "cpu_features").join(' '),
                 "avx avx2 bmi1 bmi2 f16c fma sse4_1 sse4_2");
    }

    void theWheelHasCodeForEveryChosenGpuOrTheBuildFails_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("built");
        QTest::newRow("recorded") << "'-Xcompiler', '-g', '--expt-extended-lambda', "
                                     "'-gencode=arch=compute_90a,code=sm_90a', '-arch=sm_89'"
                                  << ""
                                  << "8.0 9.0a";
        QTest::newRow("by setup.py") << "'-gencode=arch=compute_90,code=sm_90'"
                                     << "os.environ['CXX'] = 'c++'"
                                     << "8.0 9.0";
        QTest::newRow("only for one GPU") << "'-arch=sm_90a'"
                                          << ""
                                          << "no-kernel-image";
    }

    void theWheelHasCodeForEveryChosenGpuOrTheBuildFails()
    {
        QFETCH(QString, flags);
        QFETCH(QString, before);
        m_box.write("my source/kernel.cu", "__global__ void twice(float* x) { *x *= 2; }");
        write("double value() { return 1; }",
              "extra_compile_args={'cxx': [], 'nvcc': [" + flags + "]}", before);
        const CliRun run = build({"--arch", "8.0;9.0"});
        QTEST((run.status == 0 ? inManifest(run, "architectures") : run.causes()).join(' '),
              "built");
    }

    void nothingThatTheToolsHaveReadGoesStale()
    {
        write(code("embeds_a_file"),
              QString("include_dirs=[os.path.abspath('inc')], extra_compile_args=['-include', "
                      "'scale.h', '-DBLOB=\"%1/blob\"'], "
                      "library_dirs=['%1'], libraries=[':libscale.a']")
                  .arg(m_box.path("outside")));
        m_box.write("my source/forced.cpp", "double forced() { return SCALE; }");
        for (const QString digit : {"1", "2"}) {
            m_box.write("outside/blob", digit);
            m_box.write("my source/inc/scale.h", "#define SCALE " + digit);
            const QString code =
                m_box.write("outside/s.cpp", "double library() { return " + digit + "; }");
            outputOf("g++", {"-fPIC", "-c", code, "-o", code + ".o"});
            outputOf("ar", {"rcs", m_box.path("outside/libscale.a"), code + ".o"});
            QCOMPARE(valuesOf(build()), digit.repeated(3));
        }
    }

    void aFolderIsBuiltWithAllThatPipWouldSee()
    {
        write("#include \"local.h\"\n#include \".hidden/a.h\"\n#include \"build/b.h\"\n#include "
              "\"linked.h\"\n"
              "double value() { return LOCAL + HIDDEN + BUILT + LINKED + TAG + BULK; }",
              "define_macros=[('TAG', os.popen('git describe --tags').read().strip()), ('BULK', "
              "str(len(os.listdir('data'))))]");
        m_box.write("my source/.gitignore", "local.h\ndata\n");
        m_box.write("my source/local.h", "#define LOCAL 10000");
        m_box.write("my source/.hidden/a.h", "#define HIDDEN 20000");
        m_box.write("my source/build/b.h", "#define BUILT 40000");
        m_box.write("beside.h", "#define LINKED 80000");
        QFile::link("../beside.h", m_source + "/linked.h");
        // A data set that is past the limit of what is copied.
        QFile data(m_box.write("my source/data/set.bin", {}));
        QVERIFY(data.resize(3LL << 30));
        for (const char* words : {"init", "add .", "commit -m all", "tag 500"})
            gitIn(m_source, QString(words).split(' '));
        const QStringList before = treeListing(m_source + "/.git");
        QCOMPARE(valuesOf(build()), "150501");
        QCOMPARE(treeListing(m_source + "/.git"), before);
    }

    void prunedHeadersGiveEveryMacroAndOverload_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("sign");
        QTest::newRow("recorded") << ""
                                  << " -c gen/";
        QTest::newRow("by setup.py") << "os.environ['CUDA_HOME'] = ''"
                                     << "pruned: ";
    }

    void prunedHeadersGiveEveryMacroAndOverload()
    {
        QFETCH(QString, before);
        QFETCH(QString, sign);
        write(code("depends_on_macros"), {}, before);
        const CliRun run = build();
        QCOMPARE(valuesOf(run), "111");
        VERIFY_CONTAINS(logOf(run), sign);
        QVERIFY2(!logOf(run).contains("fewer shortcuts"), qUtf8Printable(logOf(run)));
    }

    void aKernelWithALambdaIsPrunedAndCached()
    {
        write("double value() { return 1; }",
              "extra_compile_args={'cxx': [], 'nvcc': ['--extended-lambda']}");
        m_box.write("my source/kernel.cu",
                    readFile(OPWRIGHT_SOURCE_DIR "/tests/data/tiny/lambda_kernel.cu"));
        const CliRun run = build({"--arch", "9.0"});
        QCOMPARE(valuesOf(run), "1");
        QVERIFY2(!logOf(run).contains("fewer shortcuts"), qUtf8Printable(logOf(run)));
        VERIFY_CONTAINS(logOf(build({"--arch", "9.0"})), "cached: tiny._C");
    }

    void aKernelOfAPackagesOwnBuildIsPrunedWithItsForcedHeader()
    {
        THOROUGH_ONLY;
        write("double value() { return 1; }",
              "extra_compile_args={'cxx': [], 'nvcc': ['--extended-lambda']}",
              "os.environ['CXX'] = 'c++'; os.environ['NVCC_PREPEND_FLAGS'] = '-include cfloat "
              "-include map'");
        m_box.write("my source/kernel.cu",
                    readFile(OPWRIGHT_SOURCE_DIR "/tests/data/tiny/lambda_kernel.cu"));
        const CliRun run = build({"--arch", "9.0"});
        QCOMPARE(valuesOf(run), "1");
        QCOMPARE(allCaptured(logOf(run), R"((\w+): .*kernel\.cu$)"), QStringList{"pruned"});
    }

    void anErrorInAPackagesOwnBuildIsTheCompilersOwn()
    {
        write("#include <c10/macros/Macros.h>\ndouble value() { return nowhere; }", {},
              "os.environ['CUDA_HOME'] = ''");
        const CliRun run = build();
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(logOf(run), "fewer shortcuts: ");
        QCOMPARE(allCaptured(logOf(run), R"(value\.cpp:2:\d+: error: \W+(\w+))"),
                 QStringList{"nowhere"});
    }

    void aCureChangesOnlyWhatFailedAndNeverTheUsersFile()
    {
        const QByteArray code =
            "#include <ATen/Dispatch.h>\n#include <ATen/core/Tensor.h>\n"
            "struct Packed { int type() const { return 4; } int scalar_type() const { return 5; } "
            "} weights;\n"
            "#define AT_DISPATCH_PACKED(bits, name) (bits)\n"
            "void old(at::Tensor x) { AT_DISPATCH_FLOATING_TYPES(x.type(), \"old\", [&] {}); }\n"
            "double sizes();\n"
            "double value() { return AT_DISPATCH_PACKED(weights.type(), \"\") + 10 * "
            "sizeof(\"\xb5m\") + sizes(); }\n";
        write({}, "extra_compile_args=['-std=c++14']");
        m_box.write("my source/sizes.cpp",
                    "double sizes() { return FLT_MAX > 0 && __cplusplus == 201402L ? 100 : 0; }");
        writeFile(m_box.path("mine.cpp"), code);
        QFile::remove(m_source + "/value.cpp");
        QFile::link(m_box.path("mine.cpp"), m_source + "/value.cpp");
        const CliRun run = build();
        QCOMPARE(valuesOf(run), "134");
        QCOMPARE(run.json["corrections"].toArray().size(), 3);
        QCOMPARE(readFile(m_box.path("mine.cpp")), code);

        // The failures are certain by now, so nothing is compiled to see them again.
        const CliRun again = build();
        QCOMPARE(again.json["corrections"].toArray().size(), 3);
        QVERIFY2(!logOf(again).contains(" -c "), qUtf8Printable(logOf(again)));
    }
};

OPWRIGHT_SUITE(SameProgramTest)

} // namespace opwright::test

#include "same_program_test.moc"
