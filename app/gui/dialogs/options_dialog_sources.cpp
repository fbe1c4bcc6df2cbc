// The options that say where packages come from.

#include "core/base/place_list.h"
#include "options_dialog.h"

#include <QDir>

namespace opwright::gui {

void OptionsDialog::addWheels(Column& column)
{
    const WheelChoices& wheels = m_request.wheels;
    column.add(sectionHead(tr("Wheels")));
    addPicker(column, tr("Published wheels"),
              new Picker("wheels",
                         {{{}, tr("Yours and the makers'")},
                          {"all", tr("Third parties' too")},
                          {"none", tr("None: always build")}},
                         wheels.fromSource         ? "none"
                         : wheels.asksThirdParties ? "all"
                                                   : ""),
              [](Request& request, const QString& value) {
                  request.wheels.fromSource = value == "none";
                  request.wheels.asksThirdParties = value == "all";
              });
    addField(column, tr("Wheels from"),
             textField("wheelsFrom", tr("Folders or addresses, with ; between")),
             wheels.places.join("; "), [](Request& request, const QString& value) {
                 request.wheels.places = placesIn(value);
             });
}

void OptionsDialog::addProject(Column& column)
{
    const SetupChoices choices = m_request.setup.value();
    const QDir root(m_request.project);
    const auto addList = [&](const QString& name, const QString& title, const QStringList& words,
                             QStringList SetupChoices::*list) {
        addField(column, title, textField(name, tr("With commas between")), words.join(", "),
                 [list](Request& request, const QString& value) {
                     request.setup.value().*list =
                         value.split(QRegularExpression(R"(\s*,\s*)"), Qt::SkipEmptyParts);
                 });
    };
    column.add(sectionHead(tr("Project")));
    addList("extras", tr("Extras"), choices.extras, &SetupChoices::extras);
    addList("groups", tr("Groups"), choices.groups, &SetupChoices::groups);
    addList("files", tr("Files"),
            mapped(choices.files, [&](const QString& file) { return root.relativeFilePath(file); }),
            &SetupChoices::files);
    addField(column, "torch", textField("torch", tr("The project's own release")), choices.torch,
             [](Request& request, const QString& value) { request.setup.value().torch = value; });
}

} // namespace opwright::gui
