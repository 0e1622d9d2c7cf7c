#pragma once

#include "core/project/asset.h"
#include "widgets/storyboard/cut/cutter.h"

#include <QKeySequence>

class QAction;

namespace cw::cutting {

class FilmPlayer;

/// The Cut step's actions. All but the export work only while it is in view, so their keys are free in other steps.
class CutCommands : public QObject {
    Q_OBJECT
public:
    /// Dialogs open over `page`.
    CutCommands(Cutter& cutter, FilmPlayer& player, QWidget& page);

    // In each menu, null is a separator.
    QList<QAction*> playMenu, editMenu, soundMenu, viewMenu;
    QAction *play = nullptr, *previous = nullptr, *next = nullptr, *looping = nullptr;
    QAction *trimStart = nullptr, *trimEnd = nullptr, *split = nullptr, *copy = nullptr, *remove = nullptr;
    QAction *fade = nullptr, *nextTake = nullptr;
    QAction *synthesise = nullptr, *import = nullptr, *generate = nullptr, *addTrack = nullptr;
    QAction *hear = nullptr, *mute = nullptr;
    QAction *zoomIn = nullptr, *zoomOut = nullptr, *zoomToFit = nullptr;
    QAction* exportFilm = nullptr;

    /// Of the shot in hand, oldest first.
    [[nodiscard]] QList<Asset> takes() const;

private:
    using Test = std::function<bool()>;

    QAction* add(QList<QAction*>& menu, const char* id, const QString& text, const QString& icon,
                 const QList<QKeySequence>& keys, const std::function<void()>& act, const Test& isPossible = {});
    void makePlayMenu();
    void makeEditMenu();
    void makeSoundMenu();
    void refresh();

    [[nodiscard]] bool holds(InHand::Kind kind) const;
    /// Of the shot or the cue in hand; else empty.
    [[nodiscard]] FrameRange heldFrames() const;
    [[nodiscard]] QString heldTrack() const;
    void stepAlong(int direction);
    void stepAcross(int direction);
    void trim(int offStart, int offEnd);
    void splitHeld();
    void copyHeld();
    void removeHeld();
    void moveAlong(int direction);
    void moveAcross(int direction);
    void toggleFade();
    void swapTake();

    Cutter& m_cutter;
    Director& m_director;
    FilmPlayer& m_player;
    QWidget& m_page;
    QList<std::pair<QAction*, Test>> m_tests;
};

/// Of a fade that is given no length: half a second.
[[nodiscard]] int usualFade(const Storyboard& board);

}  // namespace cw::cutting
