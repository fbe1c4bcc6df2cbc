#pragma once

#include <QJsonObject>
#include <QProcessEnvironment>
#include <QTemporaryDir>

namespace opwright::test {

/// Puts all variables back as they were, when it goes.
class KeptVariables {
public:
    KeptVariables() = default;
    ~KeptVariables() { restore(); }
    Q_DISABLE_COPY_MOVE(KeptVariables)

    void restore() const;

private:
    QProcessEnvironment m_before = QProcessEnvironment::systemEnvironment();
};

/// A temporary folder that is also OPWRIGHT_HOME. Restores all variables when it goes.
class Sandbox {
public:
    Sandbox();

    QString path(const QString& name = {}) const;
    // These return the full path.
    QString write(const QString& name, const QString& content) const;
    QString script(const QString& name, const QString& shellCommands) const;
    /// A real venv without pip. Returns its interpreter.
    QString venv(const QString& name, const QString& base = systemPython()) const;
    /// A venv that also sees the torch and the pip of OPWRIGHT_TEST_PYTHON.
    QString venvWithTorch(const QString& name) const;
    /// One that sees DeepSpeed's requirements too, so that an install has none to fetch.
    QString venvWithRequirements(const QString& name) const;
    /// The same without those whose files begin with one of these names.
    QString venvLacking(const QString& name, const QStringList& requirements) const;
    /// A venv that sees the packages of an environment in the developer's cache, but not its .pth
    /// files.
    QString venvOver(const QString& name, const QString& base) const;

    /// Takes what was installed out of the venv "env". Unlike a new one, it needs no new probe.
    void emptyEnvironment() const;
    /// For a suite's next test: leaves only that, and Opwright's probes, and restores the
    /// variables.
    void startOver() const;

    static QString systemPython();
    /// Leaves only this folder and the system's own places for a scan to find things in.
    void hideUserTools() const;

private:
    void becomeHome() const;

    QTemporaryDir m_folder;
    KeptVariables m_variables;
};

void setVariable(const char* name, const QString& value);
void hideGpus();
/// The output of a program that must succeed.
QString outputOf(const QString& program, const QStringList& arguments);
QString sitePackagesOf(const QString& python);
/// The content of a .pth file that leads to the packages of this interpreter.
QByteArray pathFileFor(const QString& python);
/// The interpreter of an environment that scripts/test has made in the developer's cache.
QString providedPython(const QString& name);
/// Changes when any file below the folder is added, removed or written.
QString snapshotOf(const QString& folder);

struct CliRun {
    int status = -1;
    QJsonObject json;
    QString output;
    QString errors;

    /// Each op's `field` by its name.
    QMap<QString, QString> ops(const QString& field = "state") const;
    QStringList causes() const;
};

/// `launcher` is a command that starts the program.
CliRun runCli(const QStringList& arguments, const QStringList& launcher = {});

} // namespace opwright::test

/// `run` is evaluated once, so that the message is about the run that failed.
#define VERIFY_STATUS(run, expected)                                                               \
    do {                                                                                           \
        const CliRun& checkedRun = (run);                                                          \
        QVERIFY2(checkedRun.status == (expected),                                                  \
                 qUtf8Printable(QString::number(checkedRun.status) + ' ' +                         \
                                checkedRun.errors.right(1500) + checkedRun.output.left(2000)));    \
    } while (false)
