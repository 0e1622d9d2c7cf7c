#pragma once

#include "core/project/boxed.h"

#include <QJsonValue>
#include <QMap>
#include <QStringList>

/// The storyboard as the project stores it.
namespace cw {

struct Storyboard;

/// By asset's id, what needs it, as the artist would call that: "shot 3".
[[nodiscard]] QMap<QString, QStringList> assetsOfStory(const Boxed<Storyboard>& board);

}  // namespace cw

namespace cw::json {

struct StoryForm {
    [[nodiscard]] QJsonValue write(const Boxed<Storyboard>& board) const;
    /// Throws Fault, also for what no single value shows.
    void read(const QJsonValue& json, Boxed<Storyboard>& board) const;
};

/// Of a newer format: the settings, scenes, shots and tracks that make sense in this one.
void readUnderstoodStory(const QJsonValue& json, Boxed<Storyboard>& board);

}  // namespace cw::json
