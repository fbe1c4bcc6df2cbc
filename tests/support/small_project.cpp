#include "tests/support/small_project.h"

#include "core/compile/fast/steps.h"
#include "core/discovery/compilers.h"
#include "core/wording/wording.h"
#include "tests/support/suite.h"

#include <QLibrary>

namespace opwright::test {

SmallProject::SmallProject()
{
    plan.environment = {.version = Version(3, 12), .abi = "cp312", .torch = TorchBuild{"2.11.0"}};
    plan.toolchain.compiler = inspectCompiler("g++", here());
    plan.package = deepSpeed();
    plan.jobs = 2;
    sandbox.write("ext/torch/torch/extension.h", "#pragma once\n#include <torch/all.h>\n");
    sandbox.write("ext/torch/torch/all.h", "#pragma once\n#include <torch/nn.h>\n");
    sandbox.write("ext/torch/torch/nn.h", "#pragma once\nconstexpr int fromFrontEnd = 5;\n");
}

void SmallProject::addOp(const QString& op, const QMap<QString, QString>& codeByName)
{
    ModuleCommands recipe{.op = op,
                          .name = op,
                          .cxxFlags = {"-fPIC", "-Isrc/include", "-Iext/torch"},
                          .linkBeforeObjects = {"g++", "-shared"}};
    for (const auto& [name, code] : codeByName.asKeyValueRange()) {
        recipe.sources << "src/" + name + ".cpp";
        sandbox.write(recipe.sources.last(), "#include <torch/extension.h>\n" + code + '\n');
    }
    recipes << recipe;
    plan.ops << op;
}

OpFailures SmallProject::build()
{
    m_folder = sandbox.path("build " + QString::number(++m_builds));
    makeFolder(m_folder + "/tmp");
    outputOf("cp", {"-r", sandbox.path("src"), sandbox.path("ext"), m_folder});
    log.clear();
    progress.clear();
    CancelToken cancel;
    const auto follow = [&](const QString& op, const QString& line) {
        log << '[' + op + "] " + line;
        if (onLine)
            onLine(line, cancel);
    };
    const auto note = [&](const CompileProgress& now) { progress << now; };
    JobContext context(here(cancel), {.logged = follow, .progressed = note}, textOf);
    WheelBuild build{plan, context, m_folder, Variables::inherited()};
    return buildModules(recipes, build);
}

int SmallProject::answerOf(const QString& op) const
{
    const QFunctionPointer answer =
        QLibrary::resolve(m_folder + "/lib/" + op + ".so", "_Z6answerv");
    return answer ? reinterpret_cast<int (*)()>(answer)() : -1;
}

QStringList SmallProject::logged(const QString& word) const
{
    QStringList rests;
    for (const QString& line : log.filter(word + ": "))
        rests << line.section(word + ": ", 1);
    rests.sort();
    return rests;
}

} // namespace opwright::test
