#include "widgets/style/pixelate/pixel_studio.h"

#include "core/media/refusal.h"
#include "widgets/common/let_go.h"
#include "widgets/common/session.h"

#include <QDir>

#include <utility>

namespace cw {

PixelStudio::PixelStudio(Session& session)
    : m_session(session), m_settings([this] {
          follow();
          emit changed();
      }) {
    constexpr int tickInterval = 10;  // ms
    m_ticker.setInterval(tickInterval);
    connect(&m_ticker, &QTimer::timeout, this, &PixelStudio::tick);
    connect(&session, &Session::changed, this, [this] {
        follow();
        emit changed();
    });
    // Its copy may be about to go.
    connect(&session, &Session::projectReplaced, this, [this] {
        if (m_source.isAsset) take({});
    });
    for (JobRunner* runner : {&m_opener, &m_seeker})
        connect(runner, &JobRunner::failed, this, [this](const Error& error) {
            setPlaying(false);
            m_session.report(m_session.inArtistsWords(error));
        });
    connect(&m_maker, &JobRunner::failed, this, [this](const Error& error) {
        m_problem = m_session.inArtistsWords(error);
        m_resultPicture = {};
        emit changed();
        setPlaying(false);
    });
    for (JobRunner* runner : {&m_opener, &m_maker}) {
        connect(runner, &JobRunner::progressed, this, &PixelStudio::progressed);
        connect(runner, &JobRunner::finished, this, [this] {
            if (!m_opener.isBusy() && !m_maker.isBusy()) emit progressed(100, {});
        });
    }
    connect(&m_maker, &JobRunner::finished, this, &PixelStudio::follow);
    connect(&m_seeker, &JobRunner::finished, this, &PixelStudio::seek);
}

void PixelStudio::openFile(const QString& path) {
    const QFileInfo file(QDir::cleanPath(path));
    open({.name = file.fileName(), .path = file.absoluteFilePath()}, [path] { return std::make_shared<Clip>(path); });
}

void PixelStudio::openAsset(const Asset& asset) {
    open({.name = asset.name, .isAsset = true},
         [path = m_session.pathOf(asset.id)] { return std::make_shared<Clip>(path); });
}

void PixelStudio::openPicture(const QImage& picture) {
    open({.name = tr("pasted")}, [picture] {
        refusal::checkLimits(tr("pasted"), picture.size(), 1);
        return std::make_shared<Clip>(tr("pasted"), QList{picture});
    });
}

void PixelStudio::open(const Source& named, const std::function<std::shared_ptr<Clip>()>& read) {
    const auto work = [=](const Job& job) {
        job.beginStage("read", tr("Reading"));
        return Source{std::make_shared<Pixelator>(read()), named.name, named.path, named.isAsset};
    };
    m_opener.start(named.name, work, [this](const Source& source) { take(source); });
}

/// The look stays for the next source, but a size is only right for one.
void PixelStudio::take(const Source& source) {
    m_maker.abandon();
    m_seeker.abandon();
    m_ticker.stop();
    const bool isFirst = !m_source.pixelator;
    if (m_preview) letGo(std::make_shared<PixelPreview>(*std::exchange(m_preview, std::nullopt)));
    letGo(std::exchange(m_source, source).pixelator);
    m_asked.reset();
    m_problem.reset();
    m_sourcePicture = m_resultPicture = {};
    m_frame = 0;
    m_soughtFrame = -1;
    Settings next = settings();
    static_cast<SizeOptions&>(next.options) = {};
    next.options.cutsOut = false;
    if (isFirst) next.followsBible = m_session.project().bible.style.isPixelArt;
    m_settings.reset(next);
    emit sourceChanged();
    emit changed();
    moveTo(0);
}

int PixelStudio::frameCount() const {
    return m_source.pixelator ? m_source.pixelator->clip().frameCount() : 0;
}

void PixelStudio::apply(const QString& label, const Settings& next, int gesture) {
    m_settings.apply(label, next, gesture);
}

PixelateOptions PixelStudio::options() const {
    PixelateOptions options = settings().options;
    if (settings().followsBible) {
        const StyleBible& bible = m_session.project().bible;
        options.setStyle(bible.style);
        options.given = bible.palette.colours;
        options.locked = bible.palette.locked;
        options.limitsColours = true;
        options.hasShotPalettes = false;
    }
    if (!options.given.isEmpty() || !options.limitsColours) options.colours = 0;
    if (!options.limitsColours) options.given.clear();
    return options;
}

void PixelStudio::setWatched(bool isWatched) {
    m_isWatched = isWatched;
    if (!isWatched) setPlaying(false);
    follow();
}

void PixelStudio::follow() {
    if (!m_isWatched || !m_source.pixelator) return;
    PixelateOptions wanted = options();
    wanted.scale = 1;
    const bool lacksFrame = m_preview && !m_problem && !m_preview->frames.contains(m_frame);
    if (wanted == m_asked && (!lacksFrame || m_maker.isBusy())) return;
    const std::optional<Pixelation> known = wanted == m_asked ? std::optional(m_preview->pixelation) : std::nullopt;
    m_asked = wanted;
    const auto work = [pixelator = m_source.pixelator, wanted, known, frame = m_frame](const Job& job) {
        constexpr double planShare = 0.8;  // of the time
        return previewOf(known ? *known : pixelator->plan(wanted, job.part(0, planShare)), frame,
                         job.part(known ? 0 : planShare, 1));
    };
    m_maker.start(m_source.name, work, [this](const PixelPreview& preview) {
        m_preview = preview;
        m_problem.reset();
        emit changed();
        moveTo(m_frame);
    });
}

void PixelStudio::moveTo(int frame) {
    m_frame = frame;
    if (m_preview && !m_problem && m_preview->frames.contains(frame))
        m_resultPicture = m_preview->pictures[frame - m_preview->frames.first];
    follow();
    seek();
    emit frameChanged();
}

/// One frame at a time, so that a fast drag still shows some.
void PixelStudio::seek() {
    if (!m_source.pixelator || m_seeker.isBusy() || m_soughtFrame == m_frame) return;
    m_soughtFrame = m_frame;
    const auto work = [pixelator = m_source.pixelator, frame = m_frame](const Job&) {
        return pixelator->clip().frame(frame).picture();
    };
    m_seeker.start(m_source.name, work, [this](const QImage& picture) {
        m_sourcePicture = picture;
        emit frameChanged();
    });
}

void PixelStudio::showFrame(int frame) {
    if (frameCount() == 0) return;
    m_ticker.stop();
    moveTo((frame % frameCount() + frameCount()) % frameCount());
}

void PixelStudio::setPlaying(bool isPlaying) {
    m_ticker.stop();
    if (isPlaying && frameCount() > 1) {
        m_origin = m_source.pixelator->clip().startOf(m_frame);
        m_clock.start();
        m_ticker.start();
    }
    emit frameChanged();
}

void PixelStudio::tick() {
    const Clip& clip = m_source.pixelator->clip();
    // It waits for frames that are still being made.
    if (!m_preview || !m_preview->frames.contains(m_frame)) {
        m_origin = clip.startOf(m_frame);
        m_clock.restart();
        return;
    }
    const Time now = (m_origin + std::chrono::milliseconds(m_clock.elapsed())) % clip.startOf(frameCount());
    int frame = now < clip.startOf(m_frame) ? 0 : m_frame;
    while (clip.startOf(frame + 1) <= now) ++frame;
    if (frame != m_frame) moveTo(frame);
}

}  // namespace cw
