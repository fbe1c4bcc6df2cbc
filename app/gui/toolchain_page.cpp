#include "toolchain_page.h"

#include "core/wording/wording.h"

#include <QFormLayout>

namespace opwright::gui {
namespace {

constexpr int mostJobs = 512;

void choose(QComboBox* box, const QString& value)
{
    if (box->findData(value) < 0)
        box->addItem(value, value);
    box->setCurrentIndex(box->findData(value));
    if (box->lineEdit())
        box->lineEdit()->setCursorPosition(0);
}

/// What was typed stands for itself.
QString chosen(const QComboBox* box)
{
    const int index = box->findText(box->currentText());
    if (!box->isEnabled())
        return {};
    return index < 0 ? box->currentText().trimmed() : box->itemData(index).toString();
}

} // namespace

ToolchainPage::ToolchainPage(Setup& setup)
    : Page(tr("Toolchain"),
           tr("Opwright has chosen tools that suit this torch. Change them if you need to.")),
      m_setup(setup)
{
    followChecks(setup);
    m_release->setObjectName("release");
    m_compiler->setObjectName("compiler");
    m_accelerator->setObjectName("accelerator");
    m_accelerator->addItem(tr("Automatic"), QString());
    m_accelerator->addItem(tr("NVIDIA GPUs (cuda)"), nameOf(Accelerator::Cuda));
    m_accelerator->addItem(tr("The CPU only (cpu)"), nameOf(Accelerator::Cpu));
    m_architectures->setObjectName("architectures");
    m_source->setObjectName("source");
    m_source->setPlaceholderText(tr("From your package index"));
    m_release->addItem(tr("Automatic"), QString());
    for (const QString& release : Engine::usualPackage().recipe.releases.proven)
        m_release->addItem(release, release);
    m_engine->addItem(tr("Fast"), "fast");
    m_engine->addItem(tr("Stock (pip wheel)"), "stock");
    m_cpuLevel->addItem(tr("Automatic"), QString());
    for (const QString& level : cpuLevels())
        m_cpuLevel->addItem(level == nativeName ? tr("This machine's processor") : level, level);
    m_jobs->setRange(0, mostJobs);
    m_jobs->setSpecialValueText(tr("Automatic"));

    auto* tools = new QFormLayout;
    tools->addRow(tr("Build &for:"), m_accelerator);
    tools->addRow(tr("&GPU architectures:"), m_architectures);
    tools->addRow(tr("CUDA &toolkit:"), m_toolkit);
    tools->addRow(tr("C++ co&mpiler:"), m_compiler);
    tools->addRow(tr("CPU &level:"), m_cpuLevel);
    auto* build = new QFormLayout;
    build->addRow(tr("&DeepSpeed:"), m_release);
    build->addRow(tr("Own &source:"), withBrowseButton(m_source, tr("Own source"), PathKind::File));
    build->addRow(tr("&Engine:"), m_engine);
    build->addRow(tr("&Jobs:"), m_jobs);
    build->addRow(QString(), m_debugInfo);
    auto* forms = new QHBoxLayout;
    forms->addLayout(tools, 1);
    forms->addSpacing(16);
    forms->addLayout(build, 1);
    QVBoxLayout* layout = body();
    layout->addLayout(forms);
    layout->addWidget(m_details, 1);
    addActions(setup, {Ops})->addWidget(m_test);
    // Qt gives a combo box's label to screen readers on some systems only.
    for (const QLabel* label : findChildren<QLabel*>()) {
        if (label->buddy())
            label->buddy()->setAccessibleName(label->text().remove('&'));
    }
    connect(m_test, &QPushButton::clicked, &setup, &Setup::testToolchain);

    const auto edited = [this] {
        if (isVisible())
            m_typingPause.start();
        Q_EMIT completeChanged();
    };
    for (QComboBox* box : findChildren<QComboBox*>()) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(box, &QComboBox::activated, this, &ToolchainPage::applyChoices);
    }
    for (QComboBox* box : {m_release, m_toolkit, m_compiler}) {
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setCompleter(nullptr);
        connect(box->lineEdit(), &QLineEdit::textEdited, this, [this, box] {
            m_isTyped = true;
            // Half a path can name another program, which would be started.
            if (box == m_release)
                m_typingPause.start();
            Q_EMIT completeChanged();
        });
        connect(box->lineEdit(), &QLineEdit::editingFinished, this, [this] {
            if (m_isTyped)
                applyChoices();
        });
    }
    connect(m_architectures, &QLineEdit::textEdited, this, edited);
    connect(m_source, &QLineEdit::textEdited, this, edited);
    connect(m_jobs, &QSpinBox::valueChanged, this, edited);
    connect(m_debugInfo, &QCheckBox::clicked, this, &ToolchainPage::applyChoices);
    connect(&setup, &Setup::assessmentChanged, this, &ToolchainPage::showAssessment);
    connect(&setup, &Setup::requestReplaced, this, [this] { m_outdated = true; });
}

