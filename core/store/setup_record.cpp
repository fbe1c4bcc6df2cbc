#include "setup_record.h"

#include "core/base/files.h"
#include "core/base/json_values.h"
#include "core/formats/distributions.h"
#include "journal.h"
#include "stored_file.h"

namespace opwright {
namespace {

constexpr int setupRecordFormat = 1;

QString setupRecordIn(const Environment& environment)
{
    return Journal::home(environment.sitePackages) + "/setup.json";
}

} // namespace

SetupRecord SetupRecord::of(const Environment& environment)
{
    const QJsonObject json = readStored(setupRecordIn(environment), setupRecordFormat);
    SetupRecord record;
    record.project = json["project"].toString();
    record.choices = {stringsOf(json["files"]), stringsOf(json["extras"]),
                      stringsOf(json["groups"]), json["torch"].toString(),
                      stringsOf(json["added"])};
    record.declaredTorch = json["declared_torch"].toString();
    record.stamp = json["stamp"].toString();
    record.madeWith = json["made_with"].toString();
    return record;
}

void SetupRecord::keepIn(const Environment& environment) const
{
    if (*this == of(environment))
        return;
    writeStored(setupRecordIn(environment), setupRecordFormat,
                {{"project", project},
                 {"files", arrayOf(choices.files)},
                 {"extras", arrayOf(choices.extras)},
                 {"groups", arrayOf(choices.groups)},
                 {"torch", choices.torch},
                 {"added", arrayOf(choices.added)},
                 {"declared_torch", declaredTorch},
                 {"stamp", stamp},
                 {"made_with", madeWith}});
}

QString stampOfContents(const Environment& environment)
{
    const QString& packages = environment.sitePackages;
    return hashOf(
        {packagesFingerprint(packages), sha256OfFile(Journal::file(packages, Journal::Last))});
}

} // namespace opwright
