// Prints how long the window's thread was kept from its events while a LogView did each thing.

#include "app/gui/widgets/log_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTextStream>

#include <future>

namespace {

using namespace opwright::gui;

constexpr int lineCount = 1'000'000;
constexpr int mostMs = 100;

bool staysSmooth(const QString& name, const std::function<void()>& action,
                 const std::function<bool()>& isDone)
{
    QElapsedTimer total;
    total.start();
    QElapsedTimer gap = total;
    qint64 longest = 0;
    QEventLoop loop;
    QTimer pulse;
    int pulsesAfter = 0; // Painting comes after the last change.
    QObject::connect(&pulse, &QTimer::timeout, [&] {
        longest = std::max(longest, gap.restart());
        if (isDone() && ++pulsesAfter > 20)
            loop.quit();
    });
    pulse.start(1);
    action();
    loop.exec();
    QTextStream(stdout) << "| " << name << " | " << total.elapsed() << " | " << longest << " |\n";
    return longest <= mostMs;
}

void addLines(LogModel& model)
{
    for (int number = 0; number < lineCount; ++number) {
        model.add((number % 3 == 0 ? "[cpu_adam] " : "[fused_adam] ") +
                  QByteArray("src/csrc/includes/simd.h:") + QByteArray::number(number) +
                  ":9: warning: ignoring '#pragma unroll' in this function [-Wunknown-pragmas]");
    }
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    LogModel model;
    LogView view(model, {});
    view.setOps({"cpu_adam", "fused_adam"});
    view.resize(900, 500);
    view.show();
    QApplication::processEvents();
    const QTemporaryDir folder;
    const auto* lines = view.findChild<QTableView*>();
    const auto settled = [&] { return !model.isCatchingUp(); };
    std::future<void> writer;
    int jumps = 0;

    QTextStream(stdout)
        << "| With a million lines | Takes, ms | Longest stall, ms |\n|---|---|---|\n";
    const QList<bool> smooth{
        staysSmooth(
            "Arriving at once, followed",
            [&] { writer = std::async(std::launch::async, addLines, std::ref(model)); },
            [&] { return model.rowCount() == lineCount; }),
        staysSmooth(
            "Scrolling to 200 places", [] {},
            [&] {
                lines->verticalScrollBar()->setValue(jumps * 337'771 % lineCount);
                return ++jumps > 180;
            }),
        staysSmooth(
            "Searching", [&] { view.findChild<QLineEdit*>()->setText("H:77"); }, settled),
        staysSmooth(
            "Jumping to a line", [&] { view.showLine(777'777); },
            [&] { return settled() && lines->currentIndex().row() == 777'776; }),
        staysSmooth(
            "Filtering by op", [&] { view.findChild<QComboBox*>()->setCurrentIndex(1); }, settled),
        staysSmooth(
            "Saving", [&] { view.save(folder.filePath("log")); },
            [&] { return QFileInfo::exists(folder.filePath("log")); }),
        staysSmooth(
            "Clearing", [&] { model.clear(); }, settled)};
    return smooth.contains(false) ? 1 : 0;
}
