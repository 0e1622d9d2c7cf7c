#pragma once

#include "core/base/job.h"
#include "core/sprite/animation.h"
#include "core/sprite/consistency/strays.h"

#include <array>
#include <cstdint>

/// The ship checklist: what is measured on a move set before it goes into a game.
namespace cw {

enum class CheckItem : std::uint8_t {
    Loop,
    Anchor,
    Drift,
    Identity,
    Silhouette,
    Facing,
    Edges,
    CutOff,
    Records,
    Names,
    Style
};

inline constexpr std::array allCheckItems{CheckItem::Loop,     CheckItem::Anchor,     CheckItem::Drift,
                                          CheckItem::Identity, CheckItem::Silhouette, CheckItem::Facing,
                                          CheckItem::Edges,    CheckItem::CutOff,     CheckItem::Records,
                                          CheckItem::Names,    CheckItem::Style};

enum class Verdict : std::uint8_t { Pass, Fail, DoesNotApply };

/// "loop", "anchor", "pass" and so on: for programs, and so never translated.
[[nodiscard]] QString keyOf(CheckItem item);
[[nodiscard]] QString keyOf(Verdict verdict);
/// Translated, as "The loop closes".
[[nodiscard]] QString labelOf(CheckItem item);
[[nodiscard]] QString labelOf(Verdict verdict);

/// What would clear a finding. withFix() in core/ops/check.h carries it out.
struct Fix {
    enum class Kind : std::uint8_t {
        DropRepeat,     ///< the finding's cells, which are the last, go with their time
        CloseSeam,      ///< the last cells are morphed towards the first
        PingPong,       ///< the way back is added
        Nudge,          ///< by `shifts`
        DropCells,      ///< the finding's cells go, and their neighbours take their time
        Mirror,         ///< the pictures are flipped, and the stated facing stays
        Refit,          ///< size and footing are matched to the other animations again
        PutInStep,      ///< with the action's first direction
        TightenEdge,    ///< the matte's outline moves in
        WidenCell,      ///< the fixed cell grows
        Rename,         ///< to `name`
        PlainPattern,   ///< the set's pattern gives way to one that tells its animations apart
        SnapPaint,      ///< the artist's paint becomes solid, and takes the palette's nearest colours
        WidenPalette,   ///< the character's own palette gains the colours that were painted
        ExtendPalette,  ///< the bible's palette gains those that the source has and it lacks
        LockColours,    ///< the bible's colour lock is turned up
        AddOutline,     ///< the bible asks for a dark outline
        TurnLight       ///< the bible's light goes to the other side
    };
    Kind kind = Kind::Nudge;
    QList<QPoint> shifts{};  ///< px, one for each cell of the animation
    QString name{};

    /// Translated, as a command: "Close the seam". Also fit for the undo history.
    [[nodiscard]] QString label() const;
    bool operator==(const Fix&) const = default;
};

struct Finding {
    int animation = -1;  ///< its place in the set; -1 if it concerns the whole sheet
    QList<int> cells{};  ///< of that animation, from 0, rising; empty if it concerns them all
    QString text{};      ///< translated sentences, which name neither the animation nor the cells
    std::optional<Fix> fix{};

    bool operator==(const Finding&) const = default;
};

struct CheckResult {
    CheckItem item = CheckItem::Loop;
    Verdict verdict = Verdict::DoesNotApply;  ///< Fail if and only if there are findings
    std::optional<double> value{};            ///< the worst that was measured; docs/checklist.md gives the units
    QString figure{};                         ///< the same in a few translated words, or why it does not apply
    QList<Finding> findings{};

    bool operator==(const CheckResult&) const = default;
};

struct Checklist {
    QList<CheckResult> results{};  ///< in the order of allCheckItems

    [[nodiscard]] const CheckResult& operator[](CheckItem item) const { return results[qsizetype(item)]; }
    [[nodiscard]] int failures() const {
        return int(std::ranges::count(results, Verdict::Fail, &CheckResult::verdict));
    }
    bool operator==(const Checklist&) const = default;
};

/// What is known of a set beside its cells.
struct CheckContext {
    QString pattern{};              ///< that the names must follow; if empty, any one consistent scheme will do
    QString character{};            ///< what {character} stands for; if empty, any one name
    bool knowsCuts = false;         ///< Cell::isCutOff and Cell::overflows are known; otherwise the pixels must tell
    QList<Finding> recordFaults{};  ///< what the sheet's file leaves out or gets wrong
    bool isOneCharacter = true;     ///< otherwise the start of each name says whose animation it is
    StyleRules style{};
    QList<Specimen> models{};  ///< the character's still and the bible's references
    QStringList mirrored{};    ///< the ids of the animations whose recipes flip them
};

/// What might clear it, for a project to confirm.
[[nodiscard]] std::optional<Fix> fixFor(const Stray& stray, const Specimen& specimen);

/// The animations may differ in cell size and pivot, and may share a name, as those from elsewhere do.
[[nodiscard]] Checklist runChecklist(const MoveSet& set, const CheckContext& context, const Job& job);

/// As "frames 3 to 5", counted from 1; empty if there are none.
[[nodiscard]] QString framesInWords(const QList<int>& cells);
/// Where a finding is, as "walk_e, frames 3 to 5", counted from 1; empty if it concerns the whole sheet.
[[nodiscard]] QString placeOf(const Finding& finding, const MoveSet& set);

}  // namespace cw
