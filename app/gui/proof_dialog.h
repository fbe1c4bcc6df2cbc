#pragma once

#include "background.h"
#include "core/engine/engine.h"
#include "widgets.h"

namespace opwright::gui {

/// Runs all that an environment has compiled against torch, and shows what came of it.
class ProofDialog : public Dialog {
    Q_OBJECT

public:
    ProofDialog(const Engine& engine, const QString& python, QWidget* parent);

private:
    Situation m_situation;
    Background m_work;
};

} // namespace opwright::gui
