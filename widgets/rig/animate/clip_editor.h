#pragma once

#include "core/ops/animate/animator.h"
#include "widgets/common/player.h"
#include "widgets/rig/rig_editor.h"

namespace cw {

/// The groups of a clip's settings.
enum class ClipPage : std::uint8_t { Motion, Pose, Bones };

/// A clip as it was last worked out. It may be an edit behind.
struct ShownClip : FittedClip {
    RigEntry entry{};  ///< that it was made for
    RigClip made{};
    Skeleton skeleton{};
    Bounds reach{};  ///< of all its poses
    QList<MotionSource> offers{};
};

/// The clips of the 3D character in hand, and the moment of one that is on show. An edit changes the project at once,
/// and the clips follow on another thread, the one in hand first.
class ClipEditor : public QObject {
    Q_OBJECT
public:
    explicit ClipEditor(RigEditor& owner);

    RigEditor& rig;

    /// While it is not, nothing is worked out or played.
    void setActive(bool isActive);
    [[nodiscard]] bool isActive() const { return m_isActive; }
    [[nodiscard]] bool isEditable() const { return rig.isEditable(); }
    [[nodiscard]] bool isSettled() const { return !m_worker.isBusy(); }
    [[nodiscard]] JobRunner& worker() { return m_worker; }

    [[nodiscard]] const QList<RigClip>& clips() const { return m_clips; }
    /// The one in hand, which follows undo and redo. Its id is empty if the character has none.
    [[nodiscard]] RigClip clip() const;
    void setCurrent(const QString& id);
    /// Null until there is one.
    [[nodiscard]] const ShownClip* shown(const QString& id) const { return m_shown.value(id).get(); }
    [[nodiscard]] const ShownClip* shown() const { return shown(m_current); }
    /// See Animator::offers(). Empty until the character has been measured.
    [[nodiscard]] const QList<MotionSource>& offers() const { return m_offers; }
    [[nodiscard]] ClipPage page() const { return m_page; }
    void setPage(ClipPage page);

    /// 0 if the clip in hand cannot be played.
    [[nodiscard]] int frameCount() const;
    [[nodiscard]] int frame() const { return std::max(0, std::min(m_player.cell(), frameCount() - 1)); }
    [[nodiscard]] bool isPlaying() const { return m_player.isPlaying(); }
    void setPlaying(bool isPlaying);
    /// Pauses there. Numbers past either end wrap round.
    void showFrame(int frame);
    /// In s of the source, as all times here are.
    [[nodiscard]] double time() const { return m_glimpse.value_or(timeOf(frame())); }
    [[nodiscard]] double timeOf(int frame) const;
    /// None if the clip does not show that time.
    [[nodiscard]] std::optional<int> frameAt(double time) const;
    /// Pauses there, even on a moment that the clip leaves out.
    void showTime(double time);
    /// That moment is none of the clip's.
    [[nodiscard]] bool isGlimpsing() const { return m_glimpse.has_value(); }
    /// With its offsets. Empty if there is none.
    [[nodiscard]] SkeletonPose pose() const;

    /// The name of the one whose offsets are in hand; empty for none.
    [[nodiscard]] QString bone() const { return m_bone; }
    void setBone(const QString& bone);
    /// Of that bone, at the frame on show.
    [[nodiscard]] QVector3D offset() const;
    [[nodiscard]] bool isOnKey() const;
    /// Keys nearer than this, in s, fall on one frame.
    [[nodiscard]] double keyReach() const;
    [[nodiscard]] bool canKey() const;

    /// Turns to the first of them.
    void add(const QString& rigId, const QList<RigClip>& clips);
    void change(const QString& label, const RigClip& next, int gesture = -1);
    /// Offsets go along with a mirror.
    void setRecipe(const QString& label, const MotionRecipe& recipe, int gesture = -1);
    void setOffsets(const QString& label, const PoseOffsets& offsets, int gesture = -1);
    /// Keys the bone in hand at the frame on show.
    void setOffset(QVector3D degrees, int gesture = -1);
    void trim(double from, double to);

signals:
    /// Anything but the passing of time.
    void changed();
    /// The frame or the pose; it also follows changed().
    void moved();

private:
    void followRig();
    [[nodiscard]] bool isFresh(const RigClip& clip) const;
    /// All of the source of the clip in hand, played once.
    [[nodiscard]] RigClip wholeTake() const;
    [[nodiscard]] std::optional<RigClip> nextToFit() const;
    void carryOn();
    void fit(const RigClip& clip);
    void finish();
    void cue();

    QString m_rig, m_source, m_current, m_bone;
    QList<RigClip> m_clips;
    QMap<QString, std::shared_ptr<const ShownClip>> m_shown;
    QList<MotionSource> m_offers;
    std::optional<ShownClip> m_underWay;  // what is known of the job's clip before it ends
    std::optional<double> m_glimpse;
    ClipPage m_page = ClipPage::Motion;
    bool m_isActive = false, m_wantsPlay = true;
    Player m_player;
    JobRunner m_worker;
};

}  // namespace cw
