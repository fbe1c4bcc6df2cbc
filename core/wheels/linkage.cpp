#include "linkage.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/formats/symbols.h"

#include <QFile>

namespace opwright {
namespace {

/// An ELF library does not say where it expects a name, so torch's are known by their namespaces.
bool isOfTorch(const Symbol& symbol)
{
    static const QRegularExpression library(R"(\A(torch|c10)(_\w+)?\.dll\z)");
    static const QRegularExpression name(
        R"(\A(_Z(T[A-Z]|GV)?N[KVRO]*(2at|3c10|5torch|6caffe2)|aoti_torch_|torch_|THP))");
    return symbol.library.isEmpty() ? QString::fromLatin1(symbol.name).contains(name)
                                    : QString::fromLatin1(symbol.library).contains(library);
}

QStringList cxxVersionsIn(QByteArrayView library)
{
    return allCaptured(QString::fromLatin1(dynamicNamesIn(library)),
                       R"(\x00((?:GLIBCXX|CXXABI)_[\d.]+)(?=\x00))");
}

void withMapped(const QString& path, const std::function<void(QByteArrayView)>& read)
{
    QFile file(path);
    if (const uchar* bytes =
            !path.isEmpty() && file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr)
        read({bytes, file.size()});
}

QList<QByteArray> inOrder(const QSet<QByteArray>& names)
{
    QList<QByteArray> list = names.values();
    std::ranges::sort(list);
    return list;
}

QList<QByteArray> lackingIn(const TorchBuild& torch, const QList<QByteArray>& symbols)
{
    const QStringList folders = torch.directory.isEmpty()
                                    ? QStringList()
                                    : QStringList{torch.directory + "/lib"} + torch.libraryDirs;
    const QStringList libraries =
        distinctPaths(entriesOfAll(folders, "*torch*") + entriesOfAll(folders, "*c10*"));
    if (libraries.isEmpty() || symbols.isEmpty())
        return {};
    QSet<QByteArray> lacking(symbols.begin(), symbols.end());
    for (const QString& library : libraries) {
        withMapped(library, [&](QByteArrayView content) {
            forEachSymbol(content, [&](const Symbol& each) {
                if (each.isDefined)
                    lacking.remove(QByteArray::fromRawData(each.name.data(), each.name.size()));
            });
        });
    }
    return inOrder(lacking);
}

} // namespace

void LinkageReader::read(QByteArrayView library, bool isLoaded)
{
    forEachSymbol(library, [&](const Symbol& each) {
        if ((each.isDefined || isLoaded) && isOfTorch(each))
            (each.isDefined ? m_defined : m_wanted) << each.name.toByteArray();
    });
    if (isLoaded)
        m_cxxVersions += cxxVersionsIn(library);
}

Linkage LinkageReader::needs() const
{
    return {inOrder(m_wanted - m_defined), distinct(m_cxxVersions)};
}

Linkage unmetIn(const Environment& environment, const Linkage& needs)
{
    Linkage unmet{lackingIn(environment.torch.value_or(TorchBuild()), needs.torchSymbols)};
    withMapped(environment.cxxLibrary, [&](QByteArrayView content) {
        unmet.cxxVersions = without(needs.cxxVersions, cxxVersionsIn(content));
    });
    return unmet;
}

} // namespace opwright
