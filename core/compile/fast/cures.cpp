#include "cures.h"

#include "core/compile/source_edits.h"
#include "core/store/probe_cache.h"
#include "core/toolchain/commands.h"
#include "flags.h"

namespace opwright {
namespace {

QStringList failureKey(const Compile& compile)
{
    return {"failure", compile.key};
}

} // namespace

bool Cures::applyFor(const QList<Compile>& compiles, const QString& output)
{
    bool helps = false;
    for (const Correction& cure : m_build.plan.curesFor(output)) {
        Correction withFolders = cure;
        for (const QString& folder : includeDirsOf(cure, m_build.plan.toolchain, m_build.context))
            withFolders.compileFlags << "-I" + folder;
        for (const Compile& compile : compiles) {
            if (!apply(withFolders, compile, output))
                continue;
            helps = m_hasChanges = true;
            m_build.noteCure(cure);
            const QStringList lines = output.split('\n');
            const QStringList telling = lines.filter(*cure.sign).mid(0, 1) + lines.filter("src/");
            if (!compile.closure.fingerprint.isEmpty())
                rememberProbe(m_build.context, failureKey(compile),
                              {{"output", telling.mid(0, 2000).join('\n')}});
        }
        if (helps && cure.comesAlone())
            break;
    }
    return helps;
}

void Cures::applyRemembered(const QList<Compile>& compiles)
{
    if (m_build.plan.cures.isEmpty())
        return;
    for (const Compile& compile : compiles) {
        const QJsonValue output =
            rememberedProbe(m_build.context, failureKey(compile)).value("output");
        if (output.isString())
            applyFor({compile}, output.toString());
    }
}

bool Cures::takeChanges()
{
    m_edited.clear();
    return std::exchange(m_hasChanges, false);
}

bool Cures::apply(const Correction& cure, const Compile& compile, const QString& output)
{
    bool changed = edit(cure, compile, output);
    if (compile.cureIds.contains(cure.id) ||
        corrected(compile.flags, cure, compile.isCuda()) == compile.flags)
        return changed;
    for (ModuleCommands& module : m_commands) {
        if (!module.isForAny(compile.ops) || !module.sources.contains(compile.source))
            continue;
        QList<Correction>& own = module.cures[compile.source];
        if (!mapped(own, &Correction::id).contains(cure.id))
            own << cure;
        changed = true;
    }
    return changed;
}

bool Cures::edit(const Correction& cure, const Compile& compile, const QString& output)
{
    const QStringList files =
        (compile.closure.headers + QStringList{compile.source}).filter(QRegularExpression("^src/"));
    const auto editAll = [&](const std::optional<QString>& errors) {
        for (const QString& file : files) {
            if (!m_edited.contains(file) &&
                editFile(m_build.path("src"), file.mid(4), cure.edits, errors))
                m_edited << file;
        }
        return std::ranges::any_of(files,
                                   [&](const QString& file) { return m_edited.contains(file); });
    };
    // nvcc names only the line where a macro is used, and the fault can be in its definition.
    return !cure.edits.isEmpty() && !m_build.hasRunOutOfEdits() &&
           (editAll(output) || editAll(std::nullopt));
}

} // namespace opwright
