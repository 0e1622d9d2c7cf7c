#pragma once

#include "core/ops/dressing.h"
#include "widgets/common/job_runner.h"

namespace cw {

class Session;

/// Finds what the bible needs to know of each character, off the window's thread, and adds it to the edit that called
/// for it. Until then that edit is pending, so nothing is saved or exported half dressed.
class Dresser : public QObject {
    Q_OBJECT
public:
    explicit Dresser(Session& session);

    /// Makes the palette that the character is in anew, as an undo step, or with no `label` as part of the last one.
    /// It is dropped if the palette or the options change first, as by undo.
    void remakePalette(const QString& characterId, const QString& label);
    /// As one undo step, with the bible's palette made anew if the options ask for another.
    void changeStyle(const StyleOptions& next, const QString& label, int gesture);

    /// New frames of an animation are on their way, which keeps the edit pending too.
    void awaitFrames(bool isAwaiting);
    [[nodiscard]] bool isBusy() const { return m_task.has_value() || m_awaitsFrames; }
    /// The character's frames are about to change, so to draw them now would be in vain.
    [[nodiscard]] bool isAtWorkOn(const QString& characterId) const;
    /// Its dressing failed or was cancelled, and waits for retry() or for an edit that bears on it.
    [[nodiscard]] bool hasGivenUpOn(const QString& characterId) const { return m_givenUp.contains(characterId); }
    void retry();
    /// For showing its progress.
    [[nodiscard]] JobRunner& runner() { return m_runner; }

signals:
    void stateChanged();

private:
    /// All of a character that would make the work on it wrong if it changed. A new pick or stroke does not.
    struct Premises {
        QString character;
        StyleOptions options;
        int height = 0;
        Palette shared;
        Livery livery;
        QString still;
        QList<std::tuple<QString, int, bool>> animations;  // id, height, and whether it has picks

        bool operator==(const Premises&) const = default;
    };
    struct Chore {
        Premises premises;
        std::optional<QString> label{};  ///< set for a palette that was asked for
        std::function<Project(const Project&)> result{};

        [[nodiscard]] bool isRemake() const { return label.has_value(); }
    };

    [[nodiscard]] SetPlan planFor(const QString& characterId) const;
    [[nodiscard]] static Premises premisesOf(const SetPlan& plan);
    void follow();
    void handOver();
    void beginNext();
    void beginRemake(const Chore& wish);

    Session& m_session;
    std::optional<Chore> m_task, m_wish;
    QMap<QString, Premises> m_givenUp;  // by character
    bool m_isFollowing = false, m_awaitsFrames = false;
    // An import is fitted to the character as it was at its start, and a palette should have all the clips' colours.
    bool m_waitsForImports = false;
    JobRunner m_runner;
};

}  // namespace cw
