#include "binaries.h"

#include "binary_fields.h"
#include "core/base/text.h"
#include "symbols.h"

#include <QFile>
#include <QSet>

namespace opwright {
namespace {

/// nvcc puts a container for each file into a module, with an entry for each architecture.
QStringList architecturesIn(QByteArrayView content)
{
    const QByteArrayView mark("\x50\xed\x55\xba\x01\x00\x10\x00", 8);
    constexpr quint64 shortestHeader = 48;
    constexpr quint64 ptx = 1;
    constexpr quint64 machineCode = 2;
    constexpr quint64 mostArchitecture = 999;
    constexpr quint64 ofOneGpu = 1 << 20;
    constexpr quint64 ofFamily = 1 << 21;
    const auto size = static_cast<quint64>(content.size());
    QSet<QString> found;
    for (qsizetype start = content.indexOf(mark); start >= 0;) {
        quint64 entry = start + 16;
        for (const quint64 end =
                 std::min(size, entry + std::min(size, numberAt<quint64>(content, start + 8)));
             entry < end;) {
            const quint64 kind = numberAt<quint16>(content, entry);
            const quint64 header = numberAt<quint32>(content, entry + 4);
            const quint64 number = numberAt<quint32>(content, entry + 28);
            if (header < shortestHeader)
                break;
            const quint64 flags = numberAt<quint32>(content, entry + 40);
            const char* variant = (flags & ofOneGpu) != 0   ? "a"
                                  : (flags & ofFamily) != 0 ? "f"
                                                            : "";
            if ((kind == ptx || kind == machineCode) && number <= mostArchitecture)
                found << QString("%1.%2").arg(number / 10).arg(number % 10) + variant +
                             (kind == ptx ? "+PTX" : "");
            entry += header + std::min(size, numberAt<quint64>(content, entry + 8));
        }
        start = entry < size ? content.indexOf(mark, static_cast<qsizetype>(entry)) : -1;
    }
    QStringList names = found.values();
    names.removeIf([&](const QString& name) { return found.contains(name + "+PTX"); });
    names.sort();
    return names;
}

} // namespace

ModuleFacts inspectModule(QByteArrayView content, bool inAnyCase)
{
    const bool isWindows = content.startsWith("MZ");
    const QByteArrayView names = isWindows ? content : dynamicNamesIn(content);
    const auto namesAny = [&](std::initializer_list<const char*> parts) {
        return std::ranges::any_of(parts, [&](const char* part) { return names.contains(part); });
    };
    const bool usesTorch =
        namesAny({"libc10.so", "libtorch.so", "libtorch_cpu.so", "libtorch_python.so", "c10.dll",
                  "torch_cpu.dll", "torch_python.dll"});
    if (!usesTorch && !inAnyCase)
        return {};
    const qsizetype runtime = names.indexOf(isWindows ? "cudart64_" : "libcudart.so.");
    const QString library =
        runtime < 0 ? QString()
                    : QString::fromLatin1(
                          names.sliced(runtime, std::min<qsizetype>(20, names.size() - runtime)));
    return {usesTorch, namesAny({"_ZN3c10", "_ZNK3c10", "_ZN2at", "@c10@@"}),
            captured(library, R"([._](\d\d))"), architecturesIn(content),
            allCaptured(isWindows ? QString() : QString::fromLatin1(names),
                        R"(\x00(lib[\w+-]+\.so[\d.]*)(?=\x00))")};
}

ModuleFacts inspectModuleFile(const QString& path, bool inAnyCase)
{
    QFile file(path);
    const uchar* bytes = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    return bytes ? inspectModule({bytes, file.size()}, inAnyCase) : ModuleFacts();
}

bool isModulePath(const QString& path)
{
    return path.endsWith(".so") || path.endsWith(".pyd");
}

QString moduleNameOf(const QString& path)
{
    return path.left(path.indexOf('.', path.lastIndexOf('/') + 1)).replace('/', '.');
}

QString torchOfBuild(const QString& version, const QString& metadata)
{
    const QString local = version.section('+', 1);
    if (local.contains("andhigher"))
        return {};
    if (QString dotted = captured(local, R"((?:torch|py?t)[._-]?(\d\.\d\d?))"); !dotted.isEmpty())
        return dotted;
    // Without dots, some publishers write two of the numbers and others all three.
    const QString digits = captured(local, R"((?:torch|py?t)(\d{2,4})(?!\d))");
    QStringList meant;
    if (digits.size() == 2 || digits.contains(QRegularExpression(R"(^\d[12]\d)")))
        meant << digits.left(1) + '.' + digits.mid(1, 2);
    if (digits.size() == 3)
        meant << digits.left(1) + '.' + digits.mid(1, 1);
    return meant.isEmpty()
               ? captured(metadata, R"(^Requires-Dist: *torch[ (]*== *(\d+\.\d+)[^;\n]*$)")
               : meant.join(" or ");
}

} // namespace opwright
