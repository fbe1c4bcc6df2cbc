#include "wheel_words.h"

#include <QLocale>

namespace opwright {
namespace {

QString wheelSizeText(qint64 bytes)
{
    const bool hasTenths = bytes >= 1'000'000'000;
    return bytes > 0
               ? QLocale().formattedDataSize(bytes, hasTenths ? 1 : 0, QLocale::DataSizeSIFormat)
               : QString();
}

QString savingText(const WheelSearch& search)
{
    return search.secondsSaved < 30 ? QString()
                                    : Text::tr("It saves about %1 min of building.")
                                          .arg((search.secondsSaved + 30) / 60);
}

QString choiceSentenceOf(const Situation& situation)
{
    const QString title = situation.package.titleWithVersion();
    if (situation.isKept)
        return Text::tr(
                   "%1 is installed and suits this torch, so it is kept and only proven again.")
            .arg(title);
    const auto& wheel = situation.search.chosen;
    if (!wheel)
        return Text::tr("%1 is built from its source.").arg(title);
    const QString size = wheelSizeText(wheel->bytes);
    const QString giver = textOf(wheel->giver());
    const QString sentence =
        size.isEmpty() ? Text::tr("%1 comes as a wheel from %2.").arg(title, giver)
                       : Text::tr("%1 comes as a wheel of %2 from %3.").arg(title, size, giver);
    return nonEmpty({sentence, savingText(situation.search)}).join(' ');
}

} // namespace

QString sentenceOf(const PassedWheel& wheel)
{
    return (wheel.fileName.isEmpty() ? Text::tr("The installed package cannot be kept.")
                                     : Text::tr("%1 was passed over.").arg(wheel.fileName)) +
           ' ' + summaryOf(wheel.reason);
}

QStringList passedOverIn(const JobResult& result)
{
    return concatenated(result.packages, [](const PackageResult& each) {
        return mapped(each.search.passedOver, sentenceOf);
    });
}

QStringList sentencesOf(const WheelSearch& search)
{
    QStringList sentences = mapped(search.passedOver, sentenceOf);
    if (search.chosen)
        return sentences;
    if (search.asked.size() > 1 && search.unreachable == search.asked)
        return sentences << Text::tr("No place that may have a wheel could be reached: %1.")
                                .arg(search.unreachable.join(", "));
    return sentences + textsOf(search.remarks);
}

QStringList supplySentencesOf(const QList<Situation>& situations)
{
    return concatenated(situations, [](const Situation& each) {
        const QStringList why = sentencesOf(each.search);
        return why.isEmpty() && !each.canGiveWay() ? why
                                                   : QStringList{choiceSentenceOf(each)} + why;
    });
}

QString supplyChipOf(const Situation& situation)
{
    const auto& wheel = situation.search.chosen;
    if (!wheel)
        return situation.isKept ? Text::tr("Installed") : QString();
    const QString whose = std::array{
        Text::tr("Pinned wheel"), Text::tr("Your own wheel"), Text::tr("Your index's wheel"),
        Text::tr("Makers' wheel"),
        Text::tr("Wheel from %1").arg(wheel->place)}[static_cast<size_t>(wheel->provenance)];
    return nonEmpty({whose, wheelSizeText(wheel->bytes)}).join(" · ");
}

std::optional<StatusRow> supplyRowOf(const Assessment& assessment)
{
    const QList<Situation> all = assessment.situations();
    const QList<Situation> told = filtered(all, [](const Situation& each) {
        // That the index has only a source is the usual case, and no news.
        return each.canGiveWay() || !each.search.passedOver.isEmpty() ||
               each.search.asked.size() > 1;
    });
    if (told.isEmpty())
        return std::nullopt;
    const auto valueOf = [&](const Situation& each) {
        const QString chip = each.builds() ? Text::tr("No wheel fits") : supplyChipOf(each);
        return all.size() == 1 ? chip : Text::tr("%1: %2").arg(each.title(), chip);
    };
    const bool sparesBuild = std::ranges::any_of(told, &Situation::canGiveWay);
    return StatusRow{Subject::Package, sparesBuild ? Mark::Good : Mark::Off,
                     titleOf(Subject::Package), mapped(told, valueOf).join(", ")};
}

} // namespace opwright
