#include "core/diagnosis/log_reader.h"
#include "tests/support/logs.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace opwright::test {

/// The properties hold for seeded random logs; a failure names its seed.
class LogReaderTest : public QObject {
    Q_OBJECT

    using Lines = QList<std::pair<int, QString>>;
    static constexpr int seeds = 300;

    static Lines readInChunks(const QByteArray& bytes, QRandomGenerator& random)
    {
        Lines lines;
        LogReader reader([&](int number, std::string_view text) {
            lines.append({number, decodeLogText(text)});
        });
        for (qsizetype at = 0, size = 0; at < bytes.size(); at += size) {
            size = 1 + random.bounded(random.bounded(2) == 0 ? 3 : 5000);
            reader.feed(bytes.mid(at, size));
        }
        reader.finish();
        return lines;
    }

    static QString pick(const QStringList& options, QRandomGenerator& random)
    {
        return options[random.bounded(options.size())];
    }

    static QByteArray encoded(const QString& text, QRandomGenerator& random)
    {
        using Converter = QStringConverter;
        const auto encoding = std::array{Converter::Utf8, Converter::Utf16LE, Converter::Utf16BE,
                                         Converter::Utf32LE}[random.bounded(4)];
        const bool marked = encoding != Converter::Utf8 || random.bounded(2) == 0;
        return QStringEncoder(encoding,
                              marked ? Converter::Flag::WriteBom : Converter::Flag::Default)
            .encode(text);
    }

    static QStringList wrapped(const QStringList& lines, qsizetype width, bool atWords)
    {
        QStringList result;
        for (QString line : lines) {
            while (line.size() > width) {
                const qsizetype space = atWords ? line.lastIndexOf(' ', width) : -1;
                const qsizetype cut = space > width / 4 ? space : width;
                result << line.left(cut);
                line = line.mid(cut == space ? cut + 1 : cut);
            }
            result << line;
        }
        return result;
    }

    static void verifyCause(const LogCase& expected, const QByteArray& log, const QString& how)
    {
        const QString first = expected.causes.isEmpty() ? errorsOfLog(log).value(0)
                                                        : idOf(findingsOfLog(log).value(0).cause);
        QVERIFY2(expected.causes.isEmpty() ? first.isEmpty() : expected.causes.contains(first),
                 qPrintable(expected.file + ", " + how + ": " + first));
    }

private Q_SLOTS:
    void anyEncodingColouringAndChunkingGivesTheSameLines()
    {
        const QStringList words{"nvcc",    "error:",          "[rank0]",          "[12%]",
                                "façade",  "错误 in a build", "😀 for the kernel", "a&b",
                                "C:\\nvcc"};
        const QStringList codes{"",      "",      "\x1b[01;31m\x1b[K", "\x1b[m",
                                "^[[0m", "←[93m", "\x1b]8;;file:a\a",  "\x1b(B"};
        for (int seed = 0; seed < seeds; ++seed) {
            QRandomGenerator random(seed);
            QString text = "The first line\n";
            Lines expected{{1, text.chopped(1)}};
            for (int number = 2, count = random.bounded(300); number < count; ++number) {
                QString plain;
                for (int left = random.bounded(6); left > 0; --left) {
                    const QString word = pick(words, random) + ' ';
                    plain += word;
                    text += pick(codes, random) + word;
                }
                text += pick({"\n", "\r\n", "\r\r\n"}, random);
                if (!plain.isEmpty())
                    expected.append({number, plain});
            }
            const Lines lines = readInChunks(encoded(text, random), random);
            const auto actual =
                std::mismatch(lines.begin(), lines.end(), expected.begin(), expected.end()).first;
            QVERIFY2(lines == expected, qUtf8Printable(QString("seed %1: ").arg(seed) +
                                                       lines.value(actual - lines.begin()).second));
        }
    }

