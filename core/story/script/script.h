#pragma once

#include "core/story/edits.h"

#include <QSet>

/// From a screenplay, an outline or prose to scenes, shots and cast.
namespace cw {

constexpr qint64 mostScriptBytes = 32 << 20;

enum class ScriptForm : std::uint8_t { Fountain, Outline, Prose };

/// "fountain", "outline" or "prose": for files and programs, and so never translated.
[[nodiscard]] QString wordOf(ScriptForm form);

/// The text of a script's file, with line feeds for line ends. Throws Error.
[[nodiscard]] QString readScriptFile(const QString& path);

struct ScriptReading {
    ScriptForm form = ScriptForm::Prose;
    QString title{};
    QList<StoryScene> scenes{};  ///< their ids are their indices
    QList<StoryShot> shots{};    ///< with origins, and no ids. Those before the first scene are in none
};

/// Any text is a script, and its form is told from it. Cast who are among `characters` get that spelling.
/// Throws Error past `mostShots`.
[[nodiscard]] ScriptReading readScript(const QString& text, const QStringList& characters, int rate);

/// "EXT. OLD MILL - NIGHT" gives "Old mill, night."
[[nodiscard]] QString placeInHeading(QString heading);

/// What is compared to tell whether two names are one character's: "THE OLD FOX" and "old_fox" are.
[[nodiscard]] QString castKey(const QString& name);
/// Those of `characters` that the text names.
[[nodiscard]] QStringList charactersNamedIn(const QString& text, const QStringList& characters);

/// A board that has been brought up to a new script, and what that did. The lists are of shots' ids.
struct ScriptRevision {
    Storyboard board{};
    ScriptForm form = ScriptForm::Prose;
    QStringList added{};
    QStringList changed{};
    QStringList dropped{};    ///< their passages have gone, and they had no work in them
    QStringList stranded{};   ///< their passages have gone; they stay, marked `hasLeftScript`
    QStringList overruled{};  ///< their words were changed both in the script and by hand, and keep those by hand

    /// Translated sentences on all that. Empty if no shot is concerned.
    [[nodiscard]] QString summary() const;
};

/// Shots follow their passages from `board.script` to `text`, so that member is changed in no other way. What was
/// edited, moved, added or deleted by hand stays so. `inWork` are shots that have more work in them than the board
/// shows, such as an order on its way. Throws Error past `mostShots`.
[[nodiscard]] ScriptRevision revisedByScript(const Storyboard& board, const QString& text,
                                             const QStringList& characters, const IdMaker& makeId,
                                             const QSet<QString>& inWork = {});

}  // namespace cw
