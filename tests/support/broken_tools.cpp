#include "tests/support/broken_tools.h"

#include "tests/support/suite.h"

#include <QDir>
#include <QFileInfo>

namespace opwright::test {
namespace {

void linkAllBut(const QString& part, const QString& from, const QString& to)
{
    makeFolder(to);
    const QString first = part.section('/', 0, 0);
    for (const QString& entry : entriesOf(from)) {
        if (!entry.endsWith('/' + first))
            QFile::link(entry, to + '/' + QFileInfo(entry).fileName());
    }
    if (part.contains('/'))
        linkAllBut(part.section('/', 1), from + '/' + first, to + '/' + first);
}

} // namespace

QString wheelToolkit()
{
    return sitePackagesOf(qEnvironmentVariable("OPWRIGHT_TEST_PYTHON")) + "/nvidia/cu13";
}

QString toolkitWithout(const Sandbox& box, const QString& part)
{
    QString root = box.path("site-packages/nvidia/cu13");
    linkAllBut(part, wheelToolkit(), root);
    // nvcc finds its parts from where its own file is.
    QFile::remove(root + "/bin");
    outputOf("cp", {"-r", wheelToolkit() + "/bin", root});
    return root;
}

QString bareCompiler(const Sandbox& box)
{
    linkAllBut("libaio.h", "/usr/include", box.path("root/usr/include"));
    for (const QString folder : {"/lib", "/lib64", "/usr/lib"})
        QFile::link(folder, box.path("root" + folder));
    for (const QString driver : {"gcc", "g++"})
        box.script("bare/" + driver,
                   "exec /usr/bin/" + driver + " --sysroot=" + box.path("root") + " \"$@\"");
    return box.path("bare/g++");
}

QStringList hiding(const Sandbox& box, const QStringList& paths)
{
    makeFolder(box.path("nothing"));
    QString mounts = "set -e\n";
    for (const QString& path : paths) {
        if (const QFileInfo info(path); info.exists())
            mounts += posixCommandLine({"mount", "--bind",
                                        info.isDir() ? box.path("nothing") : "/dev/null", path}) +
                      '\n';
    }
    return {"unshare", "--map-root-user", "--mount", box.script("hide", mounts + "exec \"$@\"")};
}

QString downloadedSource(const QString& release)
{
    return entriesOf(here().cachePath("sources"), "deepspeed-" + release + "-*.gz").value(0);
}

QString unpackedCheckout(const Sandbox& box)
{
    const QString release = deepSpeed().recipe.releases.proven.first();
    outputOf(Sandbox::systemPython(),
             {"-m", "tarfile", "--extract", downloadedSource(release), box.path()});
    QString checkout = box.path("checkout");
    QDir().rename(box.path("deepspeed-" + release), checkout);
    return checkout;
}

QString checkoutWithBrokenLion(const Sandbox& box)
{
    QString checkout = unpackedCheckout(box);
    for (const QString& file : entriesOf(checkout + "/csrc/lion", "cpu_*.cpp"))
        writeFile(file, "#error <b>broken</b> on purpose\n");
    return checkout;
}

} // namespace opwright::test
