#include "tests/support/tiny_family.h"

#include "core/base/lists.h"
#include "tests/support/small_wheels.h"
#include "tests/support/suite.h"
#include "tests/support/tiny_extension.h"

namespace opwright::test {

TinyFamily::TinyFamily()
{
    startOver();
}

void TinyFamily::startOver() const
{
    box.emptyEnvironment();
    hideGpus();
    // Whatever is asked of an index fails, so that no stranger's package can stand in.
    setVariable("PIP_NO_INDEX", "1");
    setVariable("UV_OFFLINE", "1");
    // A source that no test has touched stays, so that its wheel is found in the cache.
    QStringList others = entriesOf(box.path("sources"));
    const auto restore = [&](const QString& name, const QString& value, const QString& arguments,
                             const QString& before) {
        const QString folder = box.path("sources/" + name);
        others.removeOne(folder);
        if (readFile(box.path("snapshots/" + name)) == snapshotOf(folder))
            return;
        removeEntry(folder);
        box.write("snapshots/" + name, snapshotOf(write(name, value, arguments, before)));
    };
    restore("base", "1", {}, {});
    restore("top", "BASE + 10", "install_requires=['base>=1'], ",
            "import base._C\nmodules[0].define_macros.append(('BASE', str(base._C.f())))");
    restore("side", "SIDE", {},
            "modules[0].define_macros.append(('SIDE', os.environ.get('SIDE', '3')))");
    for (const QString& folder : others)
        removeEntry(folder);
}

QString TinyFamily::write(const QString& name, const QString& value, const QString& arguments,
                          const QString& before) const
{
    QString folder =
        tinySource(box, "sources/" + name, "double value() { return " + value + "; }", {}, before);
    removeEntry(folder + "/tiny");
    writeFile(folder + '/' + name + "/__init__.py", "import torch\n");
    writeFile(folder + "/setup.py", readText(folder + "/setup.py")
                                        .replace("tiny", name)
                                        .replace("cmdclass=", arguments + "cmdclass=")
                                        .toUtf8());
    return folder;
}

CliRun TinyFamily::run(QStringList words) const
{
    for (qsizetype index = 1; index < words.size(); ++index) {
        if (words[index - 1] == "--package" &&
            QFileInfo::exists(box.path("sources/" + words[index])) &&
            QStringList{"install", "build", "check"}.contains(words[0]))
            words[index] = box.path("sources/" + words[index]);
    }
    return runCli(words + QStringList{"--python", python, "--json"});
}

CliRun TinyFamily::installAll(const QStringList& more) const
{
    return run(QStringList{"install", "--package", "top", "--package", "base", "--package", "side",
                           "--yes"} +
               more);
}

QString TinyFamily::values() const
{
    const QString script = "import importlib as i, importlib.util as u\n"
                           "names = filter(u.find_spec, ['base', 'side', 'top'])\n"
                           "print(*('%s=%g' % (n, i.import_module(n + '._C').f()) for n in names))";
    return outputOf(python, {"-BIc", script}).trimmed();
}

QStringList TinyFamily::listing() const
{
    return treeListing(box.path("env"));
}

QStringList packageStates(const CliRun& run)
{
    return mapped(run.json["packages"].toArray(), [](const QJsonValue& each) -> QString {
        return each["name"].toString() + ' ' + each["state"].toString();
    });
}

} // namespace opwright::test