void ToolchainPage::initializePage()
{
    const Assessment* assessment = m_setup.assessment();
    m_outdated = !assessment;
    for (QComboBox* box : {m_toolkit, m_compiler}) {
        box->clear();
        box->addItem(tr("Automatic"), QString());
    }
    const Machine machine = assessment ? assessment->common().machine : Machine();
    for (const CudaToolkit& toolkit : machine.toolkits)
        m_toolkit->addItem(toolkit.version.toString() + " — " + toolkit.root, toolkit.root);
    for (const Compiler& compiler : machine.compilers)
        m_compiler->addItem(compiler.name() + " — " + compiler.path, compiler.path);
    if (machine.portable)
        m_compiler->addItem(tr("Portable clang, which Opwright downloads"), QString(portableName));
    m_architectures->setPlaceholderText(machine.gpus.isEmpty()
                                            ? tr("For example A100, or 8.0;9.0")
                                            : tr("Those of this machine's GPUs"));

    const Request& request = m_setup.request();
    choose(m_accelerator,
           request.tools.accelerator ? nameOf(*request.tools.accelerator) : QString());
    choose(m_toolkit, request.tools.cuda);
    choose(m_compiler, request.tools.compiler);
    choose(m_release, request.first().release.isEmpty() ? request.first().carried.release
                                                        : request.first().release);
    choose(m_cpuLevel, request.tools.cpuLevel);
    choose(m_engine, request.tools.method == BuildMethod::Stock ? "stock" : "fast");
    m_architectures->setText(request.tools.architectures);
    m_source->setText(request.first().source);
    m_jobs->setValue(request.tools.jobs);
    m_debugInfo->setChecked(request.tools.debugInfo);
    m_typingPause.stop();
    enableWhatApplies();
}

void ToolchainPage::cleanupPage()
{
    // A value that was refused here must not block the page before.
    m_typingPause.stop();
    m_isTyped = false;
    if (m_setup.problems().isEmpty())
        return;
    Request request = m_setup.request();
    request.first().release = request.first().source = request.tools.cuda = request.tools.compiler =
        request.tools.architectures = {};
    m_setup.setRequest(request);
}

bool ToolchainPage::isComplete() const
{
    const Assessment* assessment = m_setup.assessment();
    return !m_isTyped && !m_typingPause.isActive() && !m_setup.isTesting() && assessment &&
           !hasError(assessment->findings());
}

int ToolchainPage::nextId() const
{
    return m_setup.assessment() && !m_setup.assessment()->isReady() ? Ops : Review;
}

void ToolchainPage::enableWhatApplies()
{
    m_architectures->setEnabled(acceleratorNamed(chosen(m_accelerator)) != Accelerator::Cpu);
    m_toolkit->setEnabled(acceleratorNamed(chosen(m_accelerator)) != Accelerator::Cpu);
    m_source->parentWidget()->setEnabled(m_setup.request().first().spec.isEmpty());
    m_release->setEnabled(m_source->text().isEmpty() && m_setup.request().first().spec.isEmpty());
    for (QWidget* fastOnly : QList<QWidget*>{m_cpuLevel, m_jobs, m_debugInfo})
        fastOnly->setEnabled(chosen(m_engine) == "fast");
}

void ToolchainPage::applyChoices()
{
    m_typingPause.stop();
    m_isTyped = m_outdated = false;
    enableWhatApplies();
    Request request = m_setup.request();
    request.tools.accelerator = acceleratorNamed(chosen(m_accelerator));
    for (Wanted& wanted : request.packages)
        wanted.carried.accelerator.reset();
    request.tools.architectures =
        m_architectures->isEnabled() ? m_architectures->text() : QString();
    request.tools.cuda = chosen(m_toolkit);
    request.tools.compiler = chosen(m_compiler);
    // A release that was carried over becomes the user's own only when they change it.
    if (Wanted& wanted = request.first();
        chosen(m_release) != wanted.carried.release || !wanted.release.isEmpty()) {
        wanted.release = chosen(m_release);
        wanted.carried.release.clear();
    }
    request.first().source = m_source->text();
    request.tools.method = chosen(m_engine) == "stock" ? BuildMethod::Stock : BuildMethod::Fast;
    request.tools.cpuLevel = chosen(m_cpuLevel);
    request.tools.jobs = m_jobs->value();
    request.tools.debugInfo = m_debugInfo->isEnabled() && m_debugInfo->isChecked();
    m_setup.setRequest(request);
    Q_EMIT completeChanged();
}

void ToolchainPage::showAssessment()
{
    if (m_setup.assessment() && std::exchange(m_outdated, false))
        initializePage();
    m_details->reset();

    m_test->setEnabled(isComplete() && m_setup.request().newEnvironment.isEmpty());
    m_details->addFindings(m_setup.problems());
    if (const Assessment* assessment = m_setup.assessment()) {
        const auto& toolchain = assessment->fullest().toolchain;
        Findings findings =
            assessment->findings() + toolchain.cudaFindings + toolchain.nvccFindings;
        findings.removeIf(
            [](const Finding& finding) { return finding.is(Cause::BuildToolsMissing); });

        if (const auto& canary = m_setup.canary()) {
            m_details->addParagraph(canaryText(*canary));
            addMissing(findings, canary->findings);
        }
        m_details->addFindings(findings);
        m_details->addHeading(tr("What will be used"));
        m_details->addRows(toolsOf(Engine::planFor(*assessment)));
        if (!assessment->reasons().isEmpty())
            m_details->addHeading(tr("Why these"));
        m_details->addList(textsOf(assessment->reasons()));
        if (toolchain.accelerator == Accelerator::Cuda) {
            m_details->addHeading(tr("CUDA versions"));
            m_details->addParagraph(describeCudaVersions(assessment->common(), toolchain));
        }
    }
    Q_EMIT completeChanged();
}

} // namespace opwright::gui
