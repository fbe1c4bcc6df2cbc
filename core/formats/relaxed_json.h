#pragma once

#include "core/model/phrase.h"

#include <QJsonObject>

namespace opwright {

struct RelaxedJson {
    QJsonObject object;
    Phrase problem; ///< Empty if the text was read.
    int line = 0;
};

/// JSON that may have //, # and /* */ comments and trailing commas.
RelaxedJson parseRelaxedJson(QString text);

} // namespace opwright
