#include "source_rules.h"

namespace opwright {

Findings judgeSource(const Package& package)
{
    Findings findings;
    for (const QString& submodule : package.survey.emptySubmodules)
        findings << emptySubmodule(package.origin, submodule).withSeverity(Severity::Warning);
    if (const QString& backend = package.survey.otherBackend; !backend.isEmpty())
        findings << makeFinding(Cause::FastEngineUnsupportedBackend, fact::tool(backend));
    return findings;
}

Finding emptySubmodule(const Origin& origin, const QString& submodule)
{
    return makeFinding(Cause::SubmoduleEmpty,
                       fact::name(submodule) + fact::path(origin.kind == Origin::Kind::Folder
                                                              ? origin.path
                                                              : QString()));
}

} // namespace opwright
