#include "kernel_families.h"

#include "core/rules/estimate.h"

namespace opwright {
namespace {

/// Every share calls Owner::kernel() for each instance, and only the instance's own share defines
/// that function. So the compiler instantiates each kernel once, and the linker joins them up.
/// It is one line, so that the lines after it keep their numbers.
QString ownerTemplates(const KernelFamily& family, int share)
{
    return QString("namespace opwright_%1 { "
                   "template<int Share, class Type, auto... Values> struct Owner { "
                   "static decltype(&%1<Type, Values...>) kernel(); }; "
                   "template<class Type, auto... Values> struct Owner<%2, Type, Values...> { "
                   "__attribute__((used)) static decltype(&%1<Type, Values...>) kernel() { "
                   "return &%1<Type, Values...>; } }; } ")
        .arg(family.kernel)
        .arg(share);
}

/// A line that takes the kernel's address, and is no comment.
QRegularExpression useOfKernel(const KernelFamily& family)
{
    return QRegularExpression(R"((?m)^[^/\n]*= \K&)" + family.kernel + "<(.*)>;");
}

/// Empty unless the header takes the kernel's address in one place, within a template.
QString headerForShare(QString code, const KernelFamily& family, int share)
{
    const QRegularExpressionMatch use = useOfKernel(family).match(code);
    const qsizetype function = code.lastIndexOf("\ntemplate", use.capturedStart());
    if (!use.hasMatch() || code.indexOf(useOfKernel(family), use.capturedEnd()) >= 0 ||
        function < 0)
        return {};
    code.replace(
        use.capturedStart(), use.capturedLength(),
        QString("opwright_%1::Owner<int(%2) % %3, %4>::kernel();")
            .arg(family.kernel, family.shareOf, QString::number(family.shares), use.captured(1)));
    return code.insert(function + 1, ownerTemplates(family, share));
}

QString underItsName(const QString& path, const QString& code)
{
    return "#line 1 \"" + path + "\"\n" + code + '\n';
}

} // namespace

SourceHints sourceHintsFor(const PackagePlan& plan)
{
    SourceHints hints = plan.package.recipe.build.sources;
    // The shares rely on how gcc and clang name and keep the members of a template.
    if (plan.toolchain.forWindows || plan.toolchain.usesThinHeaders())
        hints.kernelFamilies.clear();
    for (KernelFamily& family : hints.kernelFamilies) {
        family.secondsPerCompile *= scaleOfKernels(plan);
        family.secondsPerFile *= scaleOfKernels(plan);
    }
    return hints;
}

QList<Unit> sharesOf(const Unit& unit, const WheelBuild& build)
{
    const Compile& first = unit.first();
    const KernelFamily& family = first.family.value();
    const auto codeOf = [&](const QString& path) { return readText(build.path(path)); };
    const QString folder = QFileInfo(first.source).path();
    const QStringList headers = filtered(first.closure.headers, [&](const QString& path) {
        return QFileInfo(path).path() == folder && codeOf(path).contains(useOfKernel(family));
    });
    if (unit.isPlain() || headers.size() != 1)
        return {};
    const QString include = "#include \"" + fileNameOf(headers.first()) + '"';

    QList<Unit> shares;
    for (int share = 0; share < family.shares; ++share) {
        const QString header = headerForShare(codeOf(headers.first()), family, share);
        // The first share's callers are the real ones. The others' only lead to their kernels.
        QString text = share == 0
                           ? QString()
                           : QString("#define %1 %1_in_part_%2\n").arg(family.caller).arg(share);
        text += underItsName(headers.first(), header);
        for (const Compile& compile : unit.compiles) {
            QString code = codeOf(compile.source);
            if (header.isEmpty() || !code.contains(include))
                return {};
            text += underItsName(compile.source, code.remove(include));
        }
        Unit piece = unit;
        piece.ownCode = text.toUtf8();
        piece.part = share;
        piece.parts = family.shares;
        // The share's text lies in another folder than the source's own headers.
        piece.compiles.first().flags.prepend("-I" + folder);
        shares << piece;
    }
    return shares;
}

} // namespace opwright
