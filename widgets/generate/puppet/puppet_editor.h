#pragma once

#include "core/ops/puppet/project/puppet_sight.h"
#include "widgets/common/player.h"
#include "widgets/generate/atelier.h"

namespace cw {

class PuppetFollower;

/// The groups of a puppet's settings. Each has its own tool.
enum class PuppetTab : std::uint8_t { Joints, Parts, Motion, Pose };

/// The puppet as it was last worked out. It may be an edit behind. Its pictures are premultiplied, for the screen.
struct ShownPuppet {
    struct Frame {
        QImage picture{};
        QRectF area{};  ///< in the picture's px
    };

    QString source{}, clip{};  ///< ids
    ReadyPuppet ready{};
    PuppetRecipe recipe{};
    QImage cutout{}, tinted{};  ///< of `ready.box`; the second, like `parts`, only for the Parts tab
    PartMap parts{};
    PuppetAct act{};  ///< it has no beats if there is a failure, or no motion
    MoveKnobs knobs{};
    QList<Frame> frames{};  ///< one for each beat
    std::optional<Error> failure{};

    /// Where a picture that lies about the pivot belongs, if the figure is `height` px tall in it.
    [[nodiscard]] QRectF areaOf(const QRect& box, double height) const;
    /// The picture's px in a cell of pixel art; else 0.
    [[nodiscard]] double grain() const;
};

/// The puppet of the character in hand, and the moment of one of its motions that is on show. An edit changes the
/// project at once, and the preview follows on another thread.
class PuppetEditor : public QObject {
    Q_OBJECT
public:
    PuppetEditor(Atelier& owner, PuppetFollower& redrawer);

    Atelier& atelier;
    Session& session;
    PuppetFollower& follower;
    Player player;  ///< its cells have no pictures

    /// While it is not, nothing is worked out or played.
    void setActive(bool isActive);
    [[nodiscard]] bool isActive() const { return m_isActive; }
    [[nodiscard]] bool isSettled() const { return !m_worker.isBusy() && !m_ghostWorker.isBusy(); }
    [[nodiscard]] JobRunner& worker() { return m_worker; }
    [[nodiscard]] JobRunner& ghostWorker() { return m_ghostWorker; }

    /// Its id is empty if the character has none.
    [[nodiscard]] const PuppetEntry& entry() const { return m_entry; }
    /// The one in hand, which follows undo and redo. Its id is empty if there is none.
    [[nodiscard]] PuppetClip clip() const;
    void setClip(const QString& id);
    /// Null until there is one of this puppet.
    [[nodiscard]] const ShownPuppet* shown() const { return m_shown.get(); }
    /// Why there is no preview of the motion in hand.
    [[nodiscard]] std::optional<Error> trouble() const;
    void tryAgain();
    /// The frame on show; null if there is none.
    [[nodiscard]] const PuppetBeat* beat() const;
    /// At ghostHeight. It has no cells if there is none.
    [[nodiscard]] const Animation& ghost() const { return m_ghost; }
    static constexpr int ghostHeight = 384;  // px

    [[nodiscard]] PuppetTab tab() const { return m_tab; }
    void setTab(PuppetTab tab);
    void setPlaying(bool isPlaying);
    /// The screen px that the figure covers in the preview.
    void setPreviewHeight(double height);

    [[nodiscard]] PuppetPart brushPart() const { return m_part; }
    /// The brush's width, in per cent of the figure's height.
    [[nodiscard]] int brushSize() const { return m_brushSize; }
    static constexpr int largestBrush = 30;
    void setBrush(PuppetPart part, int size);

    void setRecipe(const QString& label, const PuppetRecipe& recipe, int gesture = -1);
    void change(const QString& label, const PuppetClip& next, int gesture = -1);
    void setKeys(const QString& label, const JointKeys& keys, int gesture = -1);
    /// Turns to the first of them, if the puppet is in hand.
    void add(const QString& puppetId, const QList<PuppetClip>& clips);

signals:
    /// Anything but the passing of time.
    void changed();
    /// shown() is new; changed() follows.
    void previewChanged();

private:
    /// All that decides the preview.
    struct Premises {
        QString source, clip;
        PuppetRecipe recipe;
        PuppetMove move;
        int height = 0;
        bool wantsParts = false, seeksGrid = true;

        bool operator==(const Premises&) const = default;
    };

    /// Unless it is empty, `only` has the frames to draw, and the others stay as `last` has them.
    [[nodiscard]] static std::shared_ptr<const ShownPuppet> workOut(const Premises& premises, const QList<int>& only,
                                                                    const std::shared_ptr<const ShownPuppet>& last,
                                                                    PuppetRack& rack, const Store& store,
                                                                    const Job& job);
    [[nodiscard]] QList<int> framesDueSoon() const;
    void follow();
    void carryOn();
    void followGhost();
    void present(std::shared_ptr<const ShownPuppet> shown);

    PuppetEntry m_entry;
    QString m_clip, m_ghostSource;
    QString m_marked;  // the motion that was last made the current animation
    std::optional<Premises> m_asked;
    std::shared_ptr<const ShownPuppet> m_shown;
    std::optional<Error> m_trouble;
    Animation m_ghost;
    PuppetTab m_tab = PuppetTab::Joints;
    PuppetPart m_part = PuppetPart::Body;
    int m_brushSize = 6, m_previewHeight = 0;
    bool m_isActive = false, m_isWhole = false, m_wantsPlay = true, m_isAwaited = false;
    JobRunner m_worker, m_ghostWorker;
};

}  // namespace cw
