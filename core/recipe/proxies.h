#pragma once

#include "core/recipe/cutouts.h"

#include <mutex>
#include <vector>

namespace cw {

class Clip;
class Frame;

/// A frame for the screen only. `patch.place` is in source px, and each of its pixels covers `factor` of those a side.
struct Still {
    Patch patch{};
    int factor = 1;
    bool isExact = false;

    /// In source px.
    [[nodiscard]] QRect box() const { return {patch.place, patch.picture.size() * factor}; }
};

/// Small copies of all frames of a clip and of their cut-outs, within a fixed budget of memory, so that scrubbing never
/// waits for the decoder. They never reach an export. Any thread may call it.
class Proxies {
public:
    explicit Proxies(std::shared_ptr<const Clip> clip);

    /// Goes through the clip, starting at frame `first`. Cut-outs replace older ones as they are made.
    /// With no `cutouts`, only the source frames are copied.
    void fill(const Cutouts* cutouts, int first, const Job& job);

    /// Each is null until fill() has reached the frame, and takes a few milliseconds at most.
    [[nodiscard]] Still source(int frame) const;
    [[nodiscard]] std::optional<Still> cutout(int frame) const;
    [[nodiscard]] QImage thumbnail(int frame) const;

private:
    struct Entry {
        QByteArray jpeg;  // empty if the clip's own cache holds every frame, or its frames have alpha
        QImage thumbnail;
        std::optional<Still> cutout;
    };

    void addSource(int number, const Frame& frame);
    [[nodiscard]] Entry entry(int frame) const;

    std::shared_ptr<const Clip> m_clip;
    int m_jpegFactor, m_thumbnailFactor;
    mutable std::mutex m_mutex;
    std::vector<Entry> m_entries;
};

}  // namespace cw
