#include "core/formats/document.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QRandomGenerator>

namespace opwright::test {

class DocumentTest : public QObject {
    Q_OBJECT

    QRandomGenerator m_random{15};

    QString randomText()
    {
        const QString letters = QString::fromUtf8("ab :,#/*{}[]'\\\n\té中") + QChar(34);
        QString text = "_";
        for (int count = m_random.bounded(8); count > 0; --count)
            text += letters[m_random.bounded(static_cast<int>(letters.size()))];
        return text;
    }

    QVariant randomValue(int depth)
    {
        const int kind = depth == 0 ? 0 : m_random.bounded(depth < 4 ? 0 : 2, 4);
        QVariantMap map;
        for (int count = kind < 2 ? m_random.bounded(4) : 0; count > 0; --count)
            map[randomText()] = randomValue(depth + 1);
        return kind == 0   ? QVariant(map)
               : kind == 1 ? QVariant(map.values())
                           : QVariant(randomText());
    }

private Q_SLOTS:
    void anyJsonReadsAsItWasWritten()
    {
        for (int count = 0; count < 300; ++count) {
            const QVariant value = randomValue(0);
            const QString text = QJsonDocument::fromVariant(value).toJson(
                count % 2 == 0 ? QJsonDocument::Compact : QJsonDocument::Indented);
            QVERIFY2(parseHjson(text).root == value && parseYaml(text).root == value,
                     qUtf8Printable(text));
        }
    }

    void anyDamageGetsAValueOrAProblemOnOneOfItsLines()
    {
        for (int count = 0; count < 3000; ++count) {
            QString text = QJsonDocument::fromVariant(randomValue(0)).toJson();
            text.replace(m_random.bounded(static_cast<int>(text.size())), m_random.bounded(4),
                         randomText().mid(1));
            const Document document = parseHjson(text);
            QVERIFY2(document.problem.isEmpty() == document.root.isValid() &&
                         document.line <= text.count('\n') + 1,
                     qUtf8Printable(text));
        }
    }

    void hjsonNeedsNeitherQuotesNorCommasNorBraces()
    {
        const QVariant expected = QVariantMap{
            {"a", "1"}, {"b", "two, words # too"}, {"c", QVariantList{"true", "x"}}, {"d", "long"}};
        const QString text =
            "a: 1 # one\nb: two, words # too\n/* */ 'c': [true, 'x',]\nd:\n  '''\n  long\n  '''\n";
        QCOMPARE(parseHjson(text).root, expected);
        QCOMPARE(parseHjson("// mine\n{" + text + '}').root, expected);
    }

    void yamlsMergesAndTruthsAreThoseThatTrainersRead()
    {
        const QVariantMap root =
            parseYaml("a: &a {x: 1, y: yes}\nb: {<<: *a, x: 2, z: 'no'}").root.toMap();
        QCOMPARE(root["b"], QVariant(QVariantMap{{"x", "2"}, {"y", "true"}, {"z", "no"}}));
    }

    void whatIsPastALimitIsRefused()
    {
        for (const auto parse :
             {parseHjson, +[](const QString& yaml) { return parseYaml(yaml); }}) {
            const auto nested = [](int depth) -> QString {
                return QString(depth, '[') + QString(depth, ']');
            };
            QVERIFY(parse(nested(Document::deepest)).problem.isEmpty());
            QVERIFY(parse(nested(Document::deepest + 1)).problem.is(Say::TooDeep));
            QVERIFY(parse('[' + QString("1,").repeated(Document::mostValues) + "1]")
                        .problem.is(Say::TooManyValues));
        }
        QString laughs = "a0: &a0 [x, x]\n";
        for (int level = 1; level < 40; ++level)
            laughs += QString("a%1: &a%1 [*a%2, *a%2]\n").arg(level).arg(level - 1);
        QVERIFY(parseYaml(laughs).problem.is(Say::TooManyValues));
        QVERIFY(parseYaml("a: &a [*a]").problem.is(Say::TooDeep));
    }
};

OPWRIGHT_SUITE(DocumentTest)

} // namespace opwright::test

#include "document_test.moc"
