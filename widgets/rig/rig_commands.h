#pragma once

#include "widgets/rig/rig_editor.h"
#include "widgets/rig/rig_kit.h"

class QAction;
class QActionGroup;
class QMenu;

namespace cw {

/// The actions of the Rig workspace, for its menus, keys and buttons alike.
class RigCommands : public QObject {
    Q_OBJECT
public:
    RigCommands(RigEditor& editor, RigKit& kit, QWidget& workspace);

    QList<QAction*> steps;   ///< in the order of RigStep
    QList<QAction*> turns;   ///< in pairs, about Y, X and Z
    QList<QAction*> chains;  ///< each adds one kind
    QList<QAction*> tools;
    QAction *reduce{}, *replaceRig{}, *replaceWeights{}, *placeAgain{}, *mirrorMarkers{}, *snap{}, *hips{}, *pickTip{},
        *removeChain{};
    QAction *mirrorPaint{}, *copyToRight{}, *copyToLeft{}, *clearPaint{};

    [[nodiscard]] QList<QAction*> menu() const { return m_menu; }
    void setBudget(int triangles, int gesture = -1);
    void setKept(KeptRig kept);
    void setPlan(BodyPlan plan);

private:
    QAction* make(const char* id, const QString& text, const QList<QKeySequence>& keys, std::function<void()> work);
    QAction* makeSwitch(const char* id, const QString& text, const QKeySequence& key, bool RigChoices::* member);
    void addMenu(QWidget& workspace, const QString& title, const QList<QList<QAction*>>& groups);
    void makeSteps();
    void makeMeshActions(QWidget& workspace);
    void makeSkeletonActions(QWidget& workspace);
    void makeWeightActions(QWidget& workspace);
    void makePoseActions();
    void turn(QVector3D axis);
    void addChain(Chain::Kind kind, const QString& label);
    void copyWeights(WeightStroke::Tool tool, const QString& label);
    void stepBone(int by);
    void stepPose(int by);
    void refresh();

    RigEditor& m_editor;
    RigKit& m_kit;
    QList<QAction*> m_menu, m_boneSteps, m_poseSteps;
    QAction* m_rest = nullptr;
    QList<std::function<void()>> m_refreshers;
};

}  // namespace cw
