#include "core/sprite/score/score.h"

#include <QObject>

#include <array>

namespace cw {

QString labelOf(Remedy remedy) {
    return std::array{QObject::tr("Shorten the clip"), QObject::tr("Lower the motion"), QObject::tr("Split the action"),
                      QObject::tr("Fix the still")}
        .at(size_t(remedy));
}

QString wordOf(Remedy remedy) {
    return std::array{"shorten", "lower-motion", "split-action", "fix-still"}.at(size_t(remedy));
}

}  // namespace cw
