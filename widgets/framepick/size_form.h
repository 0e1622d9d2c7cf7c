#pragma once

#include "widgets/framepick/clip_editor.h"

#include <QWidget>

class QToolButton;

namespace cw {

class FieldSpinBox;

/// The character's height and the number of frames.
class SizeForm : public QWidget {
    Q_OBJECT
public:
    explicit SizeForm(ClipEditor& editor);

signals:
    /// The artist is done with a field, so the keys can return to the picture.
    void entered();

private:
    void bind(FieldSpinBox& box, int Choices::* member, const QString& label);
    void chooseAutomatic(bool automatic);
    void refresh();

    ClipEditor& m_editor;
    FieldSpinBox* m_height;
    FieldSpinBox* m_frames;
    QToolButton* m_automatic;
};

}  // namespace cw
