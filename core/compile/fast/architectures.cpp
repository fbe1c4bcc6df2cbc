#include "core/base/text.h"
#include "units.h"

namespace opwright {

QStringList withArchitectures(const QStringList& flags, const QStringList& chosen)
{
    static const QRegularExpression option(
        "^(-gencode|--generate-code|-arch|--gpu-architecture|-code|--gpu-code)(=|$)");
    QStringList others;
    QString named;
    for (qsizetype index = 0; index < flags.size(); ++index) {
        const auto match = option.match(flags[index]);
        if (!match.hasMatch())
            others << flags[index];
        else
            named += ' ' + flags.value(match.captured(2).isEmpty() ? ++index : index);
    }
    const QStringList own = allCaptured(named, R"((?:sm|compute)_(\d+[af]?))");
    const auto numberOf = [](const QString& name) { return captured(name, R"((\d+))").toInt(); };
    const auto isSpecific = [](const QString& name) { return name.back().isLetter(); };
    // Code that was only ever compiled for one GPU's own features has no use elsewhere.
    const bool onlySpecific = !own.isEmpty() && std::ranges::all_of(own, isSpecific);

    QStringList usable;
    QStringList all;
    for (const QString& architecture : chosen) {
        const QString wanted = architecture.section('+', 0, 0).remove('.');
        const QStringList same =
            filtered(own, [&](const QString& name) { return numberOf(name) == numberOf(wanted); });
        const QString name = filtered(same, isSpecific).value(0, wanted);
        QStringList words{QString("-gencode=arch=compute_%1,code=sm_%1").arg(name)};
        if (architecture.endsWith("+PTX"))
            words << QString("-gencode=arch=compute_%1,code=compute_%1").arg(name);
        all += words;
        const bool isNewEnough =
            own.isEmpty() || std::ranges::any_of(own, [&](const QString& each) {
                return numberOf(each) <= numberOf(wanted);
            });
        if (!same.isEmpty() || (isNewEnough && !onlySpecific))
            usable += words;
    }
    if (usable.isEmpty() && onlySpecific)
        return flags;
    // Where it can use none, the compiler's error says more than a module for other GPUs would.
    return others + (usable.isEmpty() ? all : usable);
}

} // namespace opwright
