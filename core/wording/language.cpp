#include "wording.h"

#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace opwright {
namespace {

constexpr QLatin1StringView sourceLanguage("en");

void installTranslator(const QString& file, const QStringList& folders)
{
    auto* translator = new QTranslator(QCoreApplication::instance());
    const auto loadsFrom = [&](const QString& folder) { return translator->load(file, folder); };
    if (std::ranges::any_of(folders, loadsFrom))
        QCoreApplication::installTranslator(translator);
}

QString closestLanguage(const QStringList& wanted)
{
    for (const QString& name : wanted) {
        const QLocale locale(name);
        for (const QString& code : languages().keys()) {
            if (locale.language() == QLocale(code).language() &&
                locale.script() == QLocale(code).script())
                return code;
        }
    }
    return sourceLanguage;
}

} // namespace

QMap<QString, QString> languages()
{
    return {{sourceLanguage, "English"}, {"zh_CN", "简体中文"}};
}

void useLanguage(const QString& code)
{
    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>());
    const QString language =
        closestLanguage(code.isEmpty() ? QLocale::system().uiLanguages() : QStringList{code});
    if (language == sourceLanguage)
        return;
    installTranslator("opwright_" + language, {":/translations"});
    // For Qt's own buttons, menus and file dialogs.
    installTranslator("qtbase_" + language,
                      {QCoreApplication::applicationDirPath() + "/translations",
                       QLibraryInfo::path(QLibraryInfo::TranslationsPath)});
}

QStringList inEveryLanguage(const char* source)
{
    QStringList texts{source};
    for (const QString& code : languages().keys()) {
        if (QTranslator translator; translator.load("opwright_" + code, ":/translations"))
            texts << translator.translate("Text", source);
    }
    return texts;
}

} // namespace opwright
