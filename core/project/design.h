#pragma once

#include "core/project/brief.h"
#include "core/project/guise.h"
#include "core/sprite/still/still_options.h"

#include <QJsonObject>

namespace cw {

constexpr double largestBudget = 1e6;  // US dollars

/// All that decides what is generated for one character.
struct Design {
    Guise guise{};
    QList<Guise> otherGuises{};  ///< the versions that are not in use
    StillOptions still{};
    Brief brief{};
    QString endFrame{};     ///< an asset's id; if empty, a loop ends on its first picture
    QString drivingClip{};  ///< an asset's id

    bool operator==(const Design&) const = default;
};

/// What the artist has decided about generating. What was ordered and paid is in the journal, out of undo's reach.
struct Generating {
    QMap<QString, Design> designs{};        ///< by character's id
    QMap<QString, bool> verdicts{};         ///< by asset's id: kept or rejected
    QMap<QString, QStringList> models{};    ///< the chosen Model::ref()s, by the task that they were chosen for
    QMap<QString, QJsonObject> settings{};  ///< the artist's values for a model's controls, by Model::ref()
    double budget = 20;  ///< US dollars: a move set on a cheap model, and no more than a slip should cost

    bool operator==(const Generating&) const = default;
};

}  // namespace cw
