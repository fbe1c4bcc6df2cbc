#pragma once

#include "core/base/host.h"
#include "core/model/facts.h"
#include "core/model/package.h"

namespace opwright {

/// The package that Opwright builds unless it is told otherwise.
const Package& defaultPackage();
/// The others that have a recipe, as far as that describes their newest proven release.
QList<Package> builtInPackages();
/// The recipes whose packages record their own builds. They lack ops and releases, which discovery
/// does not need.
const QList<Recipe>& recordingRecipes();
/// A package of which only the name is known, with the user's recipe or Opwright's. Throws Failure.
Package packageNamed(const QString& name, const Host& host);
/// Whether Opwright or the user has a recipe for a package of that name.
bool hasRecipe(const QString& name, const Host& host);

/// A package without any recipe for building it, for a wheel or an installed package.
Package barePackage(const QString& name);
/// A package once its source has been read, which may bring a recipe of its own.
Package packageFrom(const Origin& origin, const Survey& survey, const Host& host);
/// Empty for the default package, which a request need not name.
QString shortestSpecOf(const QString& spec);
/// Throws Failure if the public index has an unrelated project under that name.
void requireOnIndex(const QString& name);

/// The facts by which findings and their fixes name the package.
Facts factsOfPackage(const Package& package, const QString& shell);
/// A package's part of a project's saved choices. The default package's are at the top.
QJsonObject choicesAmong(QJsonObject all, const QString& package);
/// The project's saved choices, with `own` as that package's part.
QJsonObject withChoicesOf(const QString& package, const QJsonObject& own, QJsonObject all);

} // namespace opwright
