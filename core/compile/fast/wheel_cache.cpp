#include "wheel_cache.h"

#include "core/base/json_values.h"
#include "core/formats/distributions.h"
#include "core/wheels/inspect.h"
#include "core/wheels/stamp.h"
#include "progress_meter.h"

#include <QCoreApplication>
#include <QJsonDocument>

namespace opwright {
namespace {

/// All but those that differ between two terminals, or two jobs, and steer no build.
QStringList steadyVariables(const Variables& variables)
{
    static const QRegularExpression passing(
        R"(\A(_|(OLD)?PWD|SHLVL|COLUMNS|LINES|WINDOWID|(SSH|TERM|TMUX|XDG_SESSION|SLURM|PBS)\w*)\z)");
    QStringList settings;
    for (const QString& name : variables.keys()) {
        if (!name.contains(passing))
            settings << name + '=' + variables.value(name);
    }
    return settings;
}

/// Whether the path goes with this job or with an install of the package, or is no file at all.
bool isPassing(const QString& path, const WheelBuild& build)
{
    // /dev/shm holds ordinary files, and on clusters whole environments.
    static const QRegularExpression live("^/(proc|sys|dev(?!/shm/))/");
    const QString metadata = build.package.fileStem() + '-';
    // The key has the entries of these folders. setuptools reads every package's metadata.
    const auto isOfInstalls = [&](const QString& folder) {
        const QString below = path.mid(folder.size() + 1);
        return path == folder || (path.startsWith(folder + '/') &&
                                  (below.startsWith(metadata) || below.startsWith(".opwright") ||
                                   below.startsWith("__pycache__")));
    };
    return QDir::isRelativePath(path) || (path + '/').startsWith(build.folder + '/') ||
           path.contains(live) ||
           std::ranges::any_of(build.plan.environment.importPaths, isOfInstalls);
}

QStringList lastingFiles(const WheelBuild& build)
{
    const PackagePlan& plan = build.plan;
    QStringList files = build.inputs.files;
    // A link in the copy can lead to the user's own files.
    for (QString& file : files) {
        if (file.startsWith("src/") || file.startsWith(build.path("src/")))
            file = QFileInfo(QDir(build.folder), file).canonicalFilePath();
    }
    files += dialectOf(plan.toolchain).copiedHeaders(plan.environment);
    if (plan.machine.programs.hasOwnLibaio)
        files << build.context.toolsFolder() + "/libaio/lib/libaio.so.1";
    files.removeIf([&](const QString& path) { return isPassing(path, build); });
    return distinct(files);
}

/// Changes with any file of the source. Empty for a folder that is too large to look through, or
/// that has a link to elsewhere.
QString stampOfSource(const QString& source)
{
    constexpr qsizetype mostEntries = 50'000;
    if (!QFileInfo(source).isDir())
        return sha256OfFile(source);
    const QString root = QFileInfo(source).canonicalFilePath();
    QStringList paths;
    for (QStringList folders{root}; !folders.isEmpty();) {
        for (const QFileInfo& entry : QDir(folders.takeLast())
                                          .entryInfoList(QDir::AllEntries | QDir::Hidden |
                                                             QDir::System | QDir::NoDotAndDotDot,
                                                         QDir::Name)) {
            const bool isLink = entry.isSymbolicLink();
            if (paths.size() > mostEntries ||
                (isLink && !entry.canonicalFilePath().startsWith(root + '/')))
                return {};
            if (isLink || !entry.isDir())
                paths << entry.filePath();
            // The copy that is built has neither git's files nor an environment.
            else if (entry.fileName() != ".git" && !pathExists(entry.filePath() + "/pyvenv.cfg"))
                folders << entry.filePath();
        }
    }
    return hashOf(paths << stampOf(paths));
}

} // namespace

WheelCache::WheelCache(const QString& source, WheelBuild& build) : m_build(build), m_source(source)
{
    const PackagePlan& plan = build.plan;
    const Package& package = plan.package;
    // A known setup.py asks git about a checkout, and no watch is kept on it.
    if (plan.usesStockEngine() || (package.recipe.knowsSetup && QFileInfo(source).isDir()))
        return;
    // An editable install writes into its source, and needs the commands of the build.
    if (plan.supply() == Supply::Editable)
        return;
    m_sourceStamp = stampOfSource(source);
    if (m_sourceStamp.isEmpty())
        return;
    m_identity = identityOf(build);
    // The program stands for its own recipes and rules.
    QStringList parts{stampOf({QCoreApplication::applicationFilePath()}),
                      package.recipe.fingerprint,
                      m_sourceStamp,
                      package.origin.subdirectory,
                      QJsonDocument(manifestOf(plan)).toJson(),
                      plan.environment.python,
                      m_identity.cxx,
                      m_identity.python,
                      m_identity.torch,
                      m_identity.cuda,
                      m_identity.processor};
    parts += plan.ops + mapped(plan.corrections, &Correction::id) +
             mapped(plan.machine.gpus, &Gpu::name);
    // A package that has appeared can be imported, and none of the files that were read shows it.
    parts += entriesBeside({package.name}, plan.environment.importPaths);
    m_key = hashOf(parts + steadyVariables(build.variables));
}

QString WheelCache::stampOfInputs(const BuildInputs& inputs) const
{
    const auto libraries = [&](const QStringList& link) {
        return librariesOf(link, m_identity).value_or(QStringList());
    };
    const QStringList existing = filtered(inputs.probed, pathExists);
    return hashOf(concatenated(inputs.links, libraries)
                  << m_key << stampOf(inputs.files) << existing);
}

QString WheelCache::restore() const
{
    if (m_key.isEmpty())
        return {};
    const QJsonDocument record = QJsonDocument::fromJson(entry(m_key + ".inputs").intactContent());
    const QString stamp =
        stampOfInputs({stringsOf(record["files"]), mapped(record["links"].toArray(), stringsOf),
                       stringsOf(record["probed"])});
    QString wheel = m_build.path("dist/" + record["name"].toString());
    if (record.isNull() || !entry(stamp + ".whl").restore(wheel))
        return {};

    const PackagePlan& plan = m_build.plan;
    Package& package = m_build.package;
    JobContext& context = m_build.context;
    context.startStage(say(Say::Compiling, plan.package.title()));
    if (plan.runsOthersCode())
        m_build.adoptModules(stringsOf(record["modules"]), true);
    package.name = packageOfWheel(wheel);
    package.version = record["version"].toString();
    m_build.manifest = record["manifest"].toObject();
    m_build.patch = record["patch"].toString().toLatin1();
    for (const Correction& cure : plan.cures) {
        if (stringsOf(record["cures"]).contains(cure.id))
            m_build.noteCure(cure);
    }
    for (const Op& op : package.ops)
        context.log(say(Say::Cached, op.module), op.name);
    CompileProgress progress = ProgressMeter({}, m_build.ops(), plan.jobs).at(0);
    // Earlier releases did not count the files.
    for (OpProgress& each : progress.ops)
        each.files = each.filesDone = each.filesCached = record["sources"][each.op].toInt(1);
    context.report(plan.package.name, progress);
    return wheel;
}

void WheelCache::store(const QString& wheel) const
{
    if (m_key.isEmpty() || !m_build.inputs.areKnown)
        return;
    const BuildInputs inputs{lastingFiles(m_build), m_build.inputs.links,
                             filtered(m_build.inputs.probed, [&](const QString& path) {
                                 return !isPassing(path, m_build);
                             })};
    const QString stamp = stampOfInputs(inputs);
    // It is unclear what was read of a file that changed during the build.
    if (stampOfSource(m_source) != m_sourceStamp ||
        std::ranges::any_of(inputs.files, [&](const QString& path) {
            return QFileInfo(path).metadataChangeTime() > m_start;
        }))
        return;
    const QJsonObject record{
        {"name", fileNameOf(wheel)},
        {"version", m_build.package.version},
        {"modules", arrayOf(m_build.package.ops, &Op::module)},
        {"manifest", m_build.manifest},
        {"cures", arrayOf(m_build.cures, &Correction::id)},
        {"patch", QString::fromLatin1(m_build.patch)},
        {"sources", objectOf(m_build.filesByOp)},
        {"files", arrayOf(inputs.files)},
        {"probed", arrayOf(inputs.probed)},
        {"links", arrayOf(inputs.links, [](const QStringList& link) { return arrayOf(link); })}};
    entry(stamp + ".whl").store(readFile(wheel));
    entry(m_key + ".inputs").store(QJsonDocument(record).toJson(QJsonDocument::Compact));
}

} // namespace opwright
