#pragma once

#include "widgets/framepick/easel/proofs.h"
#include "widgets/framepick/editor.h"

namespace cw {

/// What the easel shows of the frame at the playhead, and how places on it map. The canvas's art px are source px, or
/// those of the cell as it is shown, from the pivot.
class Sight : public QObject {
    Q_OBJECT
public:
    enum class View : std::uint8_t { Source, Cutout, Alpha, Silhouette };
    struct Choices {
        View view = View::Cutout;
        bool isFinal = false;
        bool showsOnionSkin = false;
        bool showsGuides = true;
        bool showsMarks = false;  ///< even without the guides
        bool isPainting = false;  ///< cells are then shown before a closed seam has morphed them
    };
    struct Picture {
        Still still;
        QTransform toArt;  ///< from the still's own pixels
    };

    explicit Sight(Editor& editor);

    [[nodiscard]] Editor& editor() const { return m_editor; }
    [[nodiscard]] const Choices& choices() const { return m_choices; }
    void choose(const Choices& choices);

    /// The character has a place on the sheet. Until then only source frames show, and only source px map.
    [[nodiscard]] bool isPlaced() const;
    [[nodiscard]] bool isPixelArt() const { return m_editor.recipe().style.options.isPixelArt; }
    [[nodiscard]] View view() const;
    [[nodiscard]] Layer::Space space() const;
    [[nodiscard]] int frame() const { return m_editor.playhead().frame(); }
    /// -1 if the frame is not picked.
    [[nodiscard]] int pick() const;

    /// The editor's, or the draft.
    [[nodiscard]] const Recipe& recipe() const { return m_draft ? *m_draft : m_editor.recipe(); }
    /// Shows what a drag would make of the recipe. It is no edit.
    void setDraft(std::optional<Recipe> draft);
    /// Makes the draft, if there is one, an undo step.
    void commit(const QString& label);
    /// Leaves the draft up until the editor has worked out the same edit.
    void holdDraft() { m_isHeld = true; }

    [[nodiscard]] QTransform toArt(Layer::Space from) const;
    [[nodiscard]] QTransform cellToArt() const;
    /// In the px of space().
    [[nodiscard]] QRect paintable() const;
    /// The character all through the animation, in art px.
    [[nodiscard]] QRectF subject() const;

    /// The best picture of the frame that is at hand, in the view that is chosen.
    [[nodiscard]] Picture picture();
    /// Its touched-up cut-out in the px of space().
    [[nodiscard]] Still cutout();
    /// Another pick, placed about this frame's pivot.
    [[nodiscard]] Picture neighbour(int pick);
    /// As in Unpainted, once they are known.
    [[nodiscard]] std::optional<QList<QPolygonF>> pinPlaces();

signals:
    void choicesChanged();
    /// The picture may be another.
    void changed();

private:
    struct Evaluation {
        Recipe recipe;
        Animation animation;
    };

    [[nodiscard]] QPoint nudgeOf(int pick) const;
    [[nodiscard]] std::optional<Patch> cellOf(int pick) const;
    [[nodiscard]] Still sourceSized(int frame);
    [[nodiscard]] Still finalPixels(int frame);

    Editor& m_editor;
    Choices m_choices;
    std::optional<Recipe> m_draft;
    bool m_isHeld = false;
    Evaluation m_settled;
    Proofs m_proofs;
};

}  // namespace cw