    void anyBytesGiveBoundedLinesInOrderWhateverTheChunks()
    {
        const QByteArray alphabet("\x1b[];0m&#K\r\n\0\xff\xfe aaaaaaaaaaaaaaaa", 31);
        for (int seed = 0; seed < seeds; ++seed) {
            QRandomGenerator random(seed);
            QByteArray bytes(random.bounded(30'000), 'x');
            for (qsizetype at = 0; at < bytes.size();
                 at += 1 + (seed % 5 == 0 ? random.bounded(9000) : 0))
                bytes[at] = alphabet[random.bounded(alphabet.size())];
            const Lines lines = readInChunks(bytes, random);
            QVERIFY2(lines == readInChunks(bytes, random), qPrintable(QString::number(seed)));
            int last = 1;
            for (const auto& [number, text] : lines) {
                QVERIFY2(number >= std::exchange(last, number) &&
                             text.size() <= LogReader::longestPiece && !text.contains('\x1b') &&
                             !text.contains('\r'),
                         qPrintable(QString::number(seed)));
            }
        }
    }

    void everyCaseKeepsItsCauseAsPeopleSaveAndQuoteIt()
    {
        const QStringList prefixes{"",
                                   "> ",
                                   "> > ",
                                   "#12 48.31 ",
                                   "2026-01-02T03:04:05.6789012Z ",
                                   "[rank3]: ",
                                   "trainer-1  | ",
                                   "(Worker pid=7) ",
                                   "\x1b[91m",
                                   "50%\r100%\r",
                                   "node7: "};
        for (const LogCase& each : logCases()) {
            for (int seed = 0; seed < 12; ++seed) {
                QRandomGenerator random(seed + qHash(each.file, 1));
                const QString prefix = pick(prefixes, random);
                const QString end = pick({"\n", "\r\n"}, random);
                const QStringList lines = QString(readFile(casePath(each.file))).split('\n');
                const QString report = "I ran the install and got this:" + end + "```" + end +
                                       prefix + lines.join(end + prefix) + "```";
                verifyCause(each, encoded(report, random), prefix);
            }
        }
    }

    void everyCaseKeepsItsCauseWhenWrapped()
    {
        for (const LogCase& each : logCases()) {
            const QStringList lines = QString(readFile(casePath(each.file))).split('\n');
            for (int width = 72; width <= 132; width += 4) {
                for (const bool atWords : {false, true})
                    verifyCause(each, wrapped(lines, width, atWords).join('\n').toUtf8(),
                                QString("%1 wide, at words %2").arg(width).arg(atWords));
            }
        }
    }

    void everyCaseKeepsItsCauseInAnEncodingThatHasNoMark()
    {
        for (const LogCase& each : logCases()) {
            const QString text = readFile(casePath(each.file));
            for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE})
                verifyCause(each, QStringEncoder(encoding).encode(text), "UTF-16");
            verifyCause(
                each,
                QString(text).replace(u'‘', QChar(0x91)).replace(u'’', QChar(0x92)).toLatin1(),
                "Windows-1252");
        }
        // "Cannot open" in GBK.
        QCOMPARE(errorsOfLog("LINK : fatal error LNK1181: \xce\xde\xb7\xa8\xb4\xf2\xbf\xaa \xa1\xb0"
                             "aio.lib\xa1\xb1\nerror: command 'link.exe' failed"),
                 errorsOfLog("LINK : fatal error LNK1181: cannot open 'aio.lib'\nerror: command "
                             "'link.exe' failed"));
    }

    void aCauseAfterAnEndlessLineIsStillFound()
    {
        const QByteArray endless(LogReader::longestLine + 100, 'x');
        QCOMPARE(causeThrownBy([&] { findingsOfLog(endless); }), "log-unreadable");
        const Findings findings = findingsOfLog(endless + "\nNo space left on device\n");
        QCOMPARE(causesOf(findings), (QStringList{"disk-full", "log-unreadable"}));
        QCOMPARE(findings[0].evidence.number, 2);
    }

    void aCauseInsideAVeryLongLineIsShownWithItsSurroundings()
    {
        const QByteArray padding = QByteArray("step ").repeated(LogReader::longestPiece / 5);
        const Finding finding =
            findingsOfLog(padding + "No space left on device " + padding).value(0);
        QCOMPARE(idOf(finding.cause), "disk-full");
        QVERIFY(finding.evidence.text.size() <= 400);
    }
};

OPWRIGHT_SUITE(LogReaderTest)

} // namespace opwright::test

#include "log_reader_test.moc"
