// libFuzzer's entry. OPWRIGHT_FUZZED names the readers; each may answer or throw Failure.

#include "core/base/text.h"
#include "core/compile/fast/flags.h"
#include "core/compile/pruning/prune.h"
#include "core/diagnosis/diagnosis.h"
#include "core/discovery/gpus.h"
#include "core/discovery/locators.h"
#include "core/formats/dependencies.h"
#include "core/formats/distributions.h"
#include "core/ide/vscode.h"
#include "core/install/rollback.h"
#include "core/job/secrets.h"
#include "core/packages/config_ops.h"
#include "core/packages/recipes.h"
#include "core/projects/environment_file.h"
#include "core/projects/pin.h"
#include "core/projects/project_files.h"
#include "core/projects/project_folders.h"
#include "core/projects/pyproject_lists.h"
#include "core/projects/unpinning.h"
#include "core/python/installer_settings.h"
#include "core/resolving/offered.h"
#include "core/wheels/inspect.h"
#include "core/wheels/linkage.h"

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

void readAsProjectFiles(const QByteArray& input)
{
    Project project{.folder = scratch().path(), .manifest = asFile("pyproject.toml", input)};
    const ProjectReader reader{project, "deepspeed", markerValuesOf({}, Version(3, 11)),
                               "linux-64"};
    asFile("requirements.txt", input);
    project.lockFile = project.manifest;
    failureOf([&] { reader.readRequirementsFiles(); });
    failureOf([&] { reader.readManifests(); });
    for (const ProjectTool tool : {ProjectTool::Uv, ProjectTool::Pixi}) {
        project.tool = tool;
        failureOf([&] { reader.readLockFile(); });
    }
}

void readAsDeclarations(const QByteArray& input)
{
    const QString file = asFile("declared", input);
    failureOf([&] {
        for (const PlacedLine& line : RequirementsReader(true).linesOf(file))
            declaredBy(line, scratch().path());
    });
    failureOf([&] { mapped(readEnvironmentFile(file).conda.specs, requirementOfSpec); });
    failureOf([&] { PyprojectLists(file, ProjectKind::Poetry).requirements({.groups = {"dev"}}); });
    failureOf([&] { entriesOfPylock(file, {}); });
    failureOf([&] { dependenciesOfPixi(file, "default", {}); });
}

void pinInto(const QByteArray& input)
{
    static const PackagePlan plan{{defaultPackage()}};
    const WheelPin pin = pinOf("deepspeed-1+torch2-py3-none-any.whl", "00", plan);
    for (const ProjectTool tool :
         {ProjectTool::Pip, ProjectTool::Uv, ProjectTool::Poetry, ProjectTool::Pixi})
        failureOf([&] { editsOfPin(plan, {.tool = tool, .manifestContent = input}, pin); });
}

using Reader = void (*)(const QByteArray&);

const QMap<QByteArray, QList<Reader>> readers{
    {"logs", {[](const QByteArray& input) {
         QBuffer log;
         log.setData(input);
         log.open(QIODevice::ReadOnly);
         diagnose(log, "log", defaultPackage(), CancelToken::never());
     }}},
    {"configs",
     {[](const QByteArray& input) {
          readConfiguration(asFile("config.json", input), defaultPackage());
      },
      [](const QByteArray& input) {
          readConfiguration(asFile("config.yaml", input), defaultPackage());
      },
      [](const QByteArray& input) {
          asFile(".vscode/tasks.json", input);
          changesForVscode(
              {{"title", "opwright", {}}}, [](const IdeEntry&) { return true; }, scratch().path());
      },
      [](const QByteArray& input) {
          asFile(".opwright/last/journal.json", input);
          planRollback({.sitePackages = scratch().path()});
      },
      [](const QByteArray& input) { condaEnvironmentsIn(asFile("condarc", input)); },
      [](const QByteArray& input) {
          Context context{{}, CancelToken::never()};
          for (const char* name : {"PIP_CONFIG_FILE", "UV_CONFIG_FILE"})
              context.variables.insert(name, asFile("installer", input));
          InstallerSettings({}, context).diversions();
          for (const Demand& demand : demandsIn(input, {}))
              overlap(demand.specifier, ">=2");
      },
      [](const QByteArray& input) { poetryEnvironmentsIn(asFile("config.toml", input)); },
      [](const QByteArray& input) {
          Secrets secrets;
          secrets.addVariable("NAME", input);
          withSafeAddresses(secrets.hiddenIn(input));
      }}},
    {"projects",
     {readAsProjectFiles, readAsDeclarations, pinInto,
      [](const QByteArray& input) {
          const QByteArrayList parts = input.split('|');
          withoutChange(parts.value(0), parts.value(1), parts.value(2));
      }}},
    {"archives",
     {[](const QByteArray& input) { inspectWheel(asFile("a.whl", input), defaultPackage()); },
      [](const QByteArray& input) {
          inspectModule(input);
          LinkageReader().read(input, true);
          inspectModule("MZc10.dll" + input);
      }}},
    {"tools", {[](const QByteArray& input) {
         const QString text = withoutCredentials(platform::decodeOutput(input));
         clickableError(text);
         BuildFacts::fromRecord(text, defaultPackage().recipe.record.value());
         static_cast<void>(PackageVersion(text) <=> QString(Requirement(text).specifier));
         pathsInRecord(text);
         forcedHeadersIn(text.split(' '));
         pruning::pruned("# 1 \"t\"\n" + input.toStdString(),
                         {[](std::string_view) { return pruning::Owner::Torch; }, {"a"}});
         firstError({.output = text});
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
