#include "core/ops/sound_bank.h"

#include "core/base/error.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/project/store.h"
#include "core/sound/synthesiser.h"

#include <QDir>

namespace cw {
namespace {

constexpr qsizetype keptSeconds = 2 * Sound::longestMinutes * 60;  // the longest sound, and as much again
constexpr qsizetype keptWaveforms = 2000;                          // each is under a hundredth of its sound

QString keyOf(const SoundSource& source) {
    const ChipSound& chip = source.chip;
    if (!source.asset.isEmpty()) return source.asset;
    return QString("%1 %2 %3 ").arg(chip.pitch).arg(chip.length).arg(chip.seed) + chip.kind;
}

Sound soundOfAsset(const AssetShelf& assets, const QString& id, const Job& job) {
    const Asset asset = intactAsset(assets, id);
    try {
        return readSound(assets.pathOf(id), job);
    } catch (Error& error) {
        error.subject = asset.name;
        throw;
    }
}

}  // namespace

SoundBank::SoundBank(const AssetShelf& assets) : m_assets(assets), m_sounds(keptSeconds), m_waveforms(keptWaveforms) {}

Sound SoundBank::sound(const SoundSource& source, const Job& job) {
    const QString key = keyOf(source);
    if (const auto kept = m_sounds.find(key)) return *kept;
    const auto made = std::make_shared<const Sound>(source.asset.isEmpty() ? synthesise(source.chip)
                                                                           : soundOfAsset(m_assets, source.asset, job));
    m_sounds.add(key, made, 1 + made->ticks() / Sound::rate);
    return *made;
}

std::shared_ptr<const Waveform> SoundBank::waveform(const SoundSource& source, const Job& job) {
    return m_waveforms.get(keyOf(source), [&] { return Waveform(sound(source, job)); });
}

QList<PlacedSound> SoundBank::placed(const Storyboard& board, const QList<FilmEvent>& events, const Job& job) {
    return placedSounds(board, events, [&](const SoundSource& source) { return sound(source, job); });
}

Asset importSound(const QString& path, Store& store, const Job& job) {
    job.beginStage("read", QObject::tr("Reading the sound"));
    if (readSound(path, job.part(0, 0.4)).ticks() == 0)
        throw Error(path, QObject::tr("It has no sound that can be read."),
                    QObject::tr("Use a WAV, AIFF, FLAC, MP3, Ogg or M4A file, or a clip with sound."));
    std::ignore = checkedSoundEnding(path, job.part(0.4, 0.8));
    const QFileInfo file(path);
    const Asset record{.name = file.fileName(), .from = QDir::toNativeSeparators(file.absoluteFilePath())};
    return store.addAsset(record, {path}, job.part(0.8, 1)).asset;
}

}  // namespace cw
