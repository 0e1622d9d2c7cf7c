#pragma once

#include <QUndoStack>
#include <QWidget>

namespace cw {

/// One page of the Style workspace. It is made when it is first shown, and does no work while it is hidden. Most lay
/// themselves out with arrangeWithSide(), and give their keys with addLocalActions().
class StylePage : public QWidget {
    Q_OBJECT
public:
    /// Files were dropped or pasted while it was in view. False leaves them to the usual import.
    virtual bool takeFiles(const QStringList&) { return false; }
    /// Likewise for a picture that has no file.
    virtual bool takePicture(const QImage&) { return false; }

signals:
    /// The artist wants the session's current animation in Frame-pick.
    void editorWanted();
    /// Undo should work on this history, or if it is null on the project's again.
    void historyWanted(QUndoStack* own);
    /// Or a character's pictures in Generate.
    void characterWanted(const QString& id);
    /// Or another page, by its id in stylePages().
    void pageWanted(const QString& id);
    /// The artist wants to train an adapter.
    void trainingWanted();
};

}  // namespace cw
