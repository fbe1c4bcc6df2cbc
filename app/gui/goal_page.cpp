#include "goal_page.h"

#include "core/wording/wording.h"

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
QString goalOf(const Choices& choices, const Package& package)
{
    if (!choices.wheel.isEmpty())
        return "wheel";
    if (!choices.package.isEmpty())
        return "package";
    if (choices.ops == QStringList{configuredOpsName})
        return "config";
    const Preset* preset =
        choices.ops.size() > 1 ? nullptr : package.findPreset(choices.ops.value(0, trainingName));
    return preset ? preset->name : "ticked";
}

QString settingsText(const QMap<QString, QString>& settings)
{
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

    for (const QLineEdit* field : {m_newFolder, m_config, m_package, m_settings, m_wheel}) {
        connect(field, &QLineEdit::textEdited, this, [this, field] {
            m_isEdited = true;
            // Each half of a package's name would be asked of the index.
            if (field != m_package)
                m_folderPause.start();
            Q_EMIT completeChanged();
        });
        connect(field, &QLineEdit::editingFinished, this, [this] {
            if (m_isEdited)
                applyGoal();
        });
    }
    connect(&m_goals, &QButtonGroup::buttonClicked, this, &GoalPage::applyGoal);
    connect(&setup, &Setup::choicesReplaced, this, &GoalPage::showChoices);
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
    for (const Preset& preset : m_setup.engine().package().presets)
        addGoal(column, preset.name, textOf(preset.title));
    addGoal(column, "config", Text::tr("My configuration"),
            {browsed(m_config, "configPath", tr("A JSON or YAML file"), PathKind::File)});
    addGoal(column, "package", Text::tr("Another package"),
            {browsed(m_package, "packageSpec", tr("Name, folder or git address"), PathKind::Folder),
             named(m_settings, "settings", tr("Variables, as NAME=VALUE"))});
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
    return isAnswered && assessment && !hasError(assessment->ofEnvironment) &&
           (assessment->isReady() || (m_setup.choices().wheel.isEmpty() &&
                                      (m_target->isHidden() || !assessment->lacksTarget())));
}

int GoalPage::nextId() const
{
    const Assessment* assessment = m_setup.assessment();
    if (!assessment || assessment->isReady())
        return Review;
    return hasError(assessment->findings) ? Toolchain : Ops;
}

Choices GoalPage::choicesOfGoal() const
{
    const Choices& before = m_setup.choices();
    const QLineEdit* field = fieldOfGoal();
    const QString text = field ? field->text().trimmed() : QString();
    const QString goal = m_goals.checkedButton()->objectName();
    if (field ? text.isEmpty() : goal == goalOf(before, m_setup.engine().package()))
        return before;
    Choices choices = before.withoutGoal();
    if (field == m_wheel) {
        choices = before.withEnvironmentOnly();
        choices.wheel = text;
    } else if (field == m_package) {
        choices = before.forPackage(text);
        for (const QString& setting : QProcess::splitCommand(m_settings->text()))
            choices.settings[setting.section('=', 0, 0)] = setting.section('=', 1);
    } else {
        choices.config = text;
        choices.ops = QStringList{field ? QString(configuredOpsName) : goal};
    }
    return choices;
}

void GoalPage::applyGoal()
{
    m_folderPause.stop();
    Choices choices = choicesOfGoal();
    m_isEdited = !choices.newEnvironment.isEmpty() && m_newFolder->text().trimmed().isEmpty();
    if (!choices.newEnvironment.isEmpty() && !m_isEdited)
        choices.newEnvironment = m_newFolder->text().trimmed();
    m_ticked->setVisible(m_ticked->isChecked());
    m_setup.setChoices(choices);
    showAssessment();
}

void GoalPage::applyTarget()
{
    m_gpusPause.stop();
    Choices choices = m_setup.choices();
    choices.accelerator = m_onGpus->isChecked() ? "cuda" : "cpu";
    choices.acceleratorIsDefault = false;
    choices.architectures = m_onGpus->isChecked() ? m_gpus->currentText().trimmed() : QString();
    if (m_onCpu->isChecked())
        choices.cuda.clear();
    m_setup.setChoices(choices);
    Q_EMIT completeChanged();
}

void GoalPage::showChoices()
{
    const Choices& choices = m_setup.choices();
    const bool isNew = !choices.newEnvironment.isEmpty();
    setPurpose(isNew ? tr("For a new environment, with a torch that suits this machine.")
                     : tr("For %1").arg(shownPath(choices.python)));
    m_newEnvironment->setVisible(isNew);
    // Until then, what the environment has is unknown, and an answer could not keep it.
    m_questions->setEnabled(m_setup.hasBegun());
    if (!m_setup.hasBegun())
        m_target->hide();
    if (m_isEdited && m_setup.hasBegun())
        return;
    m_isEdited = false;
    m_newFolder->setText(choices.newEnvironment);
    m_config->setText(choices.config);
    m_package->setText(choices.package);
    m_settings->setText(settingsText(choices.settings));
    m_wheel->setText(choices.wheel);
    // A project's file can name ops too.
    const Assessment* assessment = m_setup.assessment();
    const bool isOpen = assessment && choices.ops.isEmpty() && choices.package.isEmpty();
    m_questions
        ->findChild<QRadioButton*>(
            goalOf(isOpen ? assessment->situation.choices : choices, m_setup.engine().package()))
        ->setChecked(true);
    m_ticked->setVisible(m_ticked->isChecked());
}

void GoalPage::showTarget(const Assessment& assessment)
{
    const Situation& situation = assessment.situation;
    m_target->setVisible(situation.machine.gpus.isEmpty() &&
                         !situation.environment.torchCuda().isNull() && !situation.wheel &&
                         (!situation.package.isExtension || situation.package.source.hasKernels));
    if (m_gpusPause.isActive())
        return;
    const bool isForGpus = assessment.toolchain.accelerator == "cuda";
    const bool isOpen =
        assessment.toolchain.guessesCpu && !situation.machine.gpusElsewhere.isEmpty();
    m_targets.setExclusive(false);
    m_onGpus->setChecked(isForGpus);
    m_onCpu->setChecked(!isForGpus && !isOpen);
    m_targets.setExclusive(true);
    const QString& named = m_setup.choices().architectures;
    if (!m_gpus->hasFocus())
        m_gpus->setEditText(named.isEmpty() ? assessment.toolchain.architectures.join(", ")
                                            : named);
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
        if (hasError(assessment->ofEnvironment))
            findings = errorsAmong(assessment->ofEnvironment);
        sortBySeverity(findings);
        m_details->addFindings(findings);
        if (!hasError(assessment->ofEnvironment)) {
            m_details->addHeading(tr("What will be built"));
            m_details->addList(selectionLines(*assessment));
            const auto [title, release] = toolsOf(Engine::planFor(*assessment)).value(0);
            m_details->addParagraph(title + ' ' + release);
        }
        m_details->addFindings(m_setup.aboutProject());
    }
    Q_EMIT completeChanged();
}

} // namespace opwright::gui
