#include "settings_page.h"

#include "app/gui/dialogs/dialog.h"
#include "app/gui/widgets/progress_row.h"

namespace opwright::gui {

SettingsPage::SettingsPage(Flow& flow) : Page(flow)
{
    setHeading(tr("Settings"), tr("Each one is saved as soon as you choose it."));
    const Preferences now = Engine::preferences();
    Picker::Entries names{{{}, tr("The system's")}};
    const QMap<QString, QString> all = languages();
    for (const auto& [code, name] : all.asKeyValueRange())
        names.append({code, name});
    Picker::Entries jobs{{"0", tr("As many as fit")}};
    for (const int count : {1, 2, 4, 8, 16, 32, 64})
        jobs.append({QString::number(count), QString::number(count)});

    body().add(sectionHead(tr("General")));
    body().add(new Card({
        setting("theme", tr("Theme"),
                {{{}, tr("The system's")}, {"light", tr("Light")}, {"dark", tr("Dark")}}, now.theme,
                useTheme),
        setting("language", tr("Language"), names, now.language,
                [&flow](const QString& code) {
                    useLanguage(code);
                    Q_EMIT flow.languageChanged();
                }),
        setting("jobs", tr("Compilers at once"), jobs, QString::number(now.jobs),
                [&flow](const QString& count) {
                    if (flow.hasChosen() && !flow.isWorking())
                        flow.setup.change(
                            [=](Request& request) { request.tools.jobs = count.toInt(); });
                }),
        wheelPlacesRow(now.wheelPlaces),
    }));
    body().add(sectionHead(tr("Storage")));
    Button* open =
        (new Button("openCache", tr("Open folder")))->does([this] { openOnDesktop(m_folder); });
    m_empty->does([this] {
        m_flow.offerEmptyingCache();
        measureCache();
    });
    body().add(new Card({namedValue(tr("Cache"), m_usage)->add(open)->add(m_empty)->padded()}));
    body().add(sectionHead(tr("Editors")));
    body().add(new Card({ideRow(Ide::Pycharm, "PyCharm", tr("Entries under Tools, External Tools")),
                         ideRow(Ide::Vscode, "VS Code", tr("Tasks in a project of your choice"))}));
    body().addStretch();
    addBackButton(PageId::Environment);
    measureCache();
}

QWidget* SettingsPage::setting(const QString& name, const QString& title,
                               const Picker::Entries& entries, const QString& chosen,
                               const std::function<void(const QString&)>& use)
{
    auto* picker = new Picker(name, entries, chosen);
    picker->setAccessibleName(title);
    picker->setFixedWidth(px::field);
    connect(picker, &Picker::activated, this, [=, this] {
        informOfFailure(this, [&] { Engine::savePreference(name, picker->value()); });
        use(picker->value());
    });
    return namedValue(title, new Row({picker, nullptr}))->padded();
}

QWidget* SettingsPage::wheelPlacesRow(const QStringList& places)
{
    QLineEdit* field = textField("wheelsFrom", tr("Folders or addresses, with ; between"));
    field->setText(places.join("; "));
    field->setAccessibleName(tr("Wheels from"));
    connect(field, &QLineEdit::editingFinished, this, [this, field] {
        if (!field->isModified())
            return;
        field->setModified(false);
        informOfFailure(this, [&] { Engine::savePreference(wheelPlacesKey, field->text()); });
        if (m_flow.hasChosen() && !m_flow.isWorking())
            m_flow.setup.outdate(m_flow.setup.request());
    });
    return namedValue(tr("Wheels from"), field)->padded();
}

QWidget* SettingsPage::ideRow(Ide ide, const QString& name, const QString& purpose)
{
    Row* row = namedValue(name, new Label(purpose))->padded();
    for (const bool wanted : {true, false}) {
        auto* button =
            new Button((wanted ? "add " : "remove ") + name, wanted ? tr("Add…") : tr("Remove…"));
        button->setAccessibleDescription(name);
        row->add(button->does([=, this] { m_flow.offerIdeChange(ide, wanted); }));
    }
    return row;
}

void SettingsPage::refresh()
{
    m_empty->setEnabled(!m_flow.isWorking());
    setNote(m_flow.isWorking() ? tr("The cache is in use while a job or a fix is running")
                               : QString());
}

void SettingsPage::measureCache()
{
    m_measuring.start(
        [this, engine = m_flow.engine](const Background::Task& task) {
            task.deliver([this, usage = engine.with(task.cancel).cacheUsage()] {
                m_folder = usage.folder;
                m_usage->say(
                    tr("It holds %1. Compiled files, sources and wheels are limited to %2.")
                        .arg(roughSize(usage.bytes), roughSize(usage.limit)));
                setPlainTip(m_usage, shownPath(usage.folder));
            });
        },
        [this](const Finding& finding) { m_usage->say(summaryOf(finding)); });
}

} // namespace opwright::gui
