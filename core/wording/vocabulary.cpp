#include "wording.h"

namespace opwright {

QString wordFor(Verdict verdict)
{
    return std::array{Text::tr("ready"), Text::tr("needs a fix"),
                      Text::tr("not available")}[static_cast<size_t>(verdict)];
}

QString wordFor(const OpVerdict& op)
{
    return op.installed && op.verdict == Verdict::Ready ? Text::tr("installed")
                                                        : wordFor(op.verdict);
}

QString wordFor(OpState state)
{
    return std::array{Text::tr("built"), Text::tr("ran"), Text::tr("loaded"),
                      Text::tr("failed")}[static_cast<size_t>(state)];
}

QString wordFor(Task task)
{
    return std::array{Text::tr("Set up"), Text::tr("Add ops"), Text::tr("Repair"),
                      Text::tr("Rebuild")}[static_cast<size_t>(task)];
}

QString wordFor(Relevance relevance)
{
    return std::array{Text::tr("this project"), Text::tr("activated"), Text::tr("used before"),
                      QString()}[static_cast<size_t>(relevance)];
}

QString wordForJson(const QString& name)
{
    for (const Verdict verdict : {Verdict::Ready, Verdict::Fixable, Verdict::Unsupported}) {
        if (name == nameOf(verdict))
            return wordFor(verdict);
    }
    for (const OpState state : {OpState::Built, OpState::Ran, OpState::Loaded, OpState::Failed}) {
        if (name == nameOf(state))
            return wordFor(state);
    }
    if (name == "installed")
        return wordFor(OpVerdict{.installed = true});
    const QMap<QString, QString> severities{{nameOf(Severity::Error), Text::tr("error")},
                                            {nameOf(Severity::Warning), Text::tr("warning")},
                                            {nameOf(Severity::Note), Text::tr("note")}};
    return severities.value(name, name);
}

} // namespace opwright
