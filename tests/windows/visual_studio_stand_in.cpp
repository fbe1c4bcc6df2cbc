#include "tests/windows/visual_studio_stand_in.h"

#include "tests/support/suite.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace opwright::test {

QString standIn(const QString& path)
{
    writeFile(path, readFile(QCoreApplication::applicationDirPath() + "/stand_in.exe"));
    return path;
}

QString installVisualStudio(const Sandbox& box, const QStringList& toolsets)
{
    const QString programs = "Program Files (x86) & 工具";
    const QString studio = programs + "/Microsoft Visual Studio/2022/BuildTools";
    setVariable("ProgramFiles(x86)", QDir::toNativeSeparators(box.path(programs)));
    standIn(here().places.vswhere);
    const QJsonArray listing{
        QJsonObject{{"installationPath", QDir::toNativeSeparators(box.path(studio))}},
        QJsonObject{{"installationPath", "C:\\A Visual Studio without C++"}}};
    writeFile(parentOf(here().places.vswhere) + "/vswhere.json", QJsonDocument(listing).toJson());
    for (const char* header : {"um/Windows.h", "ucrt/corecrt.h"})
        box.write(programs + "/Windows Kits/10/Include/10.0.22621.0/" + header, "");
    for (const QString& toolset : toolsets) {
        for (const char* name : {"cl.exe", "link.exe"})
            standIn(box.path(studio + "/VC/Tools/MSVC/" + toolset + "/bin/Hostx64/x64/" + name));
    }
    // cmd splits an argument at its "=".
    box.write(studio + "/VC/Auxiliary/Build/vcvarsall.bat", "@echo off\r\n"
                                                            "if defined VCINSTALLDIR exit /b 0\r\n"
                                                            "set \"VCToolsVersion=%3\"\r\n"
                                                            "set \"INCLUDE=%~dp0include\"\r\n");
    return box.path(studio);
}

} // namespace opwright::test
