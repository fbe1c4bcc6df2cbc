#include "wheel_cache.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/runtime/distributions.h"
#include "core/toolchain/portable.h"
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

QStringList lastingFiles(const Workshop& workshop)
{
    const Plan& plan = workshop.plan;
    QStringList files = workshop.inputs.files;
    // The compiler has read only copies of these.
    if (plan.toolchain.isPortable())
        files += mapped(entriesBelow(pybind11FolderOf(plan.environment)), &QFileInfo::filePath);
    if (plan.machine.programs.hasOwnLibaio)
        files << workshop.context.toolsFolder() + "/libaio/lib/libaio.so.1";
    // /dev/shm holds ordinary files, and on clusters whole environments.
    static const QRegularExpression live("^/(proc|sys|dev(?!/shm/))/");
    files.removeIf([&](const QString& path) {
        return QDir::isRelativePath(path) || path.startsWith(workshop.folder + '/') ||
               path.contains(live) ||
               isPartOfInstall(path, plan.environment.importPaths, plan.package.name);
    });
    files.removeDuplicates();
    return files;
}

} // namespace

WheelCache::WheelCache(const QString& source, const Workshop& workshop) : m_workshop(workshop)
{
    const Plan& plan = workshop.plan;
    if (plan.package.isExtension || plan.choices.method != BuildMethod::Fast ||
        !QFileInfo(source).isFile())
        return;
    m_identity = identityOf(workshop);
    // The program stands for its corrections and rules.
    QStringList parts{stampOf({QCoreApplication::applicationFilePath()}),
                      sha256OfFile(source),
                      QJsonDocument(manifestOf(plan)).toJson(),
                      plan.environment.python,
                      m_identity.cxx,
                      m_identity.python,
                      m_identity.torch,
                      m_identity.cuda,
                      m_identity.processor};
    parts += mapped(plan.corrections, &Correction::id) + mapped(plan.machine.gpus, &Gpu::name);
    // A package that has appeared can be imported, and none of the files that were read shows it.
    // setup.py is kept from the installed copy of its own.
    parts += entriesBeside(plan.package.name, plan.environment.importPaths);
    m_key = hashOf(parts + steadyVariables(workshop.variables));
}

QString WheelCache::stampOfInputs(const BuildInputs& inputs) const
{
    const auto libraries = [&](const QStringList& link) {
        return librariesOf(link, m_identity).value_or(QStringList());
    };
    return hashOf(concatenated(inputs.links, libraries) << m_key << stampOf(inputs.files));
}

bool WheelCache::restore() const
{
    if (m_key.isEmpty())
        return false;
    const QJsonDocument record = QJsonDocument::fromJson(entry(m_key + ".inputs").intactContent());
    const QString stamp =
        stampOfInputs({stringsOf(record["files"]), mapped(record["links"].toArray(), stringsOf)});
    if (record.isNull() ||
        !entry(stamp + ".whl").restore(m_workshop.path("dist/" + record["name"].toString())))
        return false;
    const Plan& plan = m_workshop.plan;
    JobContext& context = m_workshop.context;
    context.startStage(say(Say::Compiling));
    for (const QString& op : plan.ops)
        context.log(say(Say::Cached, plan.package.find(op)->module), op);
    context.report(ProgressMeter({}, plan.ops, plan.jobs).at(0));
    return true;
}

void WheelCache::store() const
{
    if (m_key.isEmpty() || !m_workshop.inputs.areKnown)
        return;
    const BuildInputs inputs{lastingFiles(m_workshop), m_workshop.inputs.links};
    const QString stamp = stampOfInputs(inputs);
    // It is unclear what was read of a file that changed during the build.
    if (std::ranges::any_of(inputs.files, [&](const QString& path) {
            return QFileInfo(path).metadataChangeTime() > m_start;
        }))
        return;
    const QString wheel = entriesOf(m_workshop.path("dist"), "*.whl").value(0);
    const QJsonObject record{
        {"name", QFileInfo(wheel).fileName()},
        {"files", arrayOf(inputs.files)},
        {"links", arrayOf(inputs.links, [](const QStringList& link) { return arrayOf(link); })}};
    entry(stamp + ".whl").store(readFile(wheel));
    entry(m_key + ".inputs").store(QJsonDocument(record).toJson(QJsonDocument::Compact));
}

} // namespace opwright
