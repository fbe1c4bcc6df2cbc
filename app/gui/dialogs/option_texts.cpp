#include "option_texts.h"

#include <QProcess>

namespace opwright::gui {

QString settingsText(const QList<Wanted>& packages)
{
    QMap<QString, QString> settings;
    for (const Wanted& wanted : packages) {
        const bool isShared = std::ranges::all_of(
            packages, [&](const Wanted& other) { return other.settings == wanted.settings; });
        for (const auto& [name, value] : wanted.settings.asKeyValueRange())
            settings[isShared ? name : wanted.carried.name + ':' + name] = value;
    }
    return mapped(settings.keys(),
                  [&](const QString& name) -> QString {
                      const QString value = QString(settings[name]).replace('"', QString(3, '"'));
                      return name + '=' + (value.contains(' ') ? '"' + value + '"' : value);
                  })
        .join(' ');
}

QMap<QString, QString> settingsIn(const QString& text)
{
    QMap<QString, QString> settings;
    for (const QString& setting : QProcess::splitCommand(text))
        settings[setting.section('=', 0, 0)] = setting.section('=', 1);
    return settings;
}

} // namespace opwright::gui
