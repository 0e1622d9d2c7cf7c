#pragma once

#include "app/studio/sample_clip.h"

#include <QAction>

class QImage;
class QMimeData;

namespace cw {

class ProjectCommands;
class Session;

/// The ways in for a clip or a mesh: a dialog, a drop, a paste, the command line and the sample.
class ImportCommands : public QObject {
    Q_OBJECT
public:
    struct Actions {
        QAction *files, *folder, *mesh, *lift, *sample, *paste;
    };

    /// `sample` must outlive the session's jobs.
    ImportCommands(Session& session, ProjectCommands& projects, SampleClip& sample, QWidget& window);

    [[nodiscard]] const Actions& actions() const { return m_actions; }
    /// Opens a project, or imports clips, pictures, folders of frames and meshes.
    void take(const QStringList& paths);
    /// Takes the files that `content` names, or else its picture. Returns false if it has neither.
    bool takeContent(const QMimeData& content);
    /// Dropped and pasted content goes to these, and is imported only if they return false.
    void offerFirstTo(std::function<bool(const QStringList&)> taker, std::function<bool(const QImage&)> pictureTaker);
    /// The same for pasted text, which is otherwise refused.
    void offerTextTo(std::function<bool(const QString&)> taker) { m_textTaker = std::move(taker); }
    /// The usual import, which makes one frame of a lone picture.
    void importFiles(const QStringList& paths);
    void importPicture(const QImage& picture);
    /// Makes a mesh of one picture, or of a front and a back. False if the files are anything else.
    bool lift(const QStringList& paths);
    void lift(const QImage& picture);

signals:
    /// The mesh is among the project's assets, for the receiver to rig.
    void lifted(const QString& assetId);
    /// A lone picture that is given to the start page is for the receiver, to make a puppet of or to hand back.
    void firstFileGiven(const QString& path);
    void firstPictureGiven(const QImage& picture);
    /// They are for the receiver to import.
    void meshesGiven(const QStringList& paths);
    /// Their import has begun.
    void clipsGiven();

private:
    enum class Sought : quint8 { Clips, Folder, Meshes, Pictures };

    void browse(Sought sought);
    [[nodiscard]] bool isFirst() const;
    void paste();
    void openSample();

    Session& m_session;
    ProjectCommands& m_projects;
    SampleClip& m_sample;
    QWidget& m_window;
    Actions m_actions{};
    std::function<bool(const QStringList&)> m_taker;
    std::function<bool(const QImage&)> m_pictureTaker;
    std::function<bool(const QString&)> m_textTaker;
};

}  // namespace cw
