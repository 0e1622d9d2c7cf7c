#pragma once

#include "core/ops/generate/clips.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace cw {

class Atelier;
class Form;
class PictureButton;

/// The choices of a motion brief, beside the pictures that they start from and end on.
class BriefForm : public QWidget {
    Q_OBJECT
public:
    explicit BriefForm(Atelier& atelier);

    void refresh(const ClipStills& stills);
    /// As the end frame or the driving clip, whichever the road takes.
    void takeGuide(const QString& path);

private:
    QWidget* makeActionBox();
    QWidget* makeDetails();
    QWidget* makeGuideRow();
    void turnTo(const QString& action, Direction facing);
    void listActions(const Design& design);
    void listRoads(const QString& road);
    void showGuide(const Design& design, const ClipStills& stills);

    Atelier& m_atelier;
    Form *m_subject, *m_manner;
    PictureButton *m_still, *m_guide = nullptr;
    QComboBox *m_action = nullptr, *m_road = nullptr, *m_playback = nullptr;
    QWidget *m_tempo = nullptr, *m_amount = nullptr, *m_guideRow = nullptr;
    QLineEdit* m_details = nullptr;
    QLabel* m_guideNote = nullptr;
    int m_typing = -1;  // the gesture of the details
};

}  // namespace cw
