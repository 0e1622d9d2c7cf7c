#pragma once

#include "core/base/fields.h"

namespace cw {

/// What a clip is asked to show, and which clips make a whole move set. To change the action or the direction, call
/// briefFor() of core/generate/prompts/motion_memory.h, which keeps each one's own choices apart.
struct Brief {
    QString action = "walk";  ///< a preset's word, or the artist's own
    QString facing = "e";     ///< as wordOf() gives it
    QString road = "still";   ///< or "text", "end" or "drive"
    int count = 4;

    // Each action has its own.
    QString playback = "auto";  ///< as its preset has it, or "loop" or "once"
    QString tempo = "natural";
    QString amount = "moderate";
    QString camera = "locked";
    QString details{};
    double seconds = 2;  ///< as in Wish

    // Of the whole move set.
    QString actions = "auto";     ///< those that the framing calls for, or a list with commas
    QString directions = "auto";  ///< those that have an approved still, or a list with commas
    bool skipsMirrors = true;
    int enough = 3;
    int attempts = 5;
    double limit = 0;  ///< US dollars; 0 for all that is left of the project's budget

    QString memory{};  ///< the other actions' choices and every edited prompt, as JSON

    /// For one click's clips.
    static const Fields<Brief>& clipFields();
    /// Those of clipFields() that each action has of its own.
    static const Fields<Brief>& actionFields();
    /// For a whole move set.
    static const Fields<Brief>& setFields();
    /// All that is stored.
    static const Fields<Brief>& fields();
    bool operator==(const Brief&) const = default;
};

}  // namespace cw
