#pragma once

#include "core/ops/bible/styled_still.h"
#include "core/ops/renderer.h"

/// The project's art as the game's screen would show it.
namespace cw {

/// An animation, or else a picture.
struct ExampleSubject {
    QString name{};
    std::optional<SheetItem> item{};
    QString stillPath{};
    bool isEffect = false;
    GameLook look{};

    bool operator==(const ExampleSubject&) const = default;
};

/// One for each of the first few characters, from that of the animation `current` on: that animation, or its first, or
/// its approved picture. With none of those, the bible's character reference.
[[nodiscard]] QList<ExampleSubject> exampleSubjects(const Project& project, const QString& current,
                                                    const ProjectPaths& paths);
/// Each with its subject's name. One that cannot be read or cut out is left out, since that is told where it is used.
[[nodiscard]] QList<Animation> exampleFigures(const QList<ExampleSubject>& subjects, Renderer& renderer,
                                              const Job& job);

/// The environment reference, and all that decides how it fills the screen.
struct ExampleScenery {
    QString path{};  ///< empty if there is none
    QSize screen{};
    bool isPixelArt = false;
    Colours palette{};  ///< that it is held to, if any

    bool operator==(const ExampleScenery&) const = default;
};

[[nodiscard]] ExampleScenery exampleScenery(const StyleBible& bible, const ProjectPaths& paths);
/// Of the screen's size, or null if there is no picture. Throws Error.
[[nodiscard]] QImage pictureOf(const ExampleScenery& scenery);

/// Where each figure's pivot goes: evenly apart on one ground line.
[[nodiscard]] QList<QPoint> examplePlaces(const QList<Animation>& figures, QSize screen);

}  // namespace cw
