#pragma once

#include "core/project/project.h"

#include <QJsonValue>

namespace cw {

struct PuppetClip;
struct PuppetEntry;

/// A hash of all that decides a motion's frames at that height, the same before and after a save.
[[nodiscard]] QString drawingKeyOf(const PuppetEntry& entry, const PuppetClip& clip, int height);

/// The names of those who need each asset, by its id.
[[nodiscard]] QMap<QString, QStringList> assetsOfPuppets(const Project& project);

}  // namespace cw

/// How the puppets are spelt in project.json. Keys never change.
namespace cw::json {

struct PuppetsForm {
    [[nodiscard]] QJsonValue write(const Boxed<Puppets>& puppets) const;
    void read(const QJsonValue& json, Boxed<Puppets>& puppets) const;
};

/// Throws Fault for what no single value shows.
void requireSoundPuppets(const Project& project);

}  // namespace cw::json
