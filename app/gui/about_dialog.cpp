#include "about_dialog.h"

#include "core/base/files.h"
#include "text_panel.h"

#include <QApplication>

namespace opwright::gui {

AboutDialog::AboutDialog(QWidget* parent) : Dialog(tr("About Opwright"), {760, 560}, parent)
{
    auto* about = new TextPanel("about", tr("About Opwright"));
    about->addHeading("Opwright " OPWRIGHT_VERSION);
    about->addParagraph(tr("Opwright compiles, installs and proves DeepSpeed's ops. It is under "
                           "the Apache License 2.0, which is shown below."));
    about->addParagraph(
        tr("It is built with these parts. Their full licences come with its packages."));
    about->addRows({{QString("Qt ") + qVersion(), "LGPL-3.0-only"},
                    {"KArchive", "LGPL-2.0-or-later"},
                    {"yaml-cpp", "MIT"},
                    {"toml++", "MIT"},
                    {"zlib", "Zlib"},
                    {tr("LLVM's CUDA headers and C++ library"), "Apache-2.0 WITH LLVM-exception"}});
    QPlainTextEdit* licence = textView("licence", tr("Opwright's licence"));
    licence->setPlainText(readFile(":/LICENSE"));
    QDialogButtonBox* buttons = makeButtons();
    connect(buttons->addButton(tr("About &Qt"), QDialogButtonBox::HelpRole), &QPushButton::clicked,
            &QApplication::aboutQt);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(about, 5);
    layout->addWidget(licence, 4);
    layout->addWidget(buttons);
}

} // namespace opwright::gui
