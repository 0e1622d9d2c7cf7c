#include "core/ops/pixelate/pixelator.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/pixel/clip/shown_colours.h"
#include "core/pixel/palette/files.h"
#include "core/pixel/palette/making.h"
#include "core/pixel/palette/mapping.h"
#include "core/pixel/tidy.h"
#include "core/sprite/style/pixel_sprite.h"
#include "core/sprite/survey.h"

namespace cw {
namespace {

QList<Patch> patchesOf(const QList<QImage>& pictures) {
    QList<Patch> patches;
    for (const QImage& picture : pictures) patches.append({hardened(picture), {}});
    return patches;
}

/// At most `count` of the `given` colours: those nearest to the best for the pictures as they look in all of them.
Colours bestOf(const Colours& given, int count, QList<QImage> pictures, const Job& job) {
    for (QImage& picture : pictures) picture = inPalette(picture, given);
    const Colours ideal = makePalette(pictures, count, {}, job);
    if (ideal.isEmpty()) return given.first(count);
    ShownColours shown;
    shown.add(inPalette(
        QImage(reinterpret_cast<const uchar*>(ideal.constData()), int(ideal.size()), 1, QImage::Format_ARGB32), given));
    return shown.colours().value();
}

/// The colours that are left of cells once their noise is merged; empty if no palette holds them.
Colours ownColours(const QList<QImage>& digests) {
    ShownColours shown;
    for (const QImage& digest : digests) shown.add(withNoiseMerged(digest));
    return shown.colours().value_or(Colours());
}

}  // namespace

Pixelation::Pixelation(std::shared_ptr<const Clip> clip, std::shared_ptr<const NativeClip> native,
                       PixelateOptions options, const Job& job)
    : m_clip(std::move(clip)), m_native(std::move(native)), m_options(std::move(options)) {
    job.beginStage("palette", QObject::tr("Choosing colours"));
    const QList<ShotGrid>& shots = layout().shots;
    const bool isByShot = m_options.hasShotPalettes || !m_options.capsColours();
    const qsizetype count = isByShot ? shots.size() : 1;
    for (qsizetype shot = 0; shot < count; ++shot) {
        const Job part = job.part(double(shot) / double(count), double(shot + 1) / double(count));
        const QList<QImage> digests = isByShot ? m_native->digests().mid(shot, 1) : m_native->digests();
        Look look = lookOf(digests, part);
        if (!m_options.capsColours() && shots[shot].followsCells && m_clip->frameCount() > 1)
            look.palette = ownColours(digests);
        if (m_options.outline != StyleOptions().outline) {
            look.inks =
                m_options.capsColours() ? look.palette : spritePalette(patchesOf(digests), m_options.style(), {}, part);
            const int first = shots[shot].frames.first;
            m_native->stream({first, first + 1}, part, [&](int, const QList<QImage>& pictures) {
                look.hasOutline = haveOutline({coloured(pictures.first(), look)});
            });
        }
        m_looks.append(look);
    }
}

Pixelation::Look Pixelation::lookOf(const QList<QImage>& digests, const Job& job) const {
    const Colours& given = m_options.given;
    const int count = m_options.colours;
    if (!given.isEmpty()) return {count > 0 && count < given.size() ? bestOf(given, count, digests, job) : given};
    if (!m_options.capsColours()) return {};
    if (m_options.cutsOut || m_options.outline != StyleOptions().outline)
        return {spritePalette(patchesOf(digests), m_options.style(), m_options.locked, job)};
    // A still that is brought to its native size is art to draw on, where no entry should go to noise.
    const bool isRedrawn = m_clip->frameCount() == 1 && layout().size != m_clip->size();
    return {(isRedrawn ? makeDistinctPalette : makePalette)(
        digests, count, keptColours(m_options.locked, m_options.reservesBlackAndWhite), job)};
}

const Pixelation::Look& Pixelation::lookAt(int frame) const {
    return m_looks[m_looks.size() == 1 ? 0 : &layout().shotAt(frame) - layout().shots.constData()];
}

const Colours& Pixelation::paletteAt(int frame) const {
    return lookAt(frame).palette;
}

QImage Pixelation::coloured(QImage picture, const Look& look) const {
    const bool staysAsItIs = layout().outcome == PixelLayout::Outcome::Native && layout().size == m_clip->size() &&
                             !m_options.cutsOut && !m_options.tidies && look.inks.isEmpty();
    if (!staysAsItIs && !isSolid(picture)) picture = hardened(picture);
    if (look.palette.isEmpty()) return picture;
    return m_options.dithers && m_options.capsColours() ? ditheredInPalette(picture, look.palette)
                                                        : inPalette(std::move(picture), look.palette);
}

void Pixelation::forEachFrame(FrameRange frames, const Job& job,
                              const std::function<void(int, const QImage&)>& work) const {
    m_native->stream(frames, job, [&](int first, const QList<QImage>& pictures) {
        const Look& look = lookAt(first);
        parallelFor(int(pictures.size()), job.part(0, 0), [&](int place) {
            QImage picture = coloured(pictures[place], look);
            if (m_options.tidies) picture = tidied(picture);
            if (!look.inks.isEmpty()) picture = outlined(picture, m_options.style(), look.inks, look.hasOutline);
            work(first + place, picture);
        });
    });
}

Pixelation Pixelator::plan(PixelateOptions options, const Job& job) {
    if (!options.palette.isEmpty()) options.given = paletteNamed(options.palette);
    const Sampling sampling{options, options.cutsOut, options.holes, options.skipsGrid && options.hasShotPalettes};
    const std::scoped_lock lock(m_mutex);
    constexpr double laidOut = 0.35, surveyed = 0.45, sampled = 0.9;  // shares of the time
    if (sampling != m_sampling) {
        PixelLayout layout = m_finder.layOut(options, sampling.needsShots, job.part(0, laidOut));
        const bool keysCells = options.cutsOut && layout.showsWholeCells();
        if (options.cutsOut && !keysCells && !m_survey) {
            job.beginStage("matte", QObject::tr("Finding the backdrop"));
            m_survey = std::make_shared<const Survey>(*m_clip, job.part(laidOut, surveyed));
        }
        m_sampling.reset();
        m_native.reset();
        const BackdropCut cut{options.cutsOut && !keysCells ? m_survey : nullptr,
                              keysCells ? options.holes : QString()};
        m_native = std::make_shared<const NativeClip>(*m_clip, std::move(layout), cut, job.part(surveyed, sampled));
        m_sampling = sampling;
    }
    return {m_clip, m_native, std::move(options), job.part(sampled, 1)};
}

}  // namespace cw
