#pragma once

#include "core/sprite/direction.h"

#include <QStringList>

#include <functional>

class QWidget;

/// How a picture becomes part of the character in hand. Each is a job, and then one undoable edit.
namespace cw {

class Atelier;

/// A view of the turnaround; empty for the main picture.
using PictureSlot = std::optional<Direction>;

/// Files that are neither clips nor a numbered run.
[[nodiscard]] bool areStillPictures(const QStringList& paths);
void askForPicture(QWidget& parent, const QString& title, const std::function<void(const QString& path)>& then);

void approvePicture(Atelier& atelier, PictureSlot slot, const QString& assetId, const std::function<void()>& then = {});
/// Several become versions, or fill the views from `slot` on.
void approveFiles(Atelier& atelier, PictureSlot slot, const QStringList& paths);

void addReference(Atelier& atelier, const QString& assetId);
void addReferenceFiles(Atelier& atelier, const QStringList& paths);

}  // namespace cw
