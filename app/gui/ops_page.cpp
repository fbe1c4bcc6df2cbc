#include "ops_page.h"

#include "core/wording/wording.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QFileInfo>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>

namespace opwright::gui {
namespace {

std::pair<QString, Tone> presentationOf(Verdict verdict)
{
    if (verdict == Verdict::Ready)
        return {OpsPage::tr("Ready"), Tone::Good};
    if (verdict == Verdict::Fixable)
        return {OpsPage::tr("Needs a fix"), Tone::Caution};
    return {OpsPage::tr("Not available"), Tone::Quiet};
}

QStringList blockedOps(const Assessment& assessment)
{
    const auto isBlocked = [](const OpVerdict& op) {
        return op.selected && op.verdict != Verdict::Ready;
    };
    return mapped(filtered(assessment.ops, isBlocked), &OpVerdict::name);
}

QString selectionText(const Assessment& assessment)
{
    if (assessment.situation.package.isExtension && !assessment.isReady())
        return OpsPage::tr("It cannot be built yet.");
    if (const QStringList blocked = blockedOps(assessment); !blocked.isEmpty())
        return OpsPage::tr("To go on, fix or untick: %1.").arg(blocked.join(", "));
    if (assessment.selectedOps().isEmpty())
        return OpsPage::tr("Tick at least one op.");
    return OpsPage::tr("Ready to build: %1.").arg(assessment.selectedOps().join(", "));
}

} // namespace

OpsPage::OpsPage(Setup& setup)
    : Page(tr("Ops"), tr("Tick the ops to build, or drop your DeepSpeed configuration or another "
                         "package's folder here.")),
      m_setup(setup)
{
    m_package->setObjectName("package");
    m_package->setPlaceholderText(
        tr("DeepSpeed, or another torch extension's name, folder or git address"));
    m_package->setClearButtonEnabled(true);
    m_package->setAcceptDrops(false);
    m_package->setText(setup.choices().package);
    m_settings->setObjectName("settings");
    m_settings->setAccessibleName(tr("Variables for its build"));
    m_settings->setPlaceholderText(tr("Variables for its build, as NAME=VALUE"));
    auto* question = new QHBoxLayout;
    auto* label = new QLabel(tr("What do you want to &install?"));
    label->setBuddy(m_package);
    question->addWidget(label);
    question->addWidget(withBrowseButton(m_package, tr("Package"), PathKind::Folder), 2);
    question->addWidget(m_settings, 1);
    body()->addLayout(question);
    // Not while it is typed: each half of a name would be asked of the index.
    for (const QLineEdit* field : {m_package, m_settings}) {
        connect(field, &QLineEdit::editingFinished, this, &OpsPage::usePackage);
        connect(field, &QLineEdit::textEdited, this, &OpsPage::completeChanged);
    }

    auto* presets = new QHBoxLayout(m_presets);
    presets->setContentsMargins({});
    body()->addWidget(m_presets);
    auto* tools = new QHBoxLayout;
    auto* panes = new QHBoxLayout;
    auto* footer = new QHBoxLayout;
    for (QHBoxLayout* row : {tools, panes, footer})
        body()->addLayout(row, row == panes ? 1 : 0);
    const auto addButton = [this](QHBoxLayout* row, const QString& name, const QString& title,
                                  const std::function<void()>& action) {
        QPushButton* button = plainButton(name, title);
        connect(button, &QPushButton::clicked, this, action);
        row->addWidget(button);
    };
    presets->addWidget(new QLabel(tr("Choose:")));
    for (const Preset& preset : m_setup.engine().package().presets)
        addButton(presets, preset.name, textOf(preset.title),
                  [this, preset] { m_setup.selectOps({preset.name}); });
    addButton(presets, "all", tr("All that can be built"), [this] { m_setup.selectOps({"all"}); });
    addButton(presets, "none", tr("None"), [this] { m_setup.selectOps({}); });
    presets->addStretch();
    tools->addWidget(m_table->makeSearchField(tr("Search ops")), 1);
    addButton(tools, "fromConfig", tr("From a &configuration…"), [this] {
        const QString filter = tr("Configurations (*.json *.yaml *.yml);;All files (*)");
        if (const QString path = QFileDialog::getOpenFileName(this, {}, {}, filter);
            !path.isEmpty())
            useConfig(path);
    });
    addButton(tools, "recheck", tr("Check &again"), [this] { m_setup.reassess(); });
    panes->addWidget(m_table, 7);
    panes->addWidget(m_details, 3);
    footer->addWidget(m_summary);
    setAcceptDrops(true);
    m_details->setAcceptDrops(false);
    m_table->setRootIsDecorated(true);
    m_table->setIndentation(14);
    m_table->setEmptyText(tr("Checking…"));

    connect(m_table, &QTreeWidget::itemChanged, this, &OpsPage::applyTicks);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &OpsPage::showDetails);
    connect(&setup, &Setup::assessmentChanged, this, &OpsPage::showVerdicts);
}

void OpsPage::initializePage()
{
    m_table->clear();
    showVerdicts();
}

bool OpsPage::isComplete() const
{
    return m_setup.assessment() && m_setup.assessment()->isReady() &&
           m_package->text().trimmed() == m_setup.choices().package;
}

void OpsPage::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void OpsPage::dropEvent(QDropEvent* event)
{
    const QString path = event->mimeData()->urls().value(0).toLocalFile();
    if (!QFileInfo(path).isDir() && !path.endsWith(".tar.gz")) {
        useConfig(path);
        return;
    }
    m_package->setText(path);
    usePackage();
}

