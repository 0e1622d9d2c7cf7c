#pragma once

#include "core/generate/catalogue/wish.h"
#include "core/generate/queue/order.h"
#include "core/project/project.h"
#include "core/recipe/cutouts.h"

/// One bad frame, drawn again by an edit model. Animations have picks, and `cutouts` are those of their source.
namespace cw {

class AssetShelf;
class Store;

constexpr auto redrawKind = "frame";

[[nodiscard]] bool redraws(const Model& model);

/// The picks that play before and after a source frame. An end of a one-shot has only one.
struct Neighbours {
    std::optional<int> before{}, after{};
};
[[nodiscard]] Neighbours neighboursOf(const Recipe& recipe, int frame);

/// What the artist wants mended.
struct Complaint {
    AnimationEntry entry{};
    int frame = 0;
    QString words{};  ///< may be empty
    Guise guise{};    ///< of the animation's character
    StyleBible bible{};
};

/// With the prompt composed for the pictures that this model has room for. Until it is drafted, numbers
/// stand in for the frames that will be sent. `earlier` counts the orders for this frame so far.
[[nodiscard]] Wish redrawWish(const Complaint& complaint, const Model& model, int earlier);
/// Puts the frame and its neighbours in the store, on a key colour, and drafts the order. Throws Error.
[[nodiscard]] Draft draftRedraw(Store& store, const Cutouts& cutouts, const Complaint& complaint, const Model& model,
                                Wish wish, const Job& job);

/// Those for any frame of the clip `source`, or of its original or another cut-out of that. Oldest first.
[[nodiscard]] QList<Order> redrawOrders(const QList<Order>& orders, const AssetShelf& assets, const QString& source);
[[nodiscard]] int frameOf(const Order& redraw);
[[nodiscard]] QString wordsOf(const Order& redraw);
/// The id of the animation that it was ordered for.
[[nodiscard]] QString animationOf(const Order& redraw);

/// A frame as it now is, between its neighbours. All are touched up, and lie on the frame's own canvas.
struct FrameInCompany {
    int frame = 0;
    Patch picture{};
    Neighbours neighbours{};
    Patch before{}, after{};
    CutoutOptions cutting{};  ///< for an answer: as a figure or as light, and with or without a shadow

    [[nodiscard]] QRect box() const { return picture.box() | before.box() | after.box(); }
};
[[nodiscard]] FrameInCompany frameInCompany(const Cutouts& cutouts, const Recipe& recipe, int frame, const Job& job);

/// A model's answer, cut out and lined up on the frame's canvas.
struct Redrawn {
    Patch asAnswered{};
    Patch matched{};      ///< in the frame's colours
    QStringList notes{};  ///< translated sentences
};
/// `order` has a result. Throws Error if that shows no character on a plain backdrop.
[[nodiscard]] Redrawn fitRedraw(const AssetShelf& assets, const Order& order, const Recipe& recipe,
                                const FrameInCompany& company, const Job& job);

/// With paint that puts `picture` in place of all that the frame shows.
[[nodiscard]] Recipe withRedrawn(const Recipe& recipe, const FrameInCompany& company, const Patch& picture);

}  // namespace cw
