#pragma once

#include "core/base/host.h"
#include "core/model/situation.h"
#include "core/packages/package_spec.h"
#include "probe_results.h"

namespace opwright {

/// Until a new environment exists, any Python can fetch and read a source. Throws Failure.
QString helperPythonFor(const Request& request, const Context& context);

/// Works out which package an entry of a request means, and which release from where. It fetches
/// and reads sources, and runs none of them. All of it throws Failure.
class PackageFinder {
public:
    PackageFinder(const Context& context, ProbeResults& probed,
                  std::function<void(const Phrase&)> noteChecking)
        : m_context(context), m_probed(probed), m_noteChecking(std::move(noteChecking))
    {
    }

    /// As much as can be known without the environment's torch and its project: the package, and a
    /// wheel's contents.
    Situation identify(const Request& request, const Wanted& wanted) const;
    /// Adds the project, the release and its source. The request gains the choices that the project
    /// shares.
    void settle(Situation& situation, Request& request, Wanted& wanted) const;

private:
    Package surveyed(const PackageSpec& spec, const Request& request) const;
    void readProject(Situation& situation) const;
    void download(Situation& situation) const;

    const Context& m_context;
    ProbeResults& m_probed;
    std::function<void(const Phrase&)> m_noteChecking;
};

} // namespace opwright
