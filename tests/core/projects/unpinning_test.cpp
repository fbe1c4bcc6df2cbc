#include "core/projects/unpinning.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace opwright::test {

/// Taking a pin out of a file that the user has edited since.
class UnpinningTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anEditOfThePinsOwnLineIsAConflict()
    {
        QVERIFY(!withoutChange("a\nwheel 2\nb\n", "a\nrelease\nb\n", "a\nwheel 1\nb\n"));
    }

    void anyOtherEditStays()
    {
        QRandomGenerator random(28);
        for (int count = 0; count < 1000; ++count) {
            const QByteArray end = random.bounded(2) == 0 ? "\n" : "\r\n";
            QByteArray before;
            QByteArray pinned;
            QByteArray edited;
            QByteArray both;
            for (int place = random.bounded(12); place >= 0; --place) {
                const QByteArray line = "line " + QByteArray::number(place) + end;
                const QByteArray changed =
                    QByteArrayList{"", "\xe9" + line, line + "more " + line}.at(random.bounded(3));
                const int who = random.bounded(3);
                const QByteArray border = "border " + line;
                before += line + border;
                pinned += (who == 0 ? changed : line) + border;
                edited += (who == 1 ? changed : line) + border;
                both += (who == 2 ? line : changed) + border;
            }
            QCOMPARE(withoutChange(both, before, pinned).value_or("conflict"), edited);
        }
    }
};

OPWRIGHT_SUITE(UnpinningTest)

} // namespace opwright::test

#include "unpinning_test.moc"
