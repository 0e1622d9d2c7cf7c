#pragma once

#include "core/generate/catalogue/wish.h"
#include "core/generate/queue/order.h"
#include "core/ops/generate/bible_wishes.h"
#include "core/ops/generate/stills.h"

namespace cw {

struct MotionWords;
struct Project;

/// Purpose::kind of a clip's order, and the key of the models that were chosen for clips.
inline constexpr auto clipKind = "clip";

/// Whether the model can make a clip by that road, which is as in Brief.
[[nodiscard]] bool suitsRoad(const Model& model, const QString& road);

/// What only the files can tell. Without them, a figure of the usual shape on the usual backdrop is assumed.
struct StillFacts {
    double shape = 0;        ///< as in Wish
    QString keyName{};       ///< as in PreparedStill
    double clipSeconds = 0;  ///< of the driving clip

    bool operator==(const StillFacts&) const = default;
};

/// The backdrop that the prompt names.
[[nodiscard]] QString keyNameFor(const Design& design, const StillFacts& facts);

/// With the negative list folded in, if the model has no place for one and the prompt has room.
[[nodiscard]] QString promptFor(const Model& model, const MotionWords& words);

/// How `figure`, which is that of stillFacing(), is laid out for the brief's action on that model.
[[nodiscard]] StillPlan stillPlanFor(const Design& design, const Model& model, const QJsonObject& settings,
                                     Direction facing, const StillFigure& figure);

/// All that decides one click's clips.
struct ClipPlan {
    QString character{};  ///< its id
    Design design{};
    QList<Model> models{};                  ///< they take turns
    QMap<QString, QJsonObject> settings{};  ///< as in Generating
    StyleBible bible{};
};

[[nodiscard]] ClipPlan clipPlanOf(const Project& project, const QString& character, const QList<Model>& models);
/// What the plan asks of the model, for its form and its price: the pictures in it are not yet prepared.
[[nodiscard]] Wish clipWish(const ClipPlan& plan, const Model& model, const StillFacts& facts = {});
/// What the bible has put into that.
[[nodiscard]] BibleShare bibleShareOf(const ClipPlan& plan, const Model& model, const StillFacts& facts = {});
/// All its words as one prompt, for a model of which nothing is known.
[[nodiscard]] QString portablePrompt(const ClipPlan& plan, const QString& keyName);
/// One for each candidate.
[[nodiscard]] QList<Cost> costsOf(const ClipPlan& plan, const StillFacts& facts = {});
/// What must be done before it can be ordered.
[[nodiscard]] std::optional<Error> obstacleTo(const ClipPlan& plan);

/// The pictures that one model is sent. Both are null on the road from text, and `last` on all but that to an end.
struct ClipStills {
    QImage first{}, last{};
    StillFacts facts{};
};

/// Throws Error, which names the picture, if it cannot be cut out.
[[nodiscard]] ClipStills clipStills(const Design& design, const Model& model, const QJsonObject& settings,
                                    const Store& store, const Job& job);

/// A model's order for one action and direction, which can be placed again and again with a new seed.
struct ClipPattern {
    Draft draft{};      ///< with the first seed
    QString seedKey{};  ///< in the request's input; empty if the model takes no seed
    int mostSeed = 0;

    bool operator==(const ClipPattern&) const = default;
};

/// One for each model, with the pictures that they need put in the store. Throws Error.
[[nodiscard]] QList<ClipPattern> clipPatterns(const ClipPlan& plan, const QString& batch, Store& store, const Job& job);
/// With the first seed that none of `earlier` has used on that model for that action and direction.
[[nodiscard]] Draft freshDraft(const ClipPattern& pattern, const QList<Draft>& earlier);
[[nodiscard]] QList<Draft> draftsOf(const QList<Order>& orders);

/// The drafts of one click. `earlier` are the project's orders. Throws Error, and so nothing is ordered, if there is an
/// obstacle or a picture cannot be cut out.
[[nodiscard]] QList<Draft> clipDrafts(const ClipPlan& plan, const QList<Order>& earlier, Store& store, const Job& job);

}  // namespace cw
