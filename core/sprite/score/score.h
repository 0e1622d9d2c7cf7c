#pragma once

#include <QList>
#include <QString>

#include <cstdint>
#include <optional>

namespace cw {

enum class Remedy : std::uint8_t { Shorten, LowerMotion, SplitAction, FixStill };

/// How fit a clip is to become a sprite. Each mark is from 0 to 100.
struct Score {
    static constexpr int passMark = 60;  ///< what every mark of an acceptable clip reaches
    static constexpr int goodMark = 75;  ///< a lower one comes with a reason

    /// Why a mark is low.
    struct Reason {
        QString text{};  ///< one translated sentence
        Remedy remedy = Remedy::Shorten;

        bool operator==(const Reason&) const = default;
    };

    std::optional<int> loop{};  ///< none if it is not meant to loop
    int identity = 0;
    int silhouette = 0;
    int overall = 0;
    bool isAcceptable = false;
    QList<Reason> reasons{};  ///< worst first; at least one if it is not acceptable

    /// Higher is better, from 0: any that is acceptable goes before any that is not.
    [[nodiscard]] int rank() const { return overall + (isAcceptable ? 100 : 0); }
    bool operator==(const Score&) const = default;
};

/// Translated, as a command: "Shorten the clip".
[[nodiscard]] QString labelOf(Remedy remedy);
/// "shorten", "lower-motion", "split-action" or "fix-still": for programs, and so never translated.
[[nodiscard]] QString wordOf(Remedy remedy);

}  // namespace cw
