#pragma once

#include "core/ops/rig/solved_rig.h"
#include "widgets/common/session.h"

namespace cw {

class Animator;

/// The 3D character in hand. It changes the recipe at once and lets the result follow. Edits that need analysis run in
/// order on another thread, each on the recipe as it then is.
class RigEditor : public QObject {
    Q_OBJECT
public:
    using Derivation = std::function<RigRecipe(const Rigger&, const RigRecipe&, const Job&)>;

    explicit RigEditor(Session& owner);
    ~RigEditor() override;

    Session& session;

    /// An id that the project has; empty only if it has no 3D character. It follows undo and redo.
    [[nodiscard]] QString current() const { return m_entry.id; }
    void setCurrent(const QString& id);
    [[nodiscard]] const RigEntry& entry() const { return m_entry; }
    [[nodiscard]] const RigRecipe& recipe() const { return m_entry.recipe; }
    /// Saves reading the asset again, if the character that is next made current comes from it.
    void offer(const QString& source, std::shared_ptr<const Rigger> rigger);

    /// While it is not, nothing is read or solved.
    void setActive(bool isActive);
    void setBrushWanted(bool isWanted);

    /// Null until the mesh has been read.
    [[nodiscard]] const std::shared_ptr<const Rigger>& rigger() const { return m_rigger; }
    /// Of that rigger, and null while it is.
    [[nodiscard]] std::shared_ptr<const Animator> animator();
    /// Of this character, and null until there is one. It may be an edit behind the recipe.
    [[nodiscard]] const SolvedRig* result() const { return m_result.get(); }
    /// The result has the recipe's mesh, so places on it mean the same in the recipe.
    [[nodiscard]] bool isInStep() const;
    [[nodiscard]] bool isEditable() const;
    /// Markers and chains make the skeleton, and can be moved now.
    [[nodiscard]] bool isAnatomyEditable() const;
    /// Why there is no result: a failure, or the artist's cancel.
    [[nodiscard]] const std::optional<Error>& trouble() const { return m_trouble; }
    void tryAgain();
    [[nodiscard]] bool isDeriving() const { return !m_pending.isEmpty(); }
    [[nodiscard]] bool isSettled() const { return !m_worker.isBusy() && !isDeriving(); }
    [[nodiscard]] JobRunner& worker() { return m_worker; }

    void edit(const QString& label, const RigRecipe& next, int gesture = -1);
    void editAnatomy(const QString& label, const Anatomy& next, int gesture = -1);
    /// The edit and its result arrive together, so a cancel leaves all as it was.
    void derive(const QString& label, const Derivation& work, int gesture = -1);
    /// `skin` is the result's with the stroke laid on it.
    void addStroke(const QString& label, const WeightStroke& stroke, const Skin& skin);

signals:
    void currentChanged();
    void resultChanged();
    /// From outside, as by undo: a drag that is under way has lost its ground.
    void overtaken();
    /// Anything at all; it follows the others.
    void changed();

private:
    enum class Work : std::uint8_t { None, Reading, Deriving, Solving };
    struct PendingEdit {
        QString id, label;
        std::shared_ptr<const Rigger> rigger;
        Derivation work;
        int gesture;
    };

    void followProject();
    void take(const QString& id);
    void store(const QString& id, const QString& label, const RigRecipe& recipe, int gesture);
    void setResult(std::shared_ptr<const SolvedRig> result);
    void stop(Work work);
    void carryOn();
    void read();
    void deriveNext();
    void solve();
    void finish();

    Project m_before;  // as followProject() last saw it
    RigEntry m_entry;
    QString m_source;  // of the rigger
    std::shared_ptr<const Rigger> m_rigger;
    std::pair<const Rigger*, std::shared_ptr<const Animator>> m_animator;
    std::pair<QString, std::shared_ptr<const Rigger>> m_offered;
    std::shared_ptr<const SolvedRig> m_result;
    std::optional<Error> m_trouble, m_failure;
    QList<PendingEdit> m_pending;  // the first may be under way
    Work m_work = Work::None;      // until its result has come
    bool m_isActive = false, m_wantsBrush = false, m_isStoring = false, m_isDragged = false, m_holdsSession = false;
    JobRunner m_worker;
};

}  // namespace cw
