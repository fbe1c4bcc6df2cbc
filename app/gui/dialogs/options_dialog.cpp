#include "options_dialog.h"

#include "app/gui/state/selection.h"
#include "option_texts.h"

namespace opwright::gui {
namespace {

/// With what Opwright has chosen, where that is known.
std::pair<QString, QString> automatic(const QString& found = {})
{
    return {{},
            found.isEmpty() ? OptionsDialog::tr("Automatic")
                            : OptionsDialog::tr("Automatic: %1").arg(found)};
}

void forEachWanted(Request& request, const std::function<void(Wanted&)>& edit)
{
    for (Wanted& wanted : request.packages)
        edit(wanted);
    if (request.setup)
        edit(request.forEach);
}

} // namespace

OptionsDialog::OptionsDialog(Setup& setup, const Machine& machine, std::optional<Subject> subject,
                             QWidget* parent)
    : Dialog(tr("Options"), px::dialog, parent), m_setup(setup), m_request(setup.request())
{
    auto* left = new Column({}, px::snug);
    auto* right = new Column({}, px::snug);
    const Assessment* known = setup.lastAssessment();
    addTools(*left, known ? known->common().machine : machine);
    addBuild(*left);
    addPackages(*right);
    addWheels(*right);
    if (m_request.setup)
        addProject(*right);
    Row* halves = body().add(new Row({}, px::margin), 1);
    for (Column* half : {left, right}) {
        half->addStretch();
        half->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        halves->add(half, 1);
    }
    addEnding(tr("Cancel"), tr("Check with these"))->does([this] { apply(); })->setDefault(true);
    findChild<QWidget*>(subject == Subject::Toolkit    ? "toolkit"
                        : subject == Subject::Compiler ? "compiler"
                        : subject == Subject::Gpu      ? "architectures"
                                                       : "accelerator")
        ->setFocus();
}

void OptionsDialog::addPicker(Column& column, const QString& title, Picker* picker,
                              const Setter& set)
{
    column.add(namedValue(title, picker, px::rowTitle));
    m_edits << [=, before = picker->value()]() -> Setup::Edit {
        if (picker->value() == before)
            return {};
        return [set, value = picker->value()](Request& request) { set(request, value); };
    };
}

void OptionsDialog::addField(Column& column, const QString& title, QLineEdit* field,
                             const QString& text, const Setter& set, std::optional<PathKind> kind)
{
    field->setText(text);
    field->setAccessibleName(title);
    column.add(namedValue(
        title, kind ? static_cast<QWidget*>(withBrowseButton(field, *kind)) : field, px::rowTitle));
    m_edits << [=]() -> Setup::Edit {
        if (field->text() == text)
            return {};
        return [set, value = field->text().trimmed()](Request& request) { set(request, value); };
    };
}

void OptionsDialog::addSwitch(Column& column, QCheckBox* box,
                              const std::function<void(Request&, bool)>& set)
{
    column.add(box);
    m_edits << [=, before = box->isChecked()]() -> Setup::Edit {
        if (box->isChecked() == before)
            return {};
        return [set, before](Request& request) { set(request, !before); };
    };
}

void OptionsDialog::addTools(Column& column, const Machine& machine)
{
    const ToolChoices& tools = m_request.tools;
    const Assessment* known = m_setup.assessment();
    const Toolchain used = known ? known->fullest().toolchain : Toolchain();
    const auto unlessChosen = [](const QString& chosen, const QString& found) {
        return automatic(chosen.isEmpty() ? found : QString());
    };
    column.add(sectionHead(tr("Tools")));
    const QString accelerator = tools.accelerator ? nameOf(*tools.accelerator) : QString();
    const QString gpus = tr("NVIDIA GPUs");
    const QString cpu = tr("The CPU only");
    const QString found = !known ? QString() : used.accelerator == Accelerator::Cuda ? gpus : cpu;
    addPicker(column, tr("Build for"),
              new Picker("accelerator",
                         {unlessChosen(accelerator, found),
                          {nameOf(Accelerator::Cuda), gpus},
                          {nameOf(Accelerator::Cpu), cpu}},
                         accelerator),
              [](Request& request, const QString& value) {
                  request.tools.accelerator = acceleratorNamed(value);
                  forEachWanted(request, [](Wanted& each) { each.carried.accelerator.reset(); });
                  if (request.tools.accelerator == Accelerator::Cpu)
                      request.tools.architectures = request.tools.cuda = {};
              });
    Picker::Entries entries{unlessChosen(tools.architectures, used.architectures.join(", "))};
    for (const QString& gpu : commonGpus())
        entries.append({gpu, gpu});
    addPicker(column, tr("GPUs"),
              (new Picker("architectures", entries, tools.architectures))->typable(),
              [](Request& request, const QString& value) {
                  request.tools.architectures = value;
                  forEachWanted(request, [](Wanted& each) { each.carried.accelerator.reset(); });
              });
    entries = {
        unlessChosen(tools.cuda, used.toolkit ? used.toolkit->version.toString() : QString())};
    for (const CudaToolkit& each : machine.toolkits)
        entries.append({each.root, each.version.toString() + " · " + shownPath(each.root)});
    addPicker(column, tr("CUDA toolkit"), (new Picker("toolkit", entries, tools.cuda))->typable(),
              [](Request& request, const QString& value) { request.tools.cuda = value; });
    entries = {unlessChosen(tools.compiler, used.compiler ? used.compiler->name() : QString())};
    for (const Compiler& each : machine.compilers)
        entries.append({each.path, each.name() + " · " + shownPath(each.path)});
    if (machine.portable)
        entries.append({portableName, tr("Portable clang, which Opwright downloads")});
    addPicker(column, tr("Compiler"), (new Picker("compiler", entries, tools.compiler))->typable(),
              [](Request& request, const QString& value) { request.tools.compiler = value; });
    entries = {automatic()};
    for (const QString& level : cpuLevels())
        entries.append({level, level == nativeName ? tr("This machine's processor") : level});
    addPicker(column, tr("CPU level"), new Picker("cpuLevel", entries, tools.cpuLevel),
              [](Request& request, const QString& value) { request.tools.cpuLevel = value; });
}

void OptionsDialog::addBuild(Column& column)
{
    const ToolChoices& tools = m_request.tools;
    column.add(sectionHead(tr("Build")));
    addPicker(column, tr("Engine"),
              new Picker("engine",
                         {{"fast", tr("Opwright's own, which is fast")}, {"stock", tr("pip's")}},
                         tools.method == BuildMethod::Stock ? "stock" : "fast"),
              [](Request& request, const QString& value) {
                  request.tools.method = value == "stock" ? BuildMethod::Stock : BuildMethod::Fast;
              });
    QLineEdit* jobs = textField("jobs", tr("As many as fit"));
    jobs->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(\d{0,3})"), jobs));
    addField(column, tr("Jobs"), jobs, tools.jobs > 0 ? QString::number(tools.jobs) : QString(),
             [](Request& request, const QString& value) { request.tools.jobs = value.toInt(); });
    addPicker(
        column, tr("Compiler cache"),
        (new Picker(
             "launcher",
             {automatic(), {"none", tr("None")}, {"ccache", "ccache"}, {"sccache", "sccache"}},
             tools.launcher))
            ->typable(),
        [](Request& request, const QString& value) { request.tools.launcher = value; });
    addSwitch(column, checkBox("debugInfo", tr("Keep debug information"), tools.debugInfo),
              [](Request& request, bool isOn) { request.tools.debugInfo = isOn; });
}

void OptionsDialog::addPackages(Column& column)
{
    const Wanted shared = m_request.setup ? m_request.forEach : m_request.first();
    column.add(sectionHead(tr("Packages")));
    if (const Package& usual = Engine::usualPackage();
        !m_request.setup && entryFor(m_request, usual.name))
        addRelease(column, usual);
    addField(column, tr("Variables"), textField("settings", tr("NAME=VALUE, for the build")),
             settingsText(m_request.setup ? QList{shared} : m_request.packages),
             [](Request& request, const QString& value) {
                 forEachWanted(request, [&](Wanted& each) { each.settings = settingsIn(value); });
             });
    if (m_request.goal == Goal::Build)
        addField(
            column, tr("Wheels go to"), textField("outputFolder", tr("A folder")),
            shownPath(m_request.outputFolder),
            [](Request& request, const QString& value) {
                if (!value.isEmpty())
                    request.outputFolder = value;
            },
            PathKind::Folder);
    else
        addSwitch(column,
                  checkBox("editable", tr("Install folders as editable"), shared.isEditable),
                  [](Request& request, bool isOn) {
                      // Without a folder among them, the engine says why it cannot be done.
                      const bool hasFolder = std::ranges::any_of(request.packages, isFolder);
                      forEachWanted(request, [&](Wanted& each) {
                          each.isEditable = isOn && (request.setup || !hasFolder || isFolder(each));
                      });
                  });
    if (!m_request.setup)
        addSwitch(column,
                  checkBox("noDeps", tr("Leave out what they need only to run"),
                           shared.withoutRequirements),
                  [](Request& request, bool isOn) {
                      forEachWanted(request,
                                    [&](Wanted& each) { each.withoutRequirements = isOn; });
                  });
    addSwitch(
        column,
        checkBox("skipFailed", tr("Keep what passes if something fails"), m_request.skipFailed),
        [](Request& request, bool isOn) { request.skipFailed = isOn; });
}

void OptionsDialog::addRelease(Column& column, const Package& package)
{
    const Wanted own = *entryFor(m_request, package.name);
    Picker::Entries releases{automatic()};
    for (const QString& release : package.recipe.releases.proven)
        releases.append({release, release});
    const QString name = package.name;
    addPicker(
        column, package.title(),
        (new Picker("release", releases, own.release.isEmpty() ? own.carried.release : own.release))
            ->typable(),
        [name](Request& request, const QString& value) {
            request.wanted(name).release = value;
            request.wanted(name).carried.release.clear();
        });
    addField(
        column, tr("Own source"), textField("source", tr("From your package index")), own.source,
        [name](Request& request, const QString& value) {
            Wanted& wanted = request.wanted(name);
            wanted.source = value;
            if (!value.isEmpty())
                wanted.release = wanted.carried.release = {};
        },
        PathKind::File);
}

void OptionsDialog::apply()
{
    const QList<Setup::Edit> edits = mapped(m_edits, [](const auto& editOf) { return editOf(); });
    accept();
    m_setup.change([edits](Request& request) {
        for (const Setup::Edit& edit : edits) {
            if (edit)
                edit(request);
        }
    });
}

} // namespace opwright::gui
