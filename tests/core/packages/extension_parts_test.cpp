#include "core/compile/fast/architectures.h"
#include "core/formats/binaries.h"
#include "core/packages/package_spec.h"
#include "core/rules/planning.h"
#include "tests/support/suite.h"

namespace opwright::test {

class ExtensionPartsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPackageIsWrittenAsForPip()
    {
        const auto partsOf = [](const QString& text) {
            const PackageSpec spec = parsePackageSpec(text);
            return QStringList{spec.location, spec.revision, spec.subdirectory}.join('|');
        };
        QCOMPARE(partsOf(" Torch_Scatter == 2.1.2 "), "torch-scatter|2.1.2|");
        QCOMPARE(partsOf("git+https://git.example/a/b.git@feature/x#subdirectory=c/d"),
                 "https://git.example/a/b.git|feature/x|c/d");
        QCOMPARE(partsOf("git@git.example:a/b.git"), "git@git.example:a/b.git||");
        QCOMPARE(partsOf("git+ssh://git@git.example/a@v1"), "ssh://git@git.example/a|v1|");
        for (const char* bad : {"/absent/folder", "a.whl", "a>=1", "https://git.example/a@-x",
                                "https://git.example/a#subdirectory=../b"})
            QCOMPARE(causeThrownBy([&] { parsePackageSpec(bad); }), "bad-option");
    }

    void onlyTheChosenArchitecturesAreCompiled()
    {
        const auto chosen = [](const QString& flags, const QStringList& architectures) {
            return withArchitectures(flags.split(' '), architectures).join(' ');
        };
        const QString own =
            "-O3 -gencode arch=compute_80,code=sm_80 -gencode=arch=compute_90a,code=sm_90a";
        QCOMPARE(chosen(own, {"8.6"}), "-O3 -gencode=arch=compute_86,code=sm_86");
        QCOMPARE(chosen(own, {"7.5", "9.0"}), "-O3 -gencode=arch=compute_90a,code=sm_90a");
        QCOMPARE(chosen("-arch=sm_90a", {"8.0"}), "-arch=sm_90a");
        QCOMPARE(
            chosen("-O3", {"8.0+PTX"}),
            "-O3 -gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_80,code=compute_80");
    }

    void aVersionNamesItsTorch()
    {
        QCOMPARE(torchOfBuild("2.8.3+cu12torch2.5cxx11abiTRUE"), "2.5");
        // Some publishers add the patch level to the digits, and others do not.
        QCOMPARE(torchOfBuild("2.1.2+pt211cu130"), "2.11 or 2.1");
        QCOMPARE(torchOfBuild("0.7.8+torch2100cu128"), "2.10");
        QCOMPARE(torchOfBuild("0.7.8+pt2.9.0cu128"), "2.9");
        QCOMPARE(torchOfBuild("2.1.2"), "");
    }
};

OPWRIGHT_SUITE(ExtensionPartsTest)

} // namespace opwright::test

#include "extension_parts_test.moc"
