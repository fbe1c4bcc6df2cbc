#pragma once

#include "core/model/failure.h"
#include "core/store/scratch.h"
#include "offered.h"

namespace opwright {

/// The user's uv, if it is new enough; else empty.
QString usersUv(const Situation& situation, const Context& context);
/// That, or Opwright's own, which is fetched from the user's index if need be. Throws Failure.
QString obtainUv(const Situation& situation, const Context& context);

/// Has uv say what a project needs. It reads each source's metadata through Opwright's stand-in for
/// a build back end, so no package's code runs and none needs torch. All of it throws Failure.
class UvResolver {
public:
    UvResolver(const Declaration& declaration, const Situation& situation, const Context& context);

    /// Whether uv.lock still answers the project's files.
    bool isLockFresh() const;
    QList<Offered> exported() const;
    /// Resolves the declared lines, and keeps to the `preferred` versions where it can.
    QList<Offered> compiled(QMap<QString, QString> preferred) const;

private:
    Command command(const QStringList& arguments, Variables variables) const;
    QStringList inputArguments() const;
    /// The arguments of each try, from the one that keeps closest to the best torch.
    QList<QStringList> triesForTorch(const QString& standIns) const;
    QString written(const QString& name, const QStringList& lines) const;
    Failure failureFrom(const ProcessResult& outcome) const;

    const Declaration& m_declaration;
    const Situation& m_situation;
    const Context& m_context;
    QString m_uv;
    ScratchFolder m_scratch{m_context};
};

} // namespace opwright
