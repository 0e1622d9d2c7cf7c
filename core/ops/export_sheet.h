#pragma once

#include "core/ops/spritify.h"
#include "core/project/project.h"

namespace cw {

class Studies;

/// An animation of a project with all that it takes to evaluate it, so that a job needs nothing else.
struct SheetItem {
    AnimationEntry entry;
    QString sourcePath;
    Matte matte;
};

/// Writes the animations as one sheet, as writeSheet() does. Throws Error if one of them has no frames yet.
SheetFiles exportSheet(const QList<SheetItem>& items, Studies& studies, const QString& folder, const QString& name,
                       const Job& job);

}  // namespace cw
