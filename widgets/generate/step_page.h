#pragma once

#include "widgets/common/side_layout.h"

#include <QWidget>

namespace cw {

/// One step of the Generate workspace. It is made when it is first shown, and does no work while it is hidden.
class StepPage : public QWidget {
public:
    /// Files were dropped or pasted while it was in view. False leaves them to the usual import.
    virtual bool takeFiles(const QStringList&) { return false; }

protected:
    void arrange(QWidget* view, QWidget* settings, QWidget* foot) { arrangeWithSide(*this, view, settings, foot); }
};

}  // namespace cw
