#pragma once

#include "core/recipe/touch_up_outside.h"
#include "widgets/common/job_runner.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace cw {

class Editor;

/// Opens frames in another program, and takes each of its saves back as one edit for as long as the project is open.
class OutsideEditor : public QObject {
    Q_OBJECT
public:
    explicit OutsideEditor(Editor& editor);

    /// A frame of the editor's animation, which has cut-outs and a track.
    void send(Layer::Space space, int frame);

    /// Empty for the system's own choice. It is kept among the artist's settings.
    [[nodiscard]] static QString program();
    static void setProgram(const QString& path);

private:
    struct Trip {
        QString animation;  // its id
        SentFrame frame;
        QString lastComplaint;
    };
    struct Finding {
        std::optional<QImage> saved;
        Layer changes;
        std::optional<Error> error;
    };

    void launch(const QString& path);
    void noteChange();
    void look();
    void take(Trip& trip, const Finding& finding);

    Editor& m_editor;
    QList<Trip> m_trips;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet, m_patience;
    JobRunner m_sender, m_reader;
};

}  // namespace cw
