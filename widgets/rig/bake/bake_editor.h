#pragma once

#include "core/ops/bake/rig_baker.h"
#include "widgets/rig/rig_editor.h"

namespace cw {

struct BakeArrival;

/// The bake settings of the 3D character in hand. An edit changes the project at once, and the preview of one clip
/// follows on another thread.
class BakeEditor : public QObject {
    Q_OBJECT
public:
    explicit BakeEditor(RigEditor& owner);
    ~BakeEditor() override;

    RigEditor& rig;

    /// While it is not, nothing is drawn.
    void setActive(bool isActive);
    [[nodiscard]] JobRunner& worker() { return m_worker; }
    [[nodiscard]] bool isSettled() const { return !m_worker.isBusy(); }

    [[nodiscard]] const RigBake& settings() const { return rig.entry().bake; }
    void change(const QString& label, const RigBake& next, int gesture = -1);

    /// The id of the one on show, or restPoseId.
    [[nodiscard]] QString clip() const;
    [[nodiscard]] QString nameOf(const QString& clipId) const;
    void showClip(const QString& id);
    /// It may be an edit behind, and is empty until there is one.
    [[nodiscard]] const BakePreview& preview() const { return m_preview; }
    /// Why there is none: a failure, or the artist's cancel.
    [[nodiscard]] const std::optional<Error>& trouble() const { return m_trouble; }
    void tryAgain();

    /// How many animations bake() would make.
    [[nodiscard]] int animationCount() const;
    /// What has changed since the last bake, as a sentence; empty if nothing has, or while it is not active.
    [[nodiscard]] QString staleness() const;
    [[nodiscard]] bool isBaking() const;
    /// As a job, which ends in one undoable edit.
    void bake();
    /// Turns to the last bake's animations.
    void showSprites();
    /// Gives the clip on show to a character, as a job. An empty id asks for a new one.
    void drive(const QString& characterId, Direction facing);

signals:
    void previewChanged();
    /// Anything at all; it follows the other.
    void changed();
    /// The Export workspace should come into view.
    void spritesWanted();
    /// Generate should, with this character's clips.
    void generateWanted(const QString& characterId);

private:
    /// All that decides the preview.
    struct Premises {
        RigEntry entry;
        QString clip;
        Style style;

        bool operator==(const Premises&) const = default;
    };

    void follow();
    void draw(const Premises& premises);
    void setPreview(BakePreview preview);
    void takeBake(const StoredBake& stored, const Palette& stale);
    [[nodiscard]] QString newsOf(const BakeArrival& arrival, const StoredBake& stored) const;

    std::shared_ptr<const Animator> m_animator;  // of the baker
    std::shared_ptr<const RigBaker> m_baker;
    QString m_rig, m_clip;
    std::optional<Premises> m_asked;
    BakePreview m_preview;
    std::optional<Error> m_trouble;
    int m_bakeJob = 0;
    bool m_isActive = false, m_isDrawing = false;
    JobRunner m_worker;
};

}  // namespace cw
