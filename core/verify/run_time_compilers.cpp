#include "run_time_compilers.h"

#include "core/base/json_values.h"
#include "core/python/python_task.h"
#include "core/store/probe_cache.h"
#include "core/store/scratch.h"

namespace opwright {

QList<RunTimeCompiler> tryRunTimeCompilers(const Environment& environment, const Machine& machine,
                                           const Context& context)
{
    if (!environment.torch)
        return {};
    const bool hasGpu = !machine.gpus.isEmpty() && !environment.torchCuda().isNull();
    const auto has = [&](const QString& start) {
        return !environment.packages.keys().filter(QRegularExpression('^' + start)).isEmpty();
    };
    QStringList names{"cpp_extension.load"};
    if (!isOlder(environment.torchVersion(), Version(2)))
        names << "torch.compile";
    if (has("(pytorch-)?triton(-windows)?$"))
        names << "triton";
    if (has("flashinfer") && hasGpu)
        names << "flashinfer";
    const QString gpu = hasGpu ? QString(machine.gpus.first().capability).remove('.') : QString();

    const ScratchFolder scratch(context);
    Command python = workingIn(scratch, context.commandFor(environment.python, 120));
    python.environment.prependPaths("PATH", {environment.scriptsDir});
    QStringList key = QStringList{"run-time",
                                  pythonTasksFingerprint(),
                                  environment.python,
                                  gpu,
                                  environment.packages.value("triton"),
                                  stampOf(context.searchPath() << environment.scriptsDir
                                                               << environment.headers.folder)} +
                      names;
    for (const char* name : {"PATH", "CC", "CXX", "CPATH", "CUDA_HOME", "CUDA_PATH"})
        key << context.variable(name);
    QJsonObject answer = rememberedProbe(context, key);
    TaskResult result;
    if (answer.isEmpty()) {
        result = runTask(python, "run_time_compilers", {{"names", arrayOf(names)}, {"gpu", gpu}},
                         context);
        answer = result.answer;
    }
    QList<RunTimeCompiler> compilers;
    for (const QString& name : names) {
        const QJsonValue problem = answer.value("problems")[compilers.size()];
        compilers.append({name, problem.isUndefined() ? result.detail() : phraseFrom(problem)});
    }
    // A compiler that fails is often mended by something that the key does not show.
    if (result.succeeded() && !result.answer.isEmpty() &&
        std::ranges::all_of(compilers,
                            [](const RunTimeCompiler& each) { return each.problem.isEmpty(); }))
        rememberProbe(context, key, answer);
    return compilers;
}

} // namespace opwright