void OpsPage::usePackage()
{
    Choices choices = m_setup.choices();
    choices.settings.clear();
    for (const QString& setting : QProcess::splitCommand(m_settings->text()))
        choices.settings[setting.section('=', 0, 0)] = setting.section('=', 1);
    if (const QString package = m_package->text().trimmed(); package != choices.package) {
        choices.package = package;
        choices.config = choices.source = choices.release = {};
        choices.ops.clear();
        if (!choices.namesAccelerator())
            choices.accelerator.clear();
    }
    m_setup.setChoices(choices);
}

void OpsPage::useConfig(const QString& path)
{
    if (const Findings problems = m_setup.useConfig(path); !problems.isEmpty()) {
        m_details->reset();
        m_details->addFindings(problems);
    }
}

void OpsPage::addRows(const Assessment& assessment)
{
    QList<OpVerdict> ops = assessment.ops;
    std::stable_sort(ops.begin(), ops.end(),
                     [](const OpVerdict& a, const OpVerdict& b) { return a.verdict < b.verdict; });
    const Package& package = assessment.situation.package;
    int openGroups = 0;
    for (const OpGroup& group :
         package.isExtension
             ? QList<OpGroup>{{{}, package.titleWith(assessment.toolchain.release) + ':'}}
             : package.groups) {
        auto* heading = new QTreeWidgetItem({textOf(group.title)});
        bool anyAvailable = false;
        for (const OpVerdict& op : ops) {
            if (package.find(op.name)->group == group.name) {
                heading->addChild(new QTreeWidgetItem({op.name}));
                anyAvailable = anyAvailable || op.verdict != Verdict::Unsupported;
            }
        }
        QFont bold = font();
        bold.setBold(true);
        heading->setFont(0, bold);
        m_table->insertTopLevelItem(anyAvailable ? openGroups++ : m_table->topLevelItemCount(),
                                    heading);
        heading->setExpanded(anyAvailable);
        if (!anyAvailable)
            showStatus(heading, 1, presentationOf(Verdict::Unsupported).first, Tone::Quiet);
    }
}

void OpsPage::showVerdicts()
{
    const Assessment* assessment = m_setup.assessment();
    m_table->setEnabled(assessment);
    if (assessment) {
        const QSignalBlocker quiet(m_table);
        const bool isExtension = assessment->situation.package.isExtension;
        m_presets->setVisible(!isExtension);
        m_settings->setVisible(isExtension);
        if (std::exchange(m_showsExtension, isExtension) || isExtension)
            m_table->clear();
        if (m_table->topLevelItemCount() == 0)
            addRows(*assessment);
        for (const OpVerdict& op : assessment->ops) {
            QTreeWidgetItem* row = m_table->rowNamed(op.name);
            const auto [word, tone] = presentationOf(op.verdict);
            showStatus(row, 1, word, tone);
            row->setText(2, op.neededBy.isEmpty()
                                ? textOf(assessment->situation.package.find(op.name)->purpose)
                                : tr("Needed for %1").arg(textsOf(op.neededBy).join(", ")));
            row->setCheckState(0, op.selected ? Qt::Checked : Qt::Unchecked);
            row->setFlags(row->flags().setFlag(
                Qt::ItemIsUserCheckable,
                !isExtension && (op.selected || op.verdict != Verdict::Unsupported)));
            if (op.selected)
                row->parent()->setExpanded(true);
        }
        m_table->arrange();
    }
    m_summary->setText(assessment ? selectionText(*assessment) : QString());
    showDetails();
    Q_EMIT completeChanged();
}

void OpsPage::showDetails()
{
    m_details->reset();
    const Assessment* assessment = m_setup.assessment();
    if (!assessment) {
        if (m_setup.isAssessing())
            m_details->addParagraph(tr("Checking…"));
        m_details->addFindings(m_setup.problems());
        return;
    }
    const QTreeWidgetItem* row = m_table->currentItem();
    const QString current = row && row->parent() ? row->text(0) : blockedOps(*assessment).value(0);
    if (current.isEmpty()) {
        m_details->addParagraph(tr("Click an op to see what it is for and what it needs."));
        m_details->addParagraph(trainingText(*assessment));
    }
    for (const OpVerdict& op : assessment->ops) {
        if (op.name != current)
            continue;
        const Op* known = assessment->situation.package.find(op.name);
        m_details->addHeading(op.name);
        m_details->addParagraph(textOf(known->purpose));
        if (op.verdict == Verdict::Ready)
            m_details->addParagraph(tr("This machine has all that it needs."));
        m_details->addFindings(op.findings);
        m_details->addParagraph(textOf(known->seen));
    }
    Findings general = assessment->findings;
    general.removeIf([](const Finding& finding) {
        return finding.severity != Severity::Error && !finding.is(Cause::ConfigNeedsNoOps) &&
               !finding.is(Cause::SubmoduleEmpty) && !finding.is(Cause::BuildIsLong);
    });
    m_details->addFindings(general);
}

void OpsPage::applyTicks()
{
    QStringList names;
    for (QTreeWidgetItemIterator row(m_table, QTreeWidgetItemIterator::Checked); *row; ++row)
        names << (*row)->text(0);
    m_setup.selectOps(names);
}

} // namespace opwright::gui
