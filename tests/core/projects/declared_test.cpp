#include "core/base/lists.h"
#include "core/model/failure.h"
#include "core/projects/declaring_files.h"
#include "core/projects/environment_file.h"
#include "core/projects/pyproject_lists.h"
#include "core/resolving/offered.h"
#include "core/rules/setup_torch.h"
#include "tests/support/described_machine.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QStringEncoder>
#include <QTest>

namespace opwright::test {

/// The readers of what a project declares.
class DeclaredTest : public QObject {
    Q_OBJECT

    static constexpr const char* environmentFile =
        "name: paper\nchannels:\n  - pytorch\ndependencies:\n  - python=3.8  # As in the paper.\n"
        "  - pytorch=1.12.1\n  - pip:\n    # - plyfile\n    - plyfile\n    - -e submodules/knn\n";

    static QString shown(const Declared& each)
    {
        const Requirement& wanted = each.requirement;
        return nonEmpty({wanted.name, wanted.extras, wanted.specifier, each.source, wanted.marker,
                         each.isEditable ? "editable" : ""})
            .join('|');
    }

private Q_SLOTS:
    void aLineIsReadAsPipReadsIt_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("meaning");
        for (const auto& [line, meaning] : QList<std::pair<const char*, const char*>>{
                 {"Flash_Attn>=2; os_name == 'posix'", "flash-attn|>=2|os_name == 'posix'"},
                 {"submodules/knn", "/p/submodules/knn"},
                 {"-e .[train,dev]", "[train,dev]|/p|editable"},
                 {"--editable=\"../my ops\"", "/my ops|editable"},
                 {"-e ops", "/p/ops|editable"},
                 {"file:///p/my%20ops", "/p/my ops"},
                 {"git+https://host/a.git@v1#egg=Some_Name",
                  "some-name|git+https://host/a.git@v1#egg=Some_Name"},
                 {"knn @ git+https://host/a.git", "knn|git+https://host/a.git"},
                 {"wheels/my_op-1.0-py3-none-any.whl",
                  "my-op|/p/wheels/my_op-1.0-py3-none-any.whl"}})
            QTest::newRow(line) << line << meaning;
    }

    void aLineIsReadAsPipReadsIt()
    {
        QFETCH(QString, line);
        QTEST(shown(declaredBy({{0, line}, {"/p/requirements.txt", 1}}, "/p")), "meaning");
    }

    void includedFilesKeepTheirOwnLines()
    {
        const Sandbox box;
        const QString first =
            box.write("requirements.txt", "# Comment\na \\\n  >=1\n-r more/b.txt\nd\n");
        box.write("more/b.txt", "\n-c ../limits.txt\n-r ../requirements.txt\nc\n");
        box.write("limits.txt", "b<2\n");
        QCOMPARE(
            mapped(RequirementsReader(true).linesOf(first),
                   [](const PlacedLine& each) {
                       return QString("%1:%2%3")
                           .arg(fileNameOf(each.place.file))
                           .arg(each.place.line)
                           .arg(each.isConstraint ? "c" : "");
                   }),
            (QStringList{"requirements.txt:2", "limits.txt:1c", "b.txt:4", "requirements.txt:5"}));
        removeEntry(box.path("limits.txt"));
        const auto failure = failureOf([&] { RequirementsReader(true).linesOf(first); });
        QCOMPARE(failure.value().finding.facts.text(Fact::Path), box.path("more/b.txt"));
    }

    void otherToolsVersionsMeanTheSameForPip()
    {
        for (const auto& [spec, line] :
             QList<std::pair<QString, QString>>{{"pytorch=1.12.1", "torch==1.12.1"},
                                                {"pytorch::pytorch 2.1.*", "torch==2.1.*"},
                                                {"numpy=1.21.2=py38h20f2e39_0", "numpy==1.21.2"},
                                                {"python >=3.9,<3.12", "python>=3.9,<3.12"},
                                                {"pytorch-cuda=12", "pytorch-cuda==12.*"},
                                                {"scipy 1.9|1.10", "scipy"},
                                                {"tqdm", "tqdm"}})
            QCOMPARE(requirementOfSpec(spec).head, line);
        for (const auto& [poetry, allowed, refused] :
             QList<std::tuple<QString, QString, QString>>{{"^1.2", "1.9", "2.0"},
                                                          {"^0.2.3", "0.2.9", "0.3"},
                                                          {"~1.2", "1.2.7", "1.3"},
                                                          {"1.2.3", "1.2.3", "1.2.4"},
                                                          {">=1, <3", "2", "3"}}) {
            QVERIFY2(satisfies(allowed, specifierOfPoetry(poetry)), qUtf8Printable(poetry));
            QVERIFY2(!satisfies(refused, specifierOfPoetry(poetry)), qUtf8Printable(poetry));
        }
    }

