#pragma once

#include "core/base/host.h"
#include "core/model/finding.h"
#include "core/model/package.h"

#include <QJsonArray>
#include <QTest>

#include <functional>

namespace opwright::test {

bool registerSuite(const QString& file, const std::function<QObject*()>& make);

const Package& deepSpeed();
/// With the variables as they are now.
Context here(const CancelToken& cancel = CancelToken::never());
/// Those that fixes have fetched.
bool removeOwnTools();

/// The cause of the Failure that `action` throws, or "no failure".
QString causeThrownBy(const std::function<void()>& action);
QStringList causesOf(const Findings& findings);

} // namespace opwright::test

/// Makes `opwright_tests NAME` run this class, where the file is NAME_test.cpp.
#define OPWRIGHT_SUITE(Class)                                                                      \
    const bool registered##Class = registerSuite(__FILE__, [] { return new (Class); });

#define LINUX_ONLY                                                                                 \
    if (platform::isWindows())                                                                     \
    QSKIP("It needs gcc or a Unix shell.")

/// Keeps a test out of CI's time. tests/allowed-skips.txt says what CI has in its place.
#define THOROUGH_ONLY_IF(condition)                                                                \
    if ((condition) && qEnvironmentVariableIsSet("OPWRIGHT_TEST_BRIEFLY"))                         \
    QSKIP("It is left to scripts/test --thorough.")
#define THOROUGH_ONLY THOROUGH_ONLY_IF(true)

/// `text` is evaluated once, as it often runs a program.
#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString& checkedText = text;                                                         \
        QVERIFY2(checkedText.contains(part), qUtf8Printable(checkedText));                         \
    } while (false)
