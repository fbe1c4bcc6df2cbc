#pragma once

#include <QString>

#include <algorithm>
#include <atomic>
#include <future>
#include <type_traits>
#include <vector>

namespace opwright {

/// On a thread of its own; or, where a job's limit leaves none, when the result is asked for.
template <typename Work>
auto startInParallel(Work work)
{
    return std::async(std::launch::async | std::launch::deferred, std::move(work));
}

/// Applies `work` to each item on up to `threads` threads. Keeps the order and rethrows failures.
template <typename Item, typename Work>
auto mapInParallel(const QList<Item>& items, int threads, Work work)
{
    using Result = std::invoke_result_t<Work, const Item&>;
    std::vector<Result> results(items.size());
    std::atomic<qsizetype> next = 0;
    std::vector<std::future<void>> workers(std::min<qsizetype>(threads, items.size()));
    for (auto& worker : workers) {
        worker = startInParallel([&] {
            for (qsizetype index = next++; index < items.size(); index = next++)
                results[index] = work(items[index]);
        });
    }
    for (auto& worker : workers)
        worker.get();
    return QList<Result>(results.begin(), results.end());
}

} // namespace opwright
