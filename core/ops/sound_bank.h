#pragma once

#include "core/project/asset_shelf.h"
#include "core/sound/waveform.h"
#include "core/sprite/memo.h"
#include "core/story/sounding.h"

namespace cw {

class Store;

/// A project's sounds, decoded or synthesised once. Any thread may call it, and each call throws Error if an asset is
/// missing or damaged.
class SoundBank {
public:
    explicit SoundBank(const AssetShelf& assets);

    /// Empty for a clip that has none.
    [[nodiscard]] Sound sound(const SoundSource& source, const Job& job);
    [[nodiscard]] std::shared_ptr<const Waveform> waveform(const SoundSource& source, const Job& job);
    /// All that is heard in the film.
    [[nodiscard]] QList<PlacedSound> placed(const Storyboard& board, const QList<FilmEvent>& events, const Job& job);

private:
    const AssetShelf& m_assets;
    Memo<QString, Sound> m_sounds;
    Memo<QString, Waveform> m_waveforms;
};

/// Copies a sound file, or a clip for the sake of its sound, into the project. Throws Error if it has no sound, or is
/// damaged or too long.
[[nodiscard]] Asset importSound(const QString& path, Store& store, const Job& job);

}  // namespace cw
