#include "new_environment_dialog.h"

#include "core/base/files.h"
#include "core/engine/engine.h"

namespace opwright::gui {

NewEnvironmentDialog::NewEnvironmentDialog(const QString& folder, const QString& python,
                                           QWidget* parent)
    : Dialog(tr("A new environment"), {}, parent)
{
    Picker::Entries pythons{{{}, tr("The one that suits torch best")}};
    for (const QString& version : Engine::pythonsForNewEnvironment())
        pythons.append({version, "Python " + version});
    m_python = (new Picker("newPython", pythons, python))->typable();
    m_folder->setText(shownPath(folder));
    const QString usual = tr("It gets a torch that suits this machine. A Python that is missing is "
                             "downloaded. Nothing is made until you press Install.");
    auto* note = named("note", new Label(usual, Type::Quiet));
    body().add(
        namedValue(tr("Folder"), withBrowseButton(m_folder, PathKind::Folder), px::rowTitle));
    body().add(namedValue("Python", m_python, px::rowTitle));
    body().add(note);
    body().addStretch();
    Button* next = addEnding(tr("Cancel"), tr("Choose packages"))->does([this] { accept(); });
    next->setDefault(true);
    connect(m_folder, &QLineEdit::textChanged, this, [=, this] {
        next->setEnabled(problem().isEmpty());
        note->say(problem().isEmpty() ? usual : problem());
    });
    m_folder->setFocus();
}

QString NewEnvironmentDialog::folder() const
{
    return absolutePath(m_folder->text().trimmed());
}

QString NewEnvironmentDialog::problem() const
{
    if (m_folder->text().trimmed().isEmpty())
        return tr("Name a folder for it.");
    // The engine judges an environment that is there, as it may be one that was left half made.
    if (!entriesOf(folder()).isEmpty() && !pathExists(folder() + "/pyvenv.cfg"))
        return tr("That folder has files in it. Name a new or an empty one.");
    return canWrite(folder()) ? QString() : tr("You cannot write to that folder.");
}

} // namespace opwright::gui
