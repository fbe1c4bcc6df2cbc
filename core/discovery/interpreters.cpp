#include "interpreters.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/packages/recipes.h"
#include "core/python/python_task.h"
#include "core/store/journal.h"
#include "core/store/preferences.h"
#include "core/store/probe_cache.h"
#include "environment_probe.h"
#include "installed_packages.h"
#include "locators.h"
#include "project_interpreter.h"

#include <QDir>
#include <QSet>

namespace opwright {
namespace {

/// A candidate with what its folder says about it.
struct Layout {
    Candidate candidate;
    QString prefix;
    QString basePrefix; ///< The real program's prefix, behind a venv's links.
    QString venvSettings;
    QString identity;
    QString version;
    Phrase problem;

    bool isVenv() const { return !venvSettings.isEmpty(); }
    bool isConda() const { return pathExists(prefix + "/conda-meta"); }
};

QString versionFromFiles(const Layout& layout, const QString& realProgram)
{
    static const QRegularExpression venvVersion(R"(^version(?:_info)? *= *(\d+\.\d+\.\d+))",
                                                QRegularExpression::MultilineOption);
    if (const auto match = venvVersion.match(layout.venvSettings); match.hasMatch())
        return match.captured(1);
    static const QRegularExpression versionedName(R"(/(python\d\.\d+[mt]?)$)");
    const QString name = versionedName.match(realProgram).captured(1);
    // On Windows, the name has no version and the headers no folder of their own.
    if (name.isEmpty() && !realProgram.endsWith(".exe"))
        return {};
    static const QRegularExpression headerVersion(R"(define PY_VERSION\s+"(\d+\.\d+\.\d+))");
    const QString header =
        readSettingsFile(layout.basePrefix + "/include/" + name + "/patchlevel.h");
    return headerVersion.match(header).captured(1);
}

Layout layoutOf(const Candidate& candidate)
{
    Layout layout{candidate, platform::prefixOfPython(candidate.program)};
    layout.venvSettings = readSettingsFile(layout.prefix + "/pyvenv.cfg");
    const QString realProgram = QFileInfo(candidate.program).canonicalFilePath();
    layout.basePrefix = realProgram.isEmpty() ? QString() : platform::prefixOfPython(realProgram);
    if (layout.isVenv() || realProgram.isEmpty()) {
        layout.identity = QFileInfo(layout.prefix).canonicalFilePath();
    } else {
        layout.prefix = layout.basePrefix;
        layout.identity = realProgram;
    }
    layout.version =
        candidate.version.isEmpty() ? versionFromFiles(layout, realProgram) : candidate.version;
    bool baseIsGone = realProgram.isEmpty();
    if (platform::isWindows()) {
        // A venv's program is a launcher there, and names differ in case alone.
        layout.identity = layout.identity.toLower();
        if (layout.isVenv()) {
            layout.basePrefix =
                QDir::cleanPath(captured(layout.venvSettings, R"(^home *= *(.*\S))"));
            baseIsGone = !pathExists(layout.basePrefix);
        }
    }
    if (baseIsGone)
        layout.problem = say(Say::BasePythonGone);
    else if (!isProgram(realProgram))
        layout.problem = say(Say::NotExecutable);
    return layout;
}

/// For a program whose files do not give its version, such as a wrapper script.
Layout layoutByAsking(Layout layout, const Context& context)
{
    const QString script =
        "import sys;print('\\n@@%d.%d.%d ' % sys.version_info[:3]+sys.executable)";
    const ProcessResult answer =
        askProgram(layout.candidate.program, {"-E", "-s", "-c", script}, context);
    const QString version = captured(answer.output, R"(^@@(\S+) )");
    if (version.isEmpty()) {
        layout.problem = say(Say::Broken, endingOf(answer));
        return layout;
    }
    if (const QString real = QDir::fromNativeSeparators(captured(answer.output, R"(^@@\S+ (.+)$)"));
        isProgram(real))
        layout = layoutOf({real, layout.candidate.kind});
    layout.version = version;
    return layout;
}

QString kindOf(const Layout& layout)
{
    if (layout.isConda() && layout.candidate.kind != ownPythonKind)
        return pathExists(layout.prefix + "/conda-meta/pixi") ? "pixi" : "conda";
    if (!layout.candidate.kind.isEmpty())
        return layout.candidate.kind;
    if (!layout.isVenv())
        return "system";
    if (layout.venvSettings.contains("\nuv ="))
        return "uv";
    return layout.venvSettings.contains("\nvirtualenv =") ? "virtualenv" : "venv";
}

/// In the order in which Python searches them.
QStringList packageFolders(const Layout& layout, const QString& minor, const Host& host)
{
    const QStringList user = platform::userSitePackages(host.variables, minor);
    const QStringList own = platform::sitePackagesInPrefix(layout.prefix, minor);
    if (!layout.isVenv())
        return user + own;
    if (!layout.venvSettings.contains("include-system-site-packages = true"))
        return own;
    return own + user + platform::sitePackagesInPrefix(layout.basePrefix, minor);
}

/// How editable installs and stacked environments reach their packages.
QStringList foldersAddedByPathFiles(const QString& packages)
{
    QStringList folders;
    for (const QString& file : entriesOf(packages, "*.pth"))
        folders += QString(readSettingsFile(file)).remove('\r').split('\n');
    folders.removeIf([](const QString& line) { return !QDir::isAbsolutePath(line); });
    return folders;
}

Phrase installProblem(const Layout& layout, const QString& minor)
{
    if (isOlder(versionOf(layout.version), oldestPython()))
        return say(Say::PythonTooOld, oldestPython());
    const QString packages = platform::sitePackagesInPrefix(layout.prefix, minor).first();
    const QString marker = parentOf(packages) + "/EXTERNALLY-MANAGED";
    if (!layout.isVenv() && pathExists(marker))
        return say(Say::ExternallyManaged);
    if (!canWrite(packages))
        return say(Say::ReadOnly);
    return {};
}

Interpreter describe(const Layout& layout, const Context& context)
{
    Interpreter row{layout.candidate.program, layout.version,          kindOf(layout), {},
                    layout.problem,           !layout.candidate.mayRun};
    if (layout.version.isEmpty())
        return row;
    const QString minor = majorMinor(versionOf(layout.version)).toString();
    const QStringList folders = packageFolders(layout, minor, context);
    row.torch = torchFromFiles(folders);
    if (!row.torch)
        row.torch = torchFromFiles(foldersAddedByPathFiles(folders.first()));
    QMap<QString, QString> recorded;
    for (const QString& folder : folders) {
        row.hasOpenInstall = row.hasOpenInstall || pathExists(Journal::file(folder, Journal::Open));
        for (const Recipe& recipe : recordingRecipes()) {
            const QString package = folder + '/' + recipe.name;
            if (!recorded.contains(recipe.name) && pathExists(package + '/' + recipe.record->file))
                recorded[recipe.name] = package;
        }
    }
    const auto installed =
        installedPackagesIn(row.torch ? folders : QStringList(), recorded, context);
    row.installed = installed.values();
    std::ranges::stable_sort(row.installed, std::greater(), &InstalledPackage::hasRecord);
    for (InstalledPackage& package : row.installed)
        noteMisfit(package, row.torch, {});
    const QString own = platform::sitePackagesInPrefix(layout.prefix, minor).first();
    row.canUndo = !Journal::finished(own).isEmpty();
    row.lostOps = row.canUndo && std::ranges::any_of(recordingRecipes(), [&](const Recipe& recipe) {
                      return installed[recipe.name].ops.isEmpty() &&
                             !Journal::ofLastInstall(own, recipe.name).isEmpty();
                  });
    if (const QString error = rememberedTorchError(context, row.path, versionOf(row.version));
        row.problem.isEmpty() && !error.isEmpty())
        row.problem = say(Say::TorchDidNotImport, error);
    if (row.problem.isEmpty())
        row.problem = installProblem(layout, minor);
    return row;
}

struct RelevantEnvironment {
    Layout layout;
    Relevance relevance;
    QString project;
};

/// The strongest reasons first. One environment can have several.
QList<RelevantEnvironment> relevantEnvironments(const QString& project, const Host& host)
{
    QList<RelevantEnvironment> all;
    const auto add = [&](const QString& python, Relevance relevance, const QString& folder) {
        const QString program = QFileInfo(python).isDir() ? pythonInPrefix(python) : python;
        if (QFileInfo(program).isFile() || QFileInfo(program).isSymLink())
            all << RelevantEnvironment{layoutOf({program, {}, relevance != Relevance::Project}),
                                       relevance, QFileInfo(folder).isDir() ? folder : QString()};
    };
    if (Findings ignored; !project.isEmpty())
        failureOf([&] {
            add(interpreterOfProject(project, ignored, host), Relevance::Project, project);
        });
    add(activatedInterpreter(host, true), Relevance::Activated, {});
    for (const UsedEnvironment& used : usedEnvironments(host))
        add(used.python, Relevance::UsedBefore, used.project);
    return all;
}

void noteRelevance(Interpreter& row, const Layout& layout,
                   const QList<RelevantEnvironment>& relevant, const QString& project)
{
    // Backwards, so that the strongest stays.
    for (qsizetype place = relevant.size() - 1; place >= 0; --place) {
        if (relevant[place].layout.identity != layout.identity)
            continue;
        row.relevance = relevant[place].relevance;
        row.place = place;
        if (!relevant[place].project.isEmpty())
            row.project = relevant[place].project;
    }
    if (row.inProject && row.relevance != Relevance::Project) {
        row.relevance = Relevance::Project;
        row.place = relevant.size();
        row.project = project;
    }
}

} // namespace

std::optional<TorchBuild> torchFromFiles(const QStringList& folders)
{
    static const QRegularExpression version(R"(__version__ = ['"]([^'"]+))");
    static const QRegularExpression cuda(R"(\ncuda\b[^=\n]*= ['"]([^'"]+))");
    for (const QString& folder : folders) {
        const QString text = readSettingsFile(folder + "/torch/version.py");
        if (const auto match = version.match(text); match.hasMatch())
            return TorchBuild{.version = match.captured(1),
                              .cuda = cuda.match(text).captured(1),
                              .directory = folder + "/torch"};
    }
    return std::nullopt;
}

QList<Interpreter> findInterpreters(const QString& project, const Context& context,
                                    const std::function<void(const Interpreter&)>& onFound)
{
    const QString folder = project.isEmpty() ? project : absolutePath(project);
    const QList<RelevantEnvironment> relevant = relevantEnvironments(folder, context);
    QList<Interpreter> rows;
    QSet<QString> listed;
    const auto add = [&](const Layout& layout) {
        if (listed.contains(layout.identity))
            return;
        listed << layout.identity;
        rows << describe(layout, context);
        noteRelevance(rows.last(), layout, relevant, folder);
        if (onFound)
            onFound(rows.last());
    };

    QMap<QString, Layout> unclear;
    for (const Candidate& candidate : locateInterpreters(folder, context) +
                                          mapped(relevant, [](const RelevantEnvironment& each) {
                                              return each.layout.candidate;
                                          })) {
        context.cancel.throwIfCancelled();
        const Layout layout = layoutOf(candidate);
        if (!layout.version.isEmpty() || !layout.problem.isEmpty() || !candidate.mayRun)
            add(layout);
        else if (!listed.contains(layout.identity) && !unclear.contains(layout.identity))
            unclear[layout.identity] = layout;
    }
    const auto ask = [&](const Layout& layout) { return layoutByAsking(layout, context); };
    for (const Layout& layout : mapInParallel(unclear.values(), 8, ask))
        add(layout);
    return rows;
}

PathMeaning meaningOfPath(const QString& path)
{
    const QFileInfo info(absolutePath(path));
    if (info.isDir()) {
        if (!pythonInPrefix(path).isEmpty())
            return PathMeaning::Environment;
        return readSettingsFile(info.filePath() + "/setup.py").contains("Extension")
                   ? PathMeaning::Package
                   : PathMeaning::Project;
    }
    for (const auto& [pattern, meaning] :
         {std::pair(R"(\.whl$)", PathMeaning::Wheel),
          {R"(\.tar\.gz$)", PathMeaning::Package},
          {R"(\.(h?json|ya?ml)$)", PathMeaning::Configuration},
          {R"(^python[\d.t]*(\.exe)?$)", PathMeaning::Environment}}) {
        if (info.fileName().toLower().contains(QRegularExpression(pattern)))
            return meaning;
    }
    return PathMeaning::Log;
}

} // namespace opwright
