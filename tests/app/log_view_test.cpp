#include "app/gui/widgets/log_view.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <QScrollBar>

namespace opwright::test {

class LogViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void searchesFiltersFollowsAndSaves()
    {
        gui::LogModel model;
        gui::LogView view(model, {});
        view.setOps({"cpu_adam", "adam"});
        view.show();
        for (int number = 1; number <= 3000; ++number)
            model.add((number % 3 == 0 ? "[dc, adam] Größe " : "[cpu_adam] adam ") +
                      QByteArray::number(number));
        auto* lines = view.findChild<QTableView*>();
        QScrollBar* bar = lines->verticalScrollBar();
        QTRY_VERIFY(model.rowCount() == 3000 && bar->value() > 2900);

        bar->triggerAction(QScrollBar::SliderToMinimum);
        model.add(QByteArray(100'000, 'x'));
        QTRY_COMPARE(model.rowCount(), 3001);
        QCOMPARE(bar->value(), 0);

        view.findChild<QComboBox*>()->setCurrentText("adam");
        QTRY_COMPARE(model.rowCount(), 1000);
        view.findChild<QLineEdit*>()->setText("grÖße 299");
        QTRY_COMPARE(model.rowCount(), 3);

        const Sandbox box;
        view.save(box.path("saved.log"));
        QTRY_COMPARE(readFile(box.path("saved.log")).count('\n'), 3001);
        QVERIFY(readFile(box.path("saved.log")).endsWith(QByteArray(100'000, 'x') + '\n'));

        view.showLine(model.lastLineWith("adam 1234"));
        QTRY_COMPARE(lines->currentIndex().data().toString(), "[cpu_adam] adam 1234");
        QVERIFY(lines->viewport()->rect().intersects(lines->visualRect(lines->currentIndex())));
    }

    void finishedStagesAreFoldedButForOneWithAnError()
    {
        gui::LogModel model;
        const gui::LogView view(model, {});
        const auto addStage = [&](const QString& title, const QByteArrayList& lines) {
            model.addStage(title);
            for (const QByteArray& line : lines)
                model.add(line);
        };
        addStage("Fetching", {"fetched"});
        addStage("Compiling",
                 {"a.cpp:3:1: error: 'dd' was not declared", "a.cpp:4:1: error: later"});
        addStage("Cleaning", {"cleaned"});
        const auto shown = [&] {
            QStringList rows;
            for (int row = 0; row < model.rowCount(); ++row)
                rows << model.index(row).data().toString();
            return rows.join('\n');
        };
        QTRY_VERIFY(shown().contains("cleaned") && !shown().contains("fetched"));
        QTRY_VERIFY(
            view.findChild<QTableView*>()->currentIndex().data().toString().contains("'dd'"));
        model.toggleStage(0);
        QTRY_VERIFY(shown().contains("fetched"));
    }
};

OPWRIGHT_SUITE(LogViewTest)

} // namespace opwright::test

#include "log_view_test.moc"
