#include "ops_page.h"

#include "core/wording/wording.h"

#include <QSplitter>

namespace opwright::gui {
namespace {

Tone toneOfOp(const OpVerdict& op)
{
    if (op.verdict == Verdict::Ready)
        return op.installed ? Tone::Installed : Tone::Good;
    return op.verdict == Verdict::Fixable ? Tone::Caution : Tone::Quiet;
}

QString selectionText(const Assessment& assessment)
{
    QStringList selected;
    for (const PackageAssessment& each : assessment.packages) {
        const QStringList blocked = each.blockedOps();
        if (!blocked.isEmpty())
            return each.situation.package.choosesOps()
                       ? OpsPage::tr("To go on, fix or untick: %1.").arg(blocked.join(", "))
                       : OpsPage::tr("It cannot be built yet.");
        if (each.selectedOps().isEmpty())
            return OpsPage::tr("Tick at least one op.");
        selected += each.selectedOps();
    }
    return OpsPage::tr("Ready to build: %1.")
        .arg(selected.size() > 4 ? OpsPage::tr("%1 ops").arg(selected.size())
                                 : selected.join(", "));
}

} // namespace

OpsPage::OpsPage(Setup& setup)
    : Page(tr("Ops"), tr("Tick the ops to build. An installed op that you untick is removed.")),
      m_setup(setup)
{
    followChecks(setup);
    auto* tools = new QHBoxLayout;
    tools->addWidget(m_table->makeSearchField(tr("Search ops")), 1);
    tools->addWidget(m_all);
    tools->addWidget(m_none);
    auto* panes = new QSplitter(Qt::Vertical);
    panes->addWidget(m_table);
    panes->addWidget(m_details);
    panes->setSizes({720, 280});
    panes->setChildrenCollapsible(false);
    body()->addLayout(tools);
    body()->addWidget(panes, 1);
    addActions(setup, {Toolchain})->addWidget(m_summary, 1);
    m_summary->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(m_all, &QPushButton::clicked, this, [this] { m_setup.selectOps({"all"}); });
    connect(m_none, &QPushButton::clicked, this, [this] { m_setup.selectOps({}); });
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
    return m_setup.assessment() && m_setup.assessment()->isReady();
}

void OpsPage::addRows(const PackageAssessment& assessment)
{
    QList<OpVerdict> ops = assessment.ops;
    std::ranges::stable_sort(ops, {}, &OpVerdict::verdict);
    const Package& package = assessment.situation.package;
    QList<OpGroup> groups = package.recipe.catalog.groups;
    if (groups.isEmpty())
        groups.append({{}, Text::tr("Package %1").arg(package.titleWithVersion())});
    int openGroups = m_table->topLevelItemCount();
    for (const OpGroup& group : groups) {
        auto* heading = new QTreeWidgetItem({textOf(group.title)});
        bool anyAvailable = false;
        for (const OpVerdict& op : ops) {
            if (group.name.isEmpty() || package.find(op.name)->group == group.name) {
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
            showStatus(heading, 1, wordFor(Verdict::Unsupported), Tone::Quiet);
    }
}

void OpsPage::showVerdicts()
{
    const Assessment* assessment = m_setup.assessment();
    m_table->setEnabled(assessment);
    if (assessment) {
        const QSignalBlocker quiet(m_table);
        const QList<PackageAssessment>& packages = assessment->packages;
        const QStringList names = concatenated(packages, [](const PackageAssessment& each) {
            return mapped(each.ops, &OpVerdict::name);
        });
        if (std::exchange(m_listed, names) != names || m_table->topLevelItemCount() == 0) {
            m_table->clear();
            for (const PackageAssessment& each : packages)
                addRows(each);
        }
        bool canChoose = false;
        for (const PackageAssessment& each : packages) {
            const Package& package = each.situation.package;
            canChoose |= package.choosesOps();
            for (const OpVerdict& op : each.ops) {
                QTreeWidgetItem* row = m_table->rowNamed(op.name);
                showStatus(row, 1, wordFor(op), toneOfOp(op));
                row->setText(2, purposeText(op, package));
                row->setCheckState(0, op.selected ? Qt::Checked : Qt::Unchecked);
                row->setFlags(row->flags().setFlag(
                    Qt::ItemIsUserCheckable,
                    package.choosesOps() && (op.selected || op.verdict != Verdict::Unsupported)));
                if (op.selected)
                    row->parent()->setExpanded(true);
            }
        }
        m_all->setVisible(canChoose);
        m_none->setVisible(canChoose);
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

        m_details->addFindings(m_setup.problems());
        return;
    }
    const QTreeWidgetItem* row = m_table->currentItem();
    const QString current =
        row && row->parent()
            ? row->text(0)
            : concatenated(assessment->packages, std::mem_fn(&PackageAssessment::blockedOps))
                  .value(0);
    if (current.isEmpty()) {
        m_details->addParagraph(tr("Click an op to see what it is for and what it needs."));
        m_details->addParagraph(mapped(assessment->packages, trainingText).join(QString()));
    }
    for (const PackageAssessment& each : assessment->packages) {
        const OpVerdict* op =
            firstWhere(each.ops, [&](const OpVerdict& verdict) { return verdict.name == current; });
        if (!op)
            continue;
        const Op* known = each.situation.package.find(current);
        m_details->addHeading(current + " — " + textOf(known->purpose));
        if (op->verdict == Verdict::Ready)
            m_details->addParagraph(tr("This machine has all that it needs."));
        m_details->addFindings(op->findings);
        m_details->addParagraph(textOf(known->seen));
    }
    Findings general = assessment->findings();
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
