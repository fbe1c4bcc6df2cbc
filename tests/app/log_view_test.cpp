#include "app/gui/log_view.h"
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
        gui::LogView view(model);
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
};

OPWRIGHT_SUITE(LogViewTest)

} // namespace opwright::test

#include "log_view_test.moc"
