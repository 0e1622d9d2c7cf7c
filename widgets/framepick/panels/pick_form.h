#pragma once

#include "widgets/common/form.h"

class QLabel;
class QLineEdit;
class QListWidget;

namespace cw {

class Commands;
class Editor;
struct Pick;

/// What holds for the pick under the playhead: its hold, nudge, events, hit boxes and attachment points.
class PickForm : public Form {
    Q_OBJECT
public:
    PickForm(Editor& editor, const Commands& commands);

    /// Puts the keyboard in the hold's field.
    void editHold();

private:
    void addNudges(const Commands& commands);
    void addEvents();
    void addShapes();
    void follow();
    void listShapes(const Pick& pick);
    /// Changes the pick that is shown, if there is one.
    void editPick(const QString& label, const std::function<void(Pick&)>& change);
    [[nodiscard]] Pick pick() const;

    Editor& m_editor;
    int m_shown = -1;  // none during play
    QLabel *m_title = nullptr, *m_nudge = nullptr, *m_noShapes = nullptr;
    QWidget *m_hold = nullptr, *m_shapeButtons = nullptr;
    QLineEdit* m_events = nullptr;
    QListWidget* m_shapes = nullptr;
};

}  // namespace cw
