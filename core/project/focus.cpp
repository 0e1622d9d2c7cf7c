#include "core/project/focus.h"

namespace cw {

QString animationChanged(const Project& before, const Project& after, const QString& current) {
    const auto differs = [&](const AnimationEntry& entry) {
        const AnimationEntry* old = before.animation(entry.id);
        return !old || *old != entry || before.mattes.value(entry.source) != after.mattes.value(entry.source);
    };
    if (const AnimationEntry* shown = after.animation(current); shown && differs(*shown)) return current;
    const auto found = std::find_if(after.animations.begin(), after.animations.end(), differs);
    return found == after.animations.end() ? current : found->id;
}

QString animationNearest(const Project& before, const Project& after, const QString& current) {
    if (after.animation(current)) return current;
    const AnimationEntry* gone = before.animation(current);
    if (!gone || after.animations.isEmpty()) return {};
    return after.animations[std::min<qsizetype>(gone - before.animations.data(), after.animations.size() - 1)].id;
}

}  // namespace cw
