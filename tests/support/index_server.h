#pragma once

#include "core/base/child_process.h"
#include "tests/support/sandbox.h"

namespace opwright::test {

/// Serves the folders in `folder` as a package index's pages, on loopback. See index_server.py.
class IndexServer {
public:
    explicit IndexServer(const QString& folder)
        : m_process({Sandbox::systemPython(),
                     {OPWRIGHT_SOURCE_DIR "/tests/python/index_server.py", folder}},
                    CancelToken::never()),
          m_address("http://127.0.0.1:" + m_process.nextLine().value_or(QString()))
    {
    }

    QString address() const { return m_address; }

private:
    ChildProcess m_process;
    QString m_address;
};

} // namespace opwright::test
