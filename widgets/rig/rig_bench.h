#pragma once

#include "widgets/rig/panels/rig_panels.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QStackedWidget;

namespace cw {

/// The Rig workspace once it has a character: the steps, the view with its banners and progress, and the step's panel.
class RigBench : public QWidget {
    Q_OBJECT
public:
    /// It takes the view in. `viewport` is the part of that over which cards float.
    RigBench(const RigParts& parts, QWidget& viewport);

private:
    [[nodiscard]] QWidget* makeStepBar();
    [[nodiscard]] QWidget* makeTroublePage();
    [[nodiscard]] QWidget* makeSide();
    [[nodiscard]] QWidget* makePoseRow();
    void addProgress(QWidget& viewport);
    [[nodiscard]] QString hint() const;
    void showPoses();
    void refresh();

    RigParts m_parts;
    QLabel *m_hint, *m_troubleName, *m_troubleWords, *m_summary;
    QStackedWidget *m_middle, *m_panels;
    QComboBox* m_pose;
    QWidget *m_importCard = nullptr, *m_poseRow = nullptr, *m_timeline = nullptr;
    QWidget *m_bakeView = nullptr, *m_bakeFoot = nullptr, *m_save = nullptr;
};

}  // namespace cw