    void anEnvironmentFileIsTheSameHoweverItIsSaved()
    {
        const Sandbox box;
        const QString windows = QString(environmentFile).replace('\n', "\r\n");
        for (const QByteArray& bytes :
             {QByteArray(environmentFile), QByteArray("\xEF\xBB\xBF" + windows.toUtf8()),
              QByteArray(QStringEncoder(QStringEncoder::Utf16LE,
                                        QStringEncoder::Flag::WriteBom)(windows))}) {
            writeFile(box.path("environment.yml"), bytes);
            const EnvironmentFile file = readEnvironmentFile(box.path("environment.yml"));
            QCOMPARE(file.conda.channels + file.conda.specs,
                     (QStringList{"pytorch", "python=3.8", "pytorch=1.12.1"}));
            QCOMPARE(mapped(file.pipLines,
                            [](const PlacedLine& each) {
                                return each.line.text + QString::number(each.place.line);
                            }),
                     (QStringList{"plyfile9", "-e submodules/knn10"}));
        }
        QVERIFY(failureOf(
            [&] { readEnvironmentFile(box.write("env.yml", "dependencies: [--force]")); }));
    }

    void theUsualFilesAreChosen_data()
    {
        QTest::addColumn<QString>("chosen");
        QTest::newRow("requirements.txt requirements-dev.txt setup.py")
            << "requirements.txt setup.py";
        QTest::newRow("requirements/cuda.txt") << "cuda.txt";
        QTest::newRow("requirements/cuda.txt requirements/cpu.txt") << "several";
        QTest::newRow("environment.yml requirements.txt") << "several";
        QTest::newRow("environment.yml setup.py") << "environment.yml setup.py";
        QTest::newRow("pylock.toml requirements.txt") << "pylock.toml";
        QTest::newRow("pyproject.toml uv.lock pylock.toml") << "uv.lock pyproject.toml";
        QTest::newRow("pyproject.toml uv.lock poetry.lock") << "several";
    }

    void theUsualFilesAreChosen()
    {
        const Sandbox box;
        for (const QString& name : QString(QTest::currentDataTag()).split(' '))
            box.write("p/" + name, name == "pyproject.toml" ? "[project]\nname = 'p'\n" : "");
        QString chosen = "several";
        failureOf([&] {
            chosen =
                mapped(chooseDeclaringFiles(box.path("p"), {}, {}).chosen, fileNameOf).join(' ');
        });
        QTEST(chosen, "chosen");
    }

    void groupsIncludeEachOtherWithoutEnd()
    {
        const Sandbox box;
        const PyprojectLists lists(
            box.write("pyproject.toml",
                      "[project]\nname = 'p'\ndependencies = ['a']\n"
                      "[project.optional-dependencies]\nFast_Ops = ['b']\nother = ['x']\n"
                      "[dependency-groups]\none = ['c', {include-group = 'two'}]\n"
                      "two = ['d', {include-group = 'one'}]\n"),
            ProjectKind::Requirements);
        QCOMPARE(lists.requirements({.extras = {"fast-ops"}, .groups = {"one"}}).join(' '),
                 "a b c d");
    }

    void anOldTorchIsJudgedByGpuAndToolkit()
    {
        Situation situation = healthyWorkstation();
        QVERIFY(obstacleToTorch({"2.6.0", "12.4"}, situation, true).isEmpty());
        QVERIFY(obstacleToTorch({"1.12.1", "11.6"}, situation, false).isEmpty());
        QCOMPARE(obstacleToTorch({"1.12.1", "11.6"}, situation, true),
                 say(Say::TorchLacksToolkit, Version(11, 6)));
        QCOMPARE(obstacleToTorch({"1.9.0", "10.2"}, situation, false),
                 say(Say::TorchLacksGpu, Version(10, 2), situation.machine.gpus.first().name));
        situation.request.tools.accelerator = Accelerator::Cpu;
        QVERIFY(obstacleToTorch({"1.9.0", "10.2"}, situation, true).isEmpty());
    }

    /// A damaged file is read or refused, and no word of it becomes an option of conda's.
    void damagedFilesAreReadOrRefused()
    {
        const Sandbox box;
        QRandomGenerator random(30);
        const QByteArray marks = "-[]{}:#=@;\\\"' \n\t.0";
        const auto damaged = [&](const QString& name, QByteArray text) {
            for (int edits = random.bounded(1, 4); edits > 0; --edits)
                text.replace(random.bounded(text.size()), random.bounded(3),
                             marks.mid(random.bounded(marks.size()), 1));
            return box.write(name, text);
        };
        int refused = 0;
        constexpr int rounds = 300;
        for (int round = 0; round < rounds; ++round) {
            EnvironmentFile file;
            refused += failureOf([&] {
                file = readEnvironmentFile(damaged("environment.yml", environmentFile));
                for (const PlacedLine& line : file.pipLines)
                    declaredBy(line, box.path());
            })
                           ? 1
                           : 0;
            QCOMPARE(file.conda.specs.filter(QRegularExpression("^-")), QStringList());
            QList<Offered> entries;
            failureOf([&] {
                entries = entriesOfPylock(
                    damaged("pylock.toml",
                            "lock-version = '1.0'\n[[packages]]\nname = 'some-name'\n"
                            "directory = { path = 'ops', editable = true }\n"),
                    {});
            });
            for (const Offered& each : entries)
                QVERIFY(each.dependency.name.contains(QRegularExpression(R"(\A\w[\w-]*\z)")));
        }
        QVERIFY(refused > 0 && refused < rounds);
    }
};

OPWRIGHT_SUITE(DeclaredTest)

} // namespace opwright::test

#include "declared_test.moc"
