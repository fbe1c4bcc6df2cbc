#include "goal_page.h"

#include "core/base/files.h"
#include "core/wording/project_words.h"
#include "core/wording/wording.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>

namespace opwright::gui {
namespace {

QLabel* questionLabel(const QString& text)
{
    QLabel* label = plainLabel({}, text);
    emphasise(label, 1);
    return label;
}

QVBoxLayout* columnIn(QWidget* widget)
{
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins({});
    return column;
}

/// The name of its radio button.
QString goalOf(const Request& request, const Package& package)
{
    if (request.setup)
        return "project";
    if (!request.first().wheel.isEmpty())
        return "wheel";
    if (!request.first().spec.isEmpty())
        return "package";
    if (request.first().ops == QStringList{configuredOpsName})
        return "config";
    const Preset* preset = request.first().ops.size() > 1
                               ? nullptr
                               : package.findPreset(request.first().ops.value(0, trainingName));
    return preset ? preset->name : "ticked";
}

/// A word with a dot is a file, "group:NAME" a group, and any other an extra.
QString partsText(const SetupChoices& choices, const QString& project)
{
    const auto named = [&](const QString& file) { return QDir(project).relativeFilePath(file); };
    return (choices.extras +
            QStringList(choices.groups).replaceInStrings(QRegularExpression("^"), "group:") +
            mapped(choices.files, named))
        .join(", ");
}

SetupChoices withParts(SetupChoices choices, const QString& text)
{
    choices.files = choices.extras = choices.groups = {};
    for (const QString& word :
         text.trimmed().split(QRegularExpression(R"(\s*,\s*)"), Qt::SkipEmptyParts))
        (word.startsWith("group:") ? choices.groups
         : word.contains('.')      ? choices.files
                                   : choices.extras)
            << word.mid(word.startsWith("group:") ? 6 : 0);
    return choices;
}

/// A variable that not all the packages have is written with its package's name.
QString settingsText(const Request& request)
{
    QMap<QString, QString> settings;
    for (const Wanted& wanted : request.packages) {
        const bool isShared = std::ranges::all_of(request.packages, [&](const Wanted& other) {
            return other.settings == wanted.settings;
        });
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

} // namespace

GoalPage::GoalPage(Setup& setup) : Page(tr("Goal"), {}), m_setup(setup)
{
    followChecks(setup);
    m_newFolder->setObjectName("newFolder");
    auto* folder = new QHBoxLayout(m_newEnvironment);
    folder->setContentsMargins({});
    folder->addWidget(new QLabel(tr("Its folder:")));
    folder->addWidget(
        withBrowseButton(m_newFolder, tr("The new environment's folder"), PathKind::Folder), 1);
    body()->addWidget(m_newEnvironment);
    auto* panes = new QHBoxLayout;
    panes->setSpacing(16);
    panes->addWidget(makeQuestions(), 4);
    panes->addWidget(m_details, 5);
    body()->addLayout(panes, 1);
    addActions(setup, {Ops, Toolchain});

    for (const QLineEdit* field :
         {m_newFolder, m_parts, m_config, m_package, m_settings, m_wheel}) {
        connect(field, &QLineEdit::textEdited, this, [this, field] {
            m_isEdited = true;
            // Each half of a package's name would be asked of the index.
            if (field != m_package && field != m_parts)
                m_folderPause.start();
            Q_EMIT completeChanged();
        });
        connect(field, &QLineEdit::editingFinished, this, [this] {
            if (m_isEdited)
                applyGoal();
        });
    }
    connect(m_editable, &QCheckBox::clicked, this, &GoalPage::applyGoal);
    connect(&m_goals, &QButtonGroup::buttonClicked, this, &GoalPage::applyGoal);
    connect(&setup, &Setup::requestReplaced, this, &GoalPage::showChoices);
    connect(&setup, &Setup::assessmentChanged, this, &GoalPage::showAssessment);
}

QRadioButton* GoalPage::addGoal(QBoxLayout* column, const QString& name, const QString& title,
                                const QWidgetList& fields)
{
    auto* button = new QRadioButton(title);
    button->setObjectName(name);
    m_goals.addButton(button);
    column->addWidget(button);
    for (QWidget* field : fields) {
        auto* indented = new QHBoxLayout;
        indented->setContentsMargins(22, 0, 0, 0);
        indented->addWidget(field);
        column->addLayout(indented);
        field->hide();
        connect(button, &QRadioButton::toggled, field, &QWidget::setVisible);
    }
    return button;
}

QWidget* GoalPage::makeQuestions()
{
    const auto named = [](QLineEdit* field, const QString& name, const QString& hint) {
        field->setObjectName(name);
        field->setAccessibleName(hint);
        field->setPlaceholderText(hint);
        return field;
    };
    const auto browsed = [&](QLineEdit* field, const QString& name, const QString& hint,
                             PathKind kind) {
        return withBrowseButton(named(field, name, hint), hint, kind);
    };
    QVBoxLayout* column = columnIn(m_questions);
    column->addWidget(questionLabel(tr("What do you want to do?")));
    m_wholeProject =
        addGoal(column, "project", tr("All that the project needs"),
                {named(m_parts, "parts", tr("Extras, group:NAME or files, with commas between"))});
    m_editable->setObjectName("editable");
    for (const Preset& preset : Engine::usualPackage().recipe.catalog.presets)
        addGoal(column, preset.name, textOf(preset.title));
    addGoal(column, "config", Text::tr("My configuration"),
            {browsed(m_config, "configPath", tr("A JSON or YAML file"), PathKind::File)});
    addGoal(column, "package", Text::tr("Another package"),
            {browsed(m_package, "packageSpec",
                     tr("Names, folders or git addresses, with commas between"), PathKind::Folder),
             named(m_settings, "settings", tr("Variables, as NAME=VALUE")), m_editable});
    addGoal(column, "wheel", tr("A wheel that was built earlier"),
            {browsed(m_wheel, "wheelPath", tr("A .whl file"), PathKind::File)});
    m_ticked = addGoal(column, "ticked", tr("The ops that are chosen in the table"));
    column->addWidget(makeTargetQuestion());
    column->addStretch();
    return m_questions;
}

QWidget* GoalPage::makeTargetQuestion()
{
    m_onCpu->setObjectName("onCpu");
    m_onGpus->setObjectName("onGpus");
    m_targets.addButton(m_onCpu);
    m_targets.addButton(m_onGpus);
    m_gpus->setObjectName("gpus");
    m_gpus->setAccessibleName(tr("The GPUs that will run the ops"));
    m_gpus->setEditable(true);
    m_gpus->setInsertPolicy(QComboBox::NoInsert);
    m_gpus->addItems({"A100", "H100", "A100, H100", "H200", "B200", "L40S", "RTX3090", "RTX4090",
                      "RTX5090", "T4"});
    m_gpus->setCompleter(nullptr);
    m_gpus->setCurrentIndex(-1);
    m_gpus->lineEdit()->setPlaceholderText(tr("Such as A100"));
    auto* gpus = new QHBoxLayout;
    gpus->addWidget(m_onGpus);
    gpus->addWidget(m_gpus, 1);
    QVBoxLayout* column = columnIn(m_target);
    column->addSpacing(6);
    column->addWidget(questionLabel(tr("There is no GPU here. Where will it run?")));
    column->addWidget(m_onCpu);
    column->addLayout(gpus);

    const auto edited = [this] {
        m_onGpus->setChecked(true);
        m_gpusPause.start();
        Q_EMIT completeChanged();
    };
    connect(m_gpus->lineEdit(), &QLineEdit::textEdited, this, edited);
    connect(m_gpus, &QComboBox::activated, this, edited);
    connect(&m_targets, &QButtonGroup::buttonClicked, this, &GoalPage::applyTarget);
    return m_target;
}

void GoalPage::initializePage()
{
    showChoices();
    showAssessment();
}

const QLineEdit* GoalPage::fieldOfGoal() const
{
    const QMap<QString, const QLineEdit*> fields{
        {"config", m_config}, {"package", m_package}, {"wheel", m_wheel}};
    return m_goals.checkedButton() ? fields.value(m_goals.checkedButton()->objectName()) : nullptr;
}

bool GoalPage::isComplete() const
{
    const Assessment* assessment = m_setup.assessment();
    const bool isAnswered = !m_isEdited && !m_gpusPause.isActive() &&
                            !(fieldOfGoal() && fieldOfGoal()->text().trimmed().isEmpty());
    // The review is where the project can be left alone.
    if (m_setup.problems().value(0).is(Cause::ProjectFileUnreadable))
        return true;
    return isAnswered && assessment && !hasError(assessment->ofGroundwork()) &&
           !hasError(assessment->ofEnvironment()) &&
           (assessment->isReady() || (m_setup.request().first().wheel.isEmpty() &&
                                      (m_target->isHidden() || !assessment->lacksTarget())));
}

int GoalPage::nextId() const
{
    const Assessment* assessment = m_setup.assessment();
    if (!assessment || assessment->isReady())
        return Review;
    return hasError(assessment->findings()) ? Toolchain : Ops;
}

Request GoalPage::requestOfGoal() const
{
    const Request& before = m_setup.request();
    const QLineEdit* field = fieldOfGoal();
    const QString text = field ? field->text().trimmed() : QString();
    const QString goal = m_goals.checkedButton()->objectName();
    if (m_wholeProject->isChecked()) {
        Request request = before;
        request.setup = withParts(before.setup.value_or(SetupChoices()), m_parts->text());
        request.packages = {Wanted()};
        return request;
    }
    if (field ? text.isEmpty() : goal == goalOf(before, Engine::usualPackage()))
        return before;
    Request request = before.withoutGoal();
    if (field == m_wheel) {
        request = before.withEnvironmentOnly();
        request.first().wheel = text;
    } else if (field == m_package) {
        // A folder's own name may have a comma.
        const QStringList specs =
            pathExists(absolutePath(text))
                ? QStringList{text}
                : text.split(QRegularExpression(R"(\s*,\s*)"), Qt::SkipEmptyParts);
        request = before.forPackages(specs.isEmpty() ? QStringList{text} : specs);
        for (Wanted& wanted : request.packages)
            wanted.isEditable = m_editable->isChecked();
        for (const QString& setting : QProcess::splitCommand(m_settings->text())) {
            for (Wanted& wanted : request.packages)
                wanted.settings[setting.section('=', 0, 0)] = setting.section('=', 1);
        }
    } else {
        request.first().config = text;
        request.first().ops = QStringList{field ? QString(configuredOpsName) : goal};
    }
    return request;
}

void GoalPage::applyGoal()
{
    m_folderPause.stop();
    Request request = requestOfGoal();
    m_isEdited = !request.newEnvironment.isEmpty() && m_newFolder->text().trimmed().isEmpty();
    if (!request.newEnvironment.isEmpty() && !m_isEdited)
        request.newEnvironment = m_newFolder->text().trimmed();
    m_ticked->setVisible(m_ticked->isChecked());
    m_setup.setRequest(request);
    showAssessment();
}

void GoalPage::applyTarget()
{
    m_gpusPause.stop();
    Request request = m_setup.request();
    request.tools.accelerator = m_onGpus->isChecked() ? Accelerator::Cuda : Accelerator::Cpu;
    request.tools.architectures =
        m_onGpus->isChecked() ? m_gpus->currentText().trimmed() : QString();
    if (m_onCpu->isChecked())
        request.tools.cuda.clear();
    m_setup.setRequest(request);
    Q_EMIT completeChanged();
}

void GoalPage::showChoices()
{
    const Request& request = m_setup.request();
    const bool isNew = !request.newEnvironment.isEmpty();
    setPurpose(isNew ? tr("For a new environment, with a torch that suits this machine.")
                     : tr("For %1").arg(shownPath(request.python)));
    m_newEnvironment->setVisible(isNew);
    // Until then, what the environment has is unknown, and an answer could not keep it.
    m_questions->setEnabled(m_setup.hasBegun());
    if (!m_setup.hasBegun())
        m_target->hide();
    if (m_isEdited && m_setup.hasBegun())
        return;
    m_isEdited = false;
    m_newFolder->setText(request.newEnvironment);
    m_wholeProject->setVisible(Engine::canSetUp(request.project));
    m_parts->setText(partsText(request.setup.value_or(SetupChoices()), request.project));
    // A setup's packages are not the user's answers to the other goals.
    const Request own = request.setup ? Request() : request;
    m_config->setText(own.first().config);
    m_package->setText(mapped(own.packages, &Wanted::spec).join(", "));
    m_settings->setText(settingsText(own));
    m_editable->setChecked(own.first().isEditable);
    m_wheel->setText(own.first().wheel);
    // A project's file can name ops too.
    const Assessment* assessment = m_setup.assessment();
    const bool isOpen =
        assessment && request.first().ops.isEmpty() && request.first().spec.isEmpty();
    m_questions
        ->findChild<QRadioButton*>(
            goalOf(isOpen ? assessment->common().request : request, Engine::usualPackage()))
        ->setChecked(true);
    m_ticked->setVisible(m_ticked->isChecked());
}

void GoalPage::showTarget(const Assessment& assessment)
{
    const Situation& situation = assessment.common();
    m_target->setVisible(situation.machine.gpus.isEmpty() &&
                         !situation.environment.torchCuda().isNull() && !situation.wheel &&
                         assessment.fullest().situation.package.hasKernels());
    if (m_gpusPause.isActive())
        return;
    const bool isForGpus = assessment.fullest().toolchain.accelerator == Accelerator::Cuda;
    const bool isOpen = assessment.guessesCpu() && !situation.machine.gpusElsewhere.isEmpty();
    m_targets.setExclusive(false);
    m_onGpus->setChecked(isForGpus);
    m_onCpu->setChecked(!isForGpus && !isOpen);
    m_targets.setExclusive(true);
    const QString& named = m_setup.request().tools.architectures;
    if (!m_gpus->hasFocus())
        m_gpus->setEditText(
            named.isEmpty() ? assessment.fullest().toolchain.architectures.join(", ") : named);
}

void GoalPage::showAssessment()
{
    m_details->reset();
    m_details->addFindings(m_setup.problems());
    const Assessment* assessment = m_setup.assessment();
    if (assessment)
        showTarget(*assessment);
    if (fieldOfGoal() && fieldOfGoal()->text().trimmed().isEmpty()) {
        m_details->addParagraph(tr("Name it on the left, or drop it on this window."));
    } else if (assessment) {
        Findings findings = assessment->findingsToShow();
        findings.removeIf([](const Finding& finding) {
            return finding.severity == Severity::Note && !finding.is(Cause::ConfigNeedsNoOps);
        });
        // The rest is likely to go with it.
        if (hasError(assessment->ofEnvironment()))
            findings = errorsAmong(assessment->ofEnvironment());
        sortBySeverity(findings);
        m_details->addFindings(findings);
        if (const auto& work = assessment->groundwork; work && !work->dependencies.isEmpty()) {
            m_details->addHeading(titleOfNeeds(*work));
            m_details->addRows(mapped(rowsOfNeeds(*work), [](const QStringList& row) {
                return std::pair(row.first(), nonEmpty(row.mid(1)).join(": "));
            }));
        } else if (!assessment->groundwork && !hasError(assessment->ofEnvironment())) {
            m_details->addHeading(tr("What will be built"));
            m_details->addList(concatenated(assessment->packages, selectionLines));
            for (const auto& [title, release] :
                 toolsOf(Engine::planFor(*assessment)).first(assessment->packages.size()))
                m_details->addParagraph(title + ' ' + release);
        }
        m_details->addFindings(m_setup.aboutProject());
    }
    Q_EMIT completeChanged();
}

} // namespace opwright::gui
