#include "saved_choices.h"

#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/formats/distributions.h"
#include "core/job/given_secrets.h"
#include "core/model/failure.h"
#include "core/packages/recipes.h"
#include "core/store/stored_file.h"
#include "pin.h"

#include <QDir>

namespace opwright {
namespace {

/// The release is not among them: the project's lock file or pin has that.
QJsonObject sharedPartOf(const QJsonObject& saved)
{
    QJsonObject shared;
    for (const char* key : {"ops", "ops_named", "source", "accelerator", "accelerator_named",
                            "arch", "built_arch", "cpu_level", "debug_info", "package", "set",
                            "secret_set", "no_deps", "has_kernels", "source_stamp"})
        shared[key] = saved[key];
    return shared;
}

QJsonObject publishedJson(const PublishedWheel& wheel)
{
    return {{"address", wheel.address}, {"sha256", wheel.sha256}, {"bytes", wheel.bytes}};
}

} // namespace

QJsonObject choicesToSave(const PackagePlan& plan)
{
    const Request& request = plan.request;
    const ToolChoices& tools = request.tools;
    const Wanted& wanted = plan.wanted;
    const QMap<QString, QString> options = plan.package.options();
    const QString built = plan.toolchain.architectures.join(';');
    BuildSettings open = wanted.settings;
    open.removeIf([](const auto& each) { return isSecretSetting(each.key(), each.value()); });

    const auto& earlier = wanted.carried.earlier;
    return {{"goal", plan.installs() ? "install" : "build"},
            {"name", plan.package.name},
            {"needs", arrayOf(plan.siblings.needed)},
            {"ops", arrayOf(plan.ops)},
            {plan.package.releaseKey(), plan.package.version},
            {"package", options["package"]},
            {"source", options["source"]},
            {"wheel", options["wheel"]},
            {"set", objectOf(open)},
            {"secret_set", arrayOf(without(wanted.settings.keys(), open))},
            {"no_deps", wanted.withoutRequirements},
            {"editable", wanted.isEditable},
            {"has_kernels", plan.hasKernels},
            {"source_stamp", wanted.carried.sourceStamp},
            {"declared", withoutLogin(wanted.carried.declared)},
            {"release_named", plan.release.isNamed && plan.builds()},
            {"ops_named", !wanted.ops.isEmpty() && !(earlier && earlier->opsAreDefault)},
            {"accelerator", nameOf(plan.toolchain.accelerator)},
            {"accelerator_named", tools.accelerator == plan.toolchain.accelerator},
            {"built_arch", built},
            {"project", request.project},
            {"pin", request.pinning == Pinning::WhereLocked ? QJsonValue()
                                                            : request.pinning == Pinning::Always},
            {"published", plan.search.chosen ? publishedJson(*plan.search.chosen) : QJsonValue()},
            {"from_source", request.wheels.fromSource},
            {wheelPlacesKey, arrayOf(request.wheels.places, withoutLogin)},
            {"arch", wanted.wheel.isEmpty() ? tools.architectures : built},
            {"cuda", tools.cuda},
            {"compiler", tools.compiler},
            {"jobs", tools.jobs},
            {"engine", plan.usesStockEngine() ? "stock" : "fast"},
            {"cpu_level", tools.cpuLevel},
            {"launcher", tools.launcher},
            {"debug_info", tools.debugInfo},
            {"out", request.outputFolder}};
}

QJsonObject choicesToShare(const PackagePlan& plan, const Project& project, const WheelPin& pin)
{
    // The wheel that is pinned already was built as the project says.
    if (plan.wheel && project.wheels.contains(pin.fileName) && !project.choices.isEmpty())
        return project.allChoices;
    const Package& package = plan.package;
    QJsonObject shared = sharedPartOf(choicesToSave(plan));
    if (const QString source = shared.take("source").toString(); !source.isEmpty())
        shared["source"] = source.startsWith(project.path({})) ? source.mid(project.path({}).size())
                                                               : source.section('/', -1);
    if (const QString spec = shared.value("package").toString(); QDir::isAbsolutePath(spec))
        shared["package"] = "./" + QDir(project.folder).relativeFilePath(spec);
    if (!package.origin.checksum.isEmpty()) {
        shared["version"] = package.version;
        shared["sha256"] = package.origin.checksum;
    }
    // Colleagues on other systems keep their pins.
    QJsonObject published = project.choices["published"].toObject();
    published.remove(pinKeyOf(plan));
    if (!pin.address.isEmpty())
        published[pinKeyOf(plan)] = publishedJson(plan.search.chosen.value());
    if (!published.isEmpty())
        shared["published"] = published;
    return withChoicesOf(package.name, shared, project.allChoices);
}

QJsonObject choicesInMetadata(const Environment& environment, const QString& name)
{
    for (const QString& metadata : distributionsIn(environment.sitePackages).values(name)) {
        if (QJsonObject saved = readStored(metadata + '/' + savedChoicesName, savedChoicesFormat);
            !saved.isEmpty())
            return saved;
    }
    return {};
}

QString sharedSourceOf(const Project& project)
{
    const QString spec = project.choices["package"].toString();
    if (spec.startsWith("./"))
        return QDir::cleanPath(project.path(spec));
    return spec.contains(':') ? spec : QString();
}

void applySavedChoices(const QJsonObject& saved, const Package& package, Request& request,
                       Wanted& wanted)
{
    const auto fill = [&](QString& choice, const QString& key) {
        if (choice.isEmpty())
            choice = saved[key].toString();
    };
    CarriedOver& carried = wanted.carried;
    const bool lendsOps = wanted.ops.isEmpty();
    carried.earlier = {acceleratorNamed(saved["accelerator"].toString()),
                       saved["built_arch"].toString(), lendsOps,
                       lendsOps && !saved["ops_named"].toBool(true)};
    if (lendsOps)
        wanted.ops = stringsOf(saved["ops"]);
    QMap<QString, QString> settings = pairsOf(saved["set"]);
    settings.insert(wanted.settings);
    wanted.settings = settings;
    carried.secretNames += stringsOf(saved["secret_set"]);
    wanted.withoutRequirements |= saved["no_deps"].toBool();
    // A setup goes by what the project declares today.
    wanted.isEditable |= saved["editable"].toBool() && !request.setup;
    // A package without an option of its own has its release and its source in its spec.
    if (const QString& option = package.recipe.releases.option;
        !option.isEmpty() && wanted.release.isEmpty() && package.version.isEmpty() &&
        (wanted.spec.isEmpty() || wanted.spec == package.name)) {
        fill(wanted.source, "source");
        if (wanted.source.isEmpty())
            fill(saved["release_named"].toBool() ? wanted.release : carried.release, option);
    }

    ToolChoices& tools = request.tools;
    // The user's own architectures mean cuda, whatever it was before.
    if (saved["accelerator_named"].toBool() && !tools.accelerator &&
        tools.architectures.isEmpty() && tools.cuda.isEmpty())
        tools.accelerator = chosenAccelerator(saved["accelerator"].toString());
    if (tools.accelerator != Accelerator::Cpu) {
        fill(tools.architectures, "arch");
        fill(tools.cuda, "cuda");
    }
    fill(tools.compiler, "compiler");
    if (tools.jobs == 0)
        tools.jobs = saved["jobs"].toInt();
    if (tools.method == BuildMethod::Fast) {
        fill(tools.cpuLevel, "cpu_level");
        fill(tools.launcher, "launcher");
    }
    // A place that the user names now goes before what was asked for then.
    if (WheelChoices& wheels = request.wheels; wheels.places.isEmpty()) {
        wheels.fromSource |= saved["from_source"].toBool();
        wheels.places = filtered(stringsOf(saved[wheelPlacesKey]), [](const QString& place) {
            return place.contains("://") || pathExists(place);
        });
    }
    tools.debugInfo |= saved["debug_info"].toBool();
    fill(request.project, "project");
    if (request.pinning == Pinning::WhereLocked && saved["pin"].isBool())
        request.pinning = saved["pin"].toBool() ? Pinning::Always : Pinning::Never;
}

void applySharedChoices(const Project& project, const Package& package, Request& request,
                        Wanted& wanted)
{
    QJsonObject shared = sharedPartOf(project.choices);
    if (const QString source = shared["source"].toString(); !source.isEmpty())
        shared["source"] = project.path(source);
    applySavedChoices(shared, package, request, wanted);
}

} // namespace opwright
