#include "core/base/host.h"

#include <QUrl>

#include <windows.h>
#include <wininet.h>

namespace opwright::platform {
namespace {

using InternetHandle = std::unique_ptr<void, decltype(&InternetCloseHandle)>;

QString lastInternetError()
{
    const DWORD code = GetLastError();
    std::array<wchar_t, 512> text{};
    FormatMessageW(FORMAT_MESSAGE_FROM_HMODULE | FORMAT_MESSAGE_FROM_SYSTEM |
                       FORMAT_MESSAGE_IGNORE_INSERTS,
                   GetModuleHandleW(L"wininet.dll"), code, 0, text.data(),
                   static_cast<DWORD>(text.size()), nullptr);
    return QString("WinINet %1 %2").arg(code).arg(QString::fromWCharArray(text.data())).trimmed();
}

} // namespace

std::optional<QString> download(const QString& address, const QString& file, const Context& context)
{
    // The variable comes before the system's proxy, as it does for conda and pip.
    const QUrl proxy = QUrl::fromUserInput(context.variable("HTTPS_PROXY"));
    const std::wstring proxyName =
        (proxy.host() + ':' + QString::number(proxy.port(80))).toStdWString();
    const InternetHandle session(
        proxy.host().isEmpty()
            ? InternetOpenW(L"Opwright", INTERNET_OPEN_TYPE_PRECONFIG, nullptr, nullptr, 0)
            : InternetOpenW(L"Opwright", INTERNET_OPEN_TYPE_PROXY, proxyName.c_str(), nullptr, 0),
        InternetCloseHandle);
    if (!session)
        return lastInternetError();
    const InternetHandle answer(
        InternetOpenUrlW(session.get(), address.toStdWString().c_str(), nullptr, 0,
                         INTERNET_FLAG_RELOAD | INTERNET_FLAG_NO_CACHE_WRITE |
                             INTERNET_FLAG_NO_COOKIES | INTERNET_FLAG_NO_UI,
                         0),
        InternetCloseHandle);
    if (!answer)
        return lastInternetError();
    DWORD status = 0;
    DWORD size = sizeof status;
    HttpQueryInfoW(answer.get(), HTTP_QUERY_STATUS_CODE | HTTP_QUERY_FLAG_NUMBER, &status, &size,
                   nullptr);
    if (status != HTTP_STATUS_OK)
        return "HTTP " + QString::number(status);

    QFile output(file);
    if (!output.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw writeError(file);
    QByteArray part(1 << 16, Qt::Uninitialized);
    do {
        context.cancel.throwIfCancelled();
        if (!InternetReadFile(answer.get(), part.data(), static_cast<DWORD>(part.size()), &size))
            return lastInternetError();
        if (output.write(part.constData(), size) != size)
            throw writeError(file);
    } while (size > 0);
    return QString();
}

} // namespace opwright::platform
