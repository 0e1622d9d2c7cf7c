#pragma once

#include "core/ops/pixelate/keeping.h"
#include "widgets/common/document.h"
#include "widgets/common/job_runner.h"

#include <QElapsedTimer>
#include <QTimer>

namespace cw {

class Session;

/// What the Pixelate page has in hand: a source, the settings with their own history, and the result as it follows.
/// None of it belongs to the project.
class PixelStudio : public QObject {
    Q_OBJECT
public:
    struct Source {
        std::shared_ptr<Pixelator> pixelator{};  ///< null until one is open
        QString name{};
        QString path{};  ///< empty unless it is a file of the artist's own
        bool isAsset = false;
    };
    struct Settings {
        PixelateOptions options{};
        bool followsBible = false;  ///< for the palette, outline and light

        bool operator==(const Settings&) const = default;
    };

    explicit PixelStudio(Session& session);

    /// Each returns at once. The source in hand stays until the new one has been read, and if it cannot be.
    void openFile(const QString& path);
    void openAsset(const Asset& asset);
    void openPicture(const QImage& picture);
    [[nodiscard]] const Source& source() const { return m_source; }
    [[nodiscard]] int frameCount() const;

    [[nodiscard]] const Settings& settings() const { return m_settings.value(); }
    void apply(const QString& label, const Settings& next, int gesture = -1);
    [[nodiscard]] int newGesture() { return m_settings.newGesture(); }
    [[nodiscard]] QUndoStack& history() { return m_settings.history(); }
    /// What the settings and the bible come to.
    [[nodiscard]] PixelateOptions options() const;

    /// No work is done while it is not.
    void setWatched(bool isWatched);
    /// The newest that has been made of this source, perhaps with earlier settings.
    [[nodiscard]] const std::optional<PixelPreview>& preview() const { return m_preview; }
    /// Why the settings give no result.
    [[nodiscard]] const std::optional<Error>& problem() const { return m_problem; }
    [[nodiscard]] bool isBusy() const { return m_opener.isBusy() || m_maker.isBusy() || m_seeker.isBusy(); }

    [[nodiscard]] int frame() const { return m_frame; }
    /// Pauses. Numbers past either end wrap round.
    void showFrame(int frame);
    [[nodiscard]] bool isPlaying() const { return m_ticker.isActive(); }
    void setPlaying(bool isPlaying);
    /// Of the frame, or of one shown a moment ago. They may be null.
    [[nodiscard]] const QImage& sourcePicture() const { return m_sourcePicture; }
    [[nodiscard]] const QImage& resultPicture() const { return m_resultPicture; }

signals:
    void sourceChanged();
    /// The settings, the preview or the problem.
    void changed();
    /// The frame, its pictures, or whether it plays.
    void frameChanged();
    /// `stage` is empty when the work has ended.
    void progressed(int percent, const QString& stage);

private:
    void open(const Source& named, const std::function<std::shared_ptr<Clip>()>& read);
    void take(const Source& source);
    void follow();
    void moveTo(int frame);
    void seek();
    void tick();

    Session& m_session;
    Source m_source;
    Document<Settings> m_settings;
    bool m_isWatched = false;
    std::optional<PixelateOptions> m_asked;  // of the preview, or of the job that makes it
    std::optional<PixelPreview> m_preview;
    std::optional<Error> m_problem;

    int m_frame = 0, m_soughtFrame = -1;
    QImage m_sourcePicture, m_resultPicture;
    Time m_origin{};  // the position when m_clock started
    QElapsedTimer m_clock;
    QTimer m_ticker;
    JobRunner m_opener, m_maker, m_seeker;
};

}  // namespace cw
