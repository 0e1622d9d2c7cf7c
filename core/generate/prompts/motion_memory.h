#pragma once

#include "core/project/brief.h"
#include "core/sprite/direction.h"

#include <optional>

namespace cw {

/// The brief, turned to this action and direction. It takes up the choices that were last made for the action, and
/// puts by those of the one that it leaves.
[[nodiscard]] Brief briefFor(Brief brief, const QString& action, Direction facing);

/// What the artist has written in place of the composed words.
struct EditedWords {
    std::optional<QString> prompt{}, negative{};

    bool operator==(const EditedWords&) const = default;
};

/// Each action, direction and road has its own.
[[nodiscard]] EditedWords editedWords(const Brief& brief);
[[nodiscard]] Brief withEditedWords(Brief brief, const EditedWords& words);

}  // namespace cw
