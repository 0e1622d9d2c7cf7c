#pragma once

#include "core/base/error.h"
#include "core/ops/renderer.h"
#include "core/sprite/check/checklist.h"
#include "core/sprite/resample.h"

#include <chrono>

/// The consistency board: a project's art at the size that it has in the game, and how each piece strays.
namespace cw {

/// All that a board is made from, so that a job needs nothing else.
struct BoardPlan {
    struct Still {
        QString character{};  ///< its id
        QString path{};
        std::optional<Direction> facing{};
        bool isView = false;  ///< otherwise it is the approved picture itself
        bool isEffect = false;

        bool operator==(const Still&) const = default;
    };
    /// A storyboard's take or panel.
    struct Shot {
        QString id{};
        int number = 0;
        QString path{};

        bool operator==(const Shot&) const = default;
    };

    SetPlan bible{};  ///< of no character
    QList<SetPlan> sets{};
    QList<Still> stills{};
    QList<Shot> shots{};

    bool operator==(const BoardPlan&) const = default;
};

[[nodiscard]] BoardPlan boardPlanOf(const Project& project, const ProjectPaths& paths);

/// One way in which an exhibit strays.
struct Remark {
    Stray::Aspect aspect = Stray::Aspect::Palette;
    QString text{};    ///< translated sentences
    QString frames{};  ///< translated, as "frames 3 to 5"; empty if it concerns them all
    Patch frame{};     ///< that shows it best, placed as Exhibit::picture is
    QImage pixels{};   ///< Format_Alpha8, of that frame's size: those that stray. Null if all do
    std::optional<Fix> fix{};
    bool isOfSource = false;  ///< the frame is as it was before its style
};

struct Exhibit {
    QString key{};  ///< stays the same through every edit
    Specimen::Role role = Specimen::Role::Animation;
    QString name{};
    QString group{};      ///< its character's name, or the word for the references
    QString character{};  ///< its id; empty for a reference
    QString animation{};  ///< its id; empty for a picture
    int height = 0;       ///< px that it is expected to have
    Patch picture{};      ///< about the ground between its feet; null until it has been drawn
    QString style{};      ///< what can be told of it, in a few translated words
    QList<Remark> remarks{};
    std::optional<Error> problem{};  ///< why it cannot be drawn

    /// A storyboard's: a whole picture, which is judged by its colours alone.
    [[nodiscard]] bool isShot() const { return role == Specimen::Role::Still && character.isEmpty(); }
};

struct StyleBoard {
    QList<Exhibit> exhibits{};  ///< the references, then each character's stills and animations, then shots
    QSize screen{};             ///< px: the game's native resolution
    QImage scene{};             ///< the environment reference, of that size; null if there is none
    int waiting = 0;            ///< exhibits that are not up to date. While there are any, none has remarks
    QList<std::pair<SetPlan, SetPlan>> sets{};  ///< as the project has each, and as it was drawn

    [[nodiscard]] int strayCount() const {
        return int(std::ranges::count_if(exhibits, [](const Exhibit& each) { return !each.remarks.isEmpty(); }));
    }
    /// Null if there is none.
    [[nodiscard]] const Exhibit* exhibit(const QString& key) const {
        const auto found = std::ranges::find(exhibits, key, &Exhibit::key);
        return found == exhibits.end() ? nullptr : &*found;
    }
};

/// Makes boards, and draws and measures again only what has changed since the last. One thread at a time.
class BoardMaker {
public:
    BoardMaker();
    ~BoardMaker();
    Q_DISABLE_COPY_MOVE(BoardMaker)

    /// With `patience`, it starts on no further exhibit once that has passed, and is called again while any is waiting.
    [[nodiscard]] StyleBoard make(const BoardPlan& plan, Renderer& renderer, const Job& job,
                                  std::optional<std::chrono::milliseconds> patience = {});
    /// What could not be drawn is tried again.
    void forgetProblems();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// Carries out the fix of one of an exhibit's remarks. Gives the two plans that withPlanChanges() takes. Throws Error.
[[nodiscard]] std::pair<SetPlan, SetPlan> boardFix(const StyleBoard& board, const Exhibit& exhibit, const Fix& fix,
                                                   Renderer& renderer, const Job& job);

}  // namespace cw
