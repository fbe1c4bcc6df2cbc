#include "core/base/json_values.h"
#include "core/runtime/given_secrets.h"
#include "rules.h"

#include <QDir>

namespace opwright {
namespace {

/// The release is not among them: the project's lock file or pin has that.
QJsonObject sharedPartOf(const QJsonObject& saved)
{
    QJsonObject shared;
    for (const char* key :
         {"ops", "ops_named", "source", "accelerator", "accelerator_named", "arch", "built_arch",
          "cpu_level", "debug_info", "package", "set", "secret_set", "no_deps"})
        shared[key] = saved[key];
    return shared;
}

} // namespace

QJsonObject choicesToSave(const Plan& plan)
{
    const Choices& choices = plan.choices;
    const Toolchain& toolchain = plan.toolchain;
    const bool fromWheel = !choices.wheel.isEmpty();
    BuildSettings open = choices.settings;
    open.removeIf([](const auto& each) { return isSecretSetting(each.key(), each.value()); });
    const QStringList secretNames = filtered(
        choices.settings.keys(), [&](const QString& name) { return !open.contains(name); });
    return {{"goal", choices.goal == Goal::Build ? "build" : "install"},
            {"ops", arrayOf(plan.ops)},
            {plan.package.releaseKey(), plan.package.releaseText(toolchain.release)},
            {"package", plan.package.source.spec + choices.sourceAddress},
            {"set", objectOf(open)},
            {"secret_set", arrayOf(secretNames)},
            {"no_deps", choices.withoutRequirements},
            {"release_named", choices.namesRelease()},
            {"source", choices.sourceAddress.isEmpty() ? choices.source : QString()},
            {"wheel", choices.wheel},
            {"ops_named",
             !choices.ops.isEmpty() && !(choices.earlier && choices.earlier->opsAreDefault)},
            {"accelerator", toolchain.accelerator},
            {"accelerator_named", choices.namesAccelerator()},
            {"built_arch", toolchain.architectures.join(';')},
            {"project", choices.project},
            {"pin", choices.pinning == Pinning::WhereLocked ? QJsonValue()
                                                            : choices.pinning == Pinning::Always},
            {"arch", fromWheel ? toolchain.architectures.join(';') : choices.architectures},
            {"cuda", choices.cuda},
            {"compiler", choices.compiler},
            {"jobs", choices.jobs},
            {"engine", choices.method == BuildMethod::Stock ? "stock" : "fast"},
            {"cpu_level", choices.cpuLevel},
            {"launcher", choices.launcher},
            {"debug_info", choices.debugInfo},
            {"out", choices.outputFolder}};
}

Choices withSavedChoices(Choices given, const QJsonObject& saved, const Package& package)
{
    const auto fill = [&](QString& choice, const QString& key) {
        if (choice.isEmpty())
            choice = saved[key].toString();
    };
    const bool lendsOps = given.ops.isEmpty();
    given.earlier = {saved["accelerator"].toString(), saved["built_arch"].toString(), lendsOps,
                     lendsOps && !saved["ops_named"].toBool(true)};
    if (lendsOps)
        given.ops = stringsOf(saved["ops"]);
    if (given.release.isEmpty())
        fill(given.source, "source");
    QMap<QString, QString> settings = pairsOf(saved["set"]);
    settings.insert(given.settings);
    given.settings = settings;
    given.secretNames += stringsOf(saved["secret_set"]);
    given.withoutRequirements = given.withoutRequirements || saved["no_deps"].toBool();
    if (given.source.isEmpty() && given.release.isEmpty() && given.package.isEmpty() &&
        !package.isExtension) {
        fill(given.release, package.name);
        given.releaseIsInherited = !saved["release_named"].toBool();
    }
    // The user's own architectures mean cuda, whatever it was before.
    if (saved["accelerator_named"].toBool() && given.architectures.isEmpty() &&
        given.cuda.isEmpty())
        fill(given.accelerator, "accelerator");
    if (given.accelerator != "cpu") {
        fill(given.architectures, "arch");
        fill(given.cuda, "cuda");
    }
    fill(given.compiler, "compiler");
    if (given.jobs == 0)
        given.jobs = saved["jobs"].toInt();
    if (given.method == BuildMethod::Fast) {
        fill(given.cpuLevel, "cpu_level");
        fill(given.launcher, "launcher");
    }
    fill(given.project, "project");
    if (given.pinning == Pinning::WhereLocked && saved["pin"].isBool())
        given.pinning = saved["pin"].toBool() ? Pinning::Always : Pinning::Never;
    given.debugInfo = given.debugInfo || saved["debug_info"].toBool();
    return given;
}

QJsonObject choicesToShare(const Plan& plan, const Project& project, const WheelPin& pin)
{
    const Package& package = plan.package;
    QJsonObject shared = sharedPartOf(choicesToSave(plan));
    if (const QString source = shared.take("source").toString(); !source.isEmpty())
        shared["source"] = source.startsWith(project.path({})) ? source.mid(project.path({}).size())
                                                               : source.section('/', -1);
    if (const QString& spec = package.source.spec; QDir::isAbsolutePath(spec))
        shared["package"] = "./" + QDir(project.folder).relativeFilePath(spec);
    if (package.source.isFromIndex) {
        shared["version"] = package.source.version;
        shared["sha256"] = package.source.checksum;
    }

    QJsonObject all = project.allChoices;
    QJsonObject others = all.value("packages").toObject();
    // The wheel that is pinned already was built as the project says.
    const bool isSameBuild =
        plan.wheel && project.wheels.contains(pin.fileName) && !project.choices.isEmpty();
    if (!isSameBuild && package.isExtension)
        others[package.name] = shared;
    else if (!isSameBuild)
        all = shared;
    if (!others.isEmpty())
        all["packages"] = others;
    all["format"] = savedChoicesFormat;
    return all;
}

QString sharedSourceOf(const Project& project)
{
    const QString spec = project.choices["package"].toString();
    if (spec.startsWith("./"))
        return QDir::cleanPath(project.path(spec));
    return spec.contains(':') ? spec : QString();
}

Choices withSharedChoices(const Choices& given, const Project& project, const Package& package)
{
    QJsonObject shared = sharedPartOf(project.choices);
    if (const QString source = shared["source"].toString(); !source.isEmpty())
        shared["source"] = project.path(source);
    Choices choices = withSavedChoices(given, shared, package);
    choices.releaseIsInherited = given.releaseIsInherited;
    return choices;
}

} // namespace opwright
