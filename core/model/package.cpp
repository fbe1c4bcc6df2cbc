#include "package.h"

#include "core/base/text.h"

namespace opwright {
namespace {

template <typename Item, typename Predicate>
const Item* firstWhere(const QList<Item>& items, Predicate matches)
{
    const auto found = std::ranges::find_if(items, matches);
    return found == items.end() ? nullptr : &*found;
}

} // namespace

const OpVariant* Op::variantFor(const QString& accelerator, const Version& release) const
{
    return firstWhere(variants, [&](const OpVariant& variant) {
        return variant.accelerators.contains(accelerator) && variant.releases.contains(release);
    });
}

const Op* Package::find(const QString& op) const
{
    return firstWhere(ops, [&](const Op& each) { return each.name == op; });
}

const Op* Package::findByModule(const QString& module) const
{
    return firstWhere(ops, [&](const Op& op) { return op.module == module; });
}

const Preset* Package::findPreset(const QString& preset) const
{
    return firstWhere(presets, [&](const Preset& each) {
        return each.name == preset || each.otherName == preset;
    });
}

bool Package::opNeeds(const QString& op, const QString& need, const QString& accelerator,
                      const Version& release) const
{
    const Op* known = find(op);
    const OpVariant* variant = known ? known->variantFor(accelerator, release) : nullptr;
    return variant && variant->needs.contains(need);
}

bool Package::has(Trait trait, const Version& release) const
{
    return traits.contains(trait) && traits[trait].contains(release);
}

InstalledPackage Package::readRecord(const QString& text) const
{
    const auto part = [&](const QString& pattern, const QString& otherwise) {
        const QString value = captured(text, pattern);
        return value.isEmpty() ? otherwise : value;
    };
    // A checkout that was never built has no record, and old releases built only for cuda.
    return {part(record.version, "unknown"), part(record.accelerator, "cuda"),
            allCaptured(captured(text, record.ops), record.builtOp), captured(text, record.torch),
            captured(text, record.torchCuda)};
}

bool Condition::holdsFor(const Combination& combination) const
{
    const auto within = [](const std::optional<VersionRange>& range, const Version& version) {
        return !range || (!version.isNull() && range->contains(version));
    };
    return within(releases, combination.release) && within(torch, combination.torch) &&
           within(python, combination.python) && within(cuda, combination.cuda) &&
           (accelerator.isEmpty() || accelerator == combination.accelerator) &&
           (compiler.isEmpty() || compiler == combination.compiler) &&
           (system.isEmpty() || system == combination.system) &&
           withoutToolkit != !combination.withoutToolkit;
}

void Package::setModules(const QStringList& modules, const QString& accelerator)
{
    Op pattern = ops.value(0);
    pattern.variants = {{{accelerator}}};
    ops = mapped(modules, [&](const QString& module) {
        pattern.name = pattern.module = module;
        return pattern;
    });
}

} // namespace opwright
