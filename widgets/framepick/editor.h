#pragma once

#include "core/project/project.h"
#include "core/recipe/evaluate.h"
#include "widgets/framepick/playhead.h"
#include "widgets/framepick/reel.h"

#include <deque>

namespace cw {

class Footage;
class Session;

/// The style follows from the bible, so it is no part of what the artist has made of one animation.
[[nodiscard]] bool areSameButForStyle(Recipe one, const Recipe& other);

/// The session's current animation, with its clip and the result of its recipe. The recipe changes at once, and the
/// result follows from a job.
class Editor : public QObject {
    Q_OBJECT
public:
    using Derivation = std::function<Recipe(const Cutouts&, Recipe, const Job&)>;

    explicit Editor(Session& session);

    [[nodiscard]] Session& session() const { return m_session; }
    /// Whether there is a current animation. If not, what follows is empty.
    [[nodiscard]] bool isOpen() const { return !m_entry.id.isEmpty(); }
    [[nodiscard]] const AnimationEntry& entry() const { return m_entry; }
    /// Has no picks and no track while a busy scene waits for strokes.
    [[nodiscard]] const Recipe& recipe() const { return m_entry.recipe; }
    [[nodiscard]] const Matte& matte() const { return m_matte; }

    /// Null until it is open.
    [[nodiscard]] const Clip* clip() const { return m_clip.get(); }
    /// 0 until the clip is open.
    [[nodiscard]] int frameCount() const;
    [[nodiscard]] QSize frameSize() const;
    /// Null while the clip is being read, and while needsStrokes().
    [[nodiscard]] std::shared_ptr<const Cutouts> cutouts() const { return m_cutouts; }
    /// Null unless there are cut-outs, and picks that lie within the clip.
    [[nodiscard]] const Footage* footage() const;
    /// A busy scene that cannot be cut yet: only its source frames can be shown.
    [[nodiscard]] bool needsStrokes() const { return m_needsStrokes; }
    /// The clip is open and the project is not read-only.
    [[nodiscard]] bool isEditable() const;
    /// Reading the clip failed or was cancelled.
    [[nodiscard]] bool isUnread() const { return isOpen() && !m_cutouts && !m_needsStrokes && !m_reader.isBusy(); }
    void readAgain();

    /// The latest result, which lags behind recipe() by a job, and may have no cells.
    [[nodiscard]] const Animation& animation() const { return m_animation; }
    /// Of the variant in which final pixels are shown. They are no part of any result.
    [[nodiscard]] const QMap<QRgb, QRgb>& swaps() const { return m_swaps; }
    void showSwaps(const QMap<QRgb, QRgb>& swaps);
    /// An edit is still being worked out.
    [[nodiscard]] bool isDeriving() const { return m_deriver.isBusy() || !m_pending.empty(); }
    /// No job is left that would change recipe() or animation().
    [[nodiscard]] bool isSettled() const;

    [[nodiscard]] int newGesture();
    void edit(const QString& label, const Recipe& next, int gesture = -1);
    /// For an edit that reaches the character's other animations too.
    void editProject(const QString& label, const Project& next, int gesture = -1);
    void editMatte(const QString& label, const Matte& next, int gesture = -1);
    /// An edit that takes work. It runs off the window's thread, after those before it, on the recipe as it then is.
    void derive(const QString& label, Derivation work, int gesture = -1);

    [[nodiscard]] Playhead& playhead() { return m_playhead; }
    [[nodiscard]] Reel& reel() { return m_reel; }
    /// For showing their progress.
    [[nodiscard]] QList<JobRunner*> slowRunners() { return {&m_reader, &m_deriver}; }

signals:
    /// Another animation is current, or its clip has been opened.
    void opened();
    /// Anything but animation() may be new.
    void changed();
    void animationChanged();
    void swapsChanged();
    void settled();

private:
    struct PendingEdit {
        QString label;  ///< empty for one that is part of the last edit
        Derivation work;
        int gesture = -1;
        QString animation;                       ///< it goes on if another has become current meanwhile
        std::shared_ptr<const Cutouts> cutouts;  ///< for that case
    };

    void store(const QString& animation, const QString& label, const Recipe& next, int gesture);
    void dropPendingEdits();
    void follow();
    void useMatte();
    void read();
    void study();
    void useCutouts(std::shared_ptr<const Cutouts> cutouts);
    void proposeIfUnedited();
    void deriveNext();
    void evaluateIfStale();
    void carryOn();

    Session& m_session;
    AnimationEntry m_entry;
    Matte m_matte;
    QString m_path;
    std::shared_ptr<const Clip> m_clip;
    std::shared_ptr<const Cutouts> m_cutouts;
    bool m_needsStrokes = false;
    bool m_isEditing = false;  // the change that follow() sees is this editor's own
    Recipe m_proposed;         // for a busy scene, from the strokes so far
    std::deque<PendingEdit> m_pending;
    std::shared_ptr<Evaluator> m_evaluator = std::make_shared<Evaluator>();
    std::weak_ptr<const Cutouts> m_evaluatedCutouts;
    Recipe m_evaluatedRecipe;
    Animation m_animation;
    QMap<QRgb, QRgb> m_swaps;
    Playhead m_playhead;
    Reel m_reel;
    JobRunner m_reader, m_deriver, m_drawer;
};

}  // namespace cw
