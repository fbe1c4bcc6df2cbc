#include "core/install/swap.h"
#include "tests/support/sandbox.h"
#include "tests/support/suite.h"

#include <cerrno>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <thread>

namespace opwright::test {

/// A quota leaves the disk's free space as it is. The kernel gives its error on request here.
class QuotaTest : public QObject {
    Q_OBJECT

    static bool refuseInThisThread(const std::vector<unsigned>& calls, unsigned error)
    {
        std::vector<sock_filter> filter{{BPF_LD | BPF_W | BPF_ABS, 0, 0, 0}};
        for (const unsigned call : calls) {
            filter.push_back({BPF_JMP | BPF_JEQ | BPF_K, 0, 1, call});
            filter.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ERRNO | error});
        }
        filter.push_back({BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW});
        const sock_fprog program{static_cast<ushort>(filter.size()), filter.data()};
        return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
               prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
    }

private Q_SLOTS:
    void aRefusedWriteIsBlamedOnWhatRefusedIt_data()
    {
        QTest::addColumn<int>("error");
        QTest::addColumn<QStringList>("expected");
        QTest::newRow("quota") << EDQUOT << QStringList(3, "disk-full");
        QTest::newRow("no inodes") << ENOSPC << QStringList(3, "disk-full");
        QTest::newRow("permission")
            << EACCES << QStringList{"install-failed"} + QStringList(2, "cache-dir-not-writable");
    }

    void aRefusedWriteIsBlamedOnWhatRefusedIt()
    {
        QFETCH(int, error);
        QFETCH(QStringList, expected);
        const Sandbox box;
        box.write("packages/old.py", "");
        makeFolder(box.path("swap/old"));
        const QStringList before = entriesOf(box.path());
        const Swap swap{.outgoing = {"old.py"}};

        std::vector<unsigned> moves{SYS_renameat, SYS_renameat2};
        std::vector<unsigned> writes{SYS_mkdirat, SYS_write, SYS_fallocate};
#ifdef SYS_rename
        moves.push_back(SYS_rename);
        writes.push_back(SYS_mkdir);
#endif

        QStringList causes;
        std::thread([&] {
            if (!refuseInThisThread(moves, error))
                return;
            causes << causeThrownBy([&] {
                applySwap(swap, {box.path("packages"), box.path("swap")});
            });
            refuseInThisThread(writes, error);
            causes << causeThrownBy([&] { makeFolder(box.path("new/folder")); });
            causes << causeThrownBy([&] { writeFile(box.path("file"), "text"); });
        }).join();
        if (causes.isEmpty())
            QSKIP("This system allows no seccomp filter.");
        QCOMPARE(causes, expected);
        QCOMPARE(entriesOf(box.path()), before);
    }
};

OPWRIGHT_SUITE(QuotaTest)

} // namespace opwright::test

#include "quota_test.moc"
