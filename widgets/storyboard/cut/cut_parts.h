#pragma once

#include "core/base/fields.h"

#include <QWidget>

namespace cw {
class Director;
class Form;
}  // namespace cw

/// The Cut step's panels and dialogs.
namespace cw::cutting {

class CutCommands;
class Cutter;
class FilmPlayer;

struct CutParts {
    Cutter& cutter;
    FilmPlayer& player;
    CutCommands& commands;
    std::function<void()> leaveField;  ///< gives the keyboard back to the timeline
};

/// Each shows only while a thing of its kind is in hand.
[[nodiscard]] QWidget* makeShotPanel(const CutParts& parts);
[[nodiscard]] QWidget* makeCuePanel(const CutParts& parts);
[[nodiscard]] QWidget* makeTrackPanel(const CutParts& parts);
[[nodiscard]] QWidget* makeEventPanel(const CutParts& parts);

/// For a form: `label` and `help` are marked with QT_TRANSLATE_NOOP("Options", ...).
[[nodiscard]] FieldInfo fieldFor(const char* label, const char* help, double least = 0, double most = 0);
/// Makes the unit of each number of frames agree with its value.
void showFrameUnits(Form& form);
/// In per cent.
QWidget* addVolume(Form& form, const char* label, const std::function<double()>& get,
                   const std::function<void(double, int gesture)>& set);

// They return at once.
void askToExportFilm(Director& director, QWidget& parent);
void askToGenerateSound(Cutter& cutter, QWidget& parent);

}  // namespace cw::cutting
