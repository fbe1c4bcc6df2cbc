#include "package.h"

#include "core/base/lists.h"

namespace opwright {

const OpVariant* Op::variantFor(Accelerator accelerator, const Version& release) const
{
    return firstWhere(variants, [&](const OpVariant& variant) {
        return variant.accelerators.contains(accelerator) && variant.releases.contains(release);
    });
}

QMap<QString, QString> Package::options() const
{
    const QString& own = recipe.releases.option;
    if (origin.kind == Origin::Kind::Wheel)
        return {{"wheel", origin.path}};
    if (own.isEmpty() || origin.kind == Origin::Kind::Git)
        return {{"package", origin.spec.isEmpty() ? name : origin.spec}};
    return {origin.isIndex() ? std::pair(own, version) : std::pair(QString("source"), origin.path)};
}

bool Package::hasKernels() const
{
    return std::ranges::any_of(
        ops, [&](const Op& op) { return opNeeds(op.name, "nvcc", Accelerator::Cuda); });
}

QStringList Package::usualOps() const
{
    const Preset* preset = findPreset(trainingName);
    return preset ? preset->ops : mapped(ops, &Op::name);
}

const Op* Package::find(const QString& op) const
{
    return firstWhere(ops, [&](const Op& each) { return each.name == op; });
}

const Op* Package::findByModule(const QString& module) const
{
    return firstWhere(ops, [&](const Op& op) { return op.module == module; });
}

QStringList Package::opsMeant(const QStringList& names) const
{
    return concatenated(names, [&](const QString& given) {
        const QList<Op> meant = filtered(ops, [&](const Op& op) {
            return op.module == given || (op.isPart() && name == given);
        });
        return meant.isEmpty() || find(given) ? QStringList{given} : mapped(meant, &Op::name);
    });
}

const Preset* Package::findPreset(const QString& preset) const
{
    return firstWhere(recipe.catalog.presets, [&](const Preset& each) {
        return each.name == preset || each.otherName == preset;
    });
}

bool Package::opNeeds(const QString& op, const QString& need, Accelerator accelerator) const
{
    const Op* known = find(op);
    const OpVariant* variant = known ? known->variantFor(accelerator, release()) : nullptr;
    return variant && variant->needs.contains(need);
}

bool Package::has(Trait trait) const
{
    return recipe.releases.traits.contains(trait) &&
           recipe.releases.traits[trait].contains(release());
}

void Package::addModules(const QStringList& modules, Accelerator accelerator)
{
    ops.removeIf([](const Op& op) { return op.module.isEmpty(); });
    for (const QString& module : modules) {
        if (!findByModule(module))
            ops << Op{.name = module,
                      .purpose = say(Say::ModuleOf, name),
                      .module = module,
                      .gpus = {recipe.modules.oldestGpu},
                      .variants = {{{accelerator}}}};
    }
}

void Package::addOpsOf(const BuildFacts& built)
{
    for (const auto& [module, parts] : built.parts.asKeyValueRange()) {
        for (const QString& part : parts) {
            if (!find(part) && built.ops.contains(module))
                ops << Op{.name = part,
                          .purpose = say(Say::ModuleOf, name),
                          .module = module,
                          .variants = {{{built.accelerator}}}};
        }
    }
    addModules(built.ops, built.accelerator);
}

bool Condition::holdsFor(const Combination& combination) const
{
    const auto within = [](const std::optional<VersionRange>& range, const Version& version) {
        return !range || (!version.isNull() && range->contains(version));
    };
    // Code also runs on the later GPUs of its major version, and PTX on all later ones.
    const auto staysWithin = [&](const QString& architecture) {
        const Version oldest = versionOf(architecture);
        return !architecture.contains("PTX") && within(gpus, oldest) &&
               within(gpus, Version(oldest.majorVersion(), 9));
    };
    if (gpus && (combination.architectures.isEmpty() ||
                 !std::ranges::all_of(combination.architectures, staysWithin)))
        return false;
    return within(releases, combination.release) && within(torch, combination.torch) &&
           within(python, combination.python) && within(cuda, combination.cuda) &&
           (!accelerator || accelerator == combination.accelerator) &&
           (compiler.isEmpty() || compiler == combination.compiler) &&
           (system.isEmpty() || system == combination.system) &&
           (!withoutToolkit || withoutToolkit == combination.withoutToolkit);
}

} // namespace opwright
