#pragma once

#include "core/recipe/cutouts.h"

#include <map>
#include <mutex>

namespace cw {

class Clip;
class FrameDrawer;

/// Keeps the clip that was last worked on, with its study and cut-outs, so that importing, editing and exporting it
/// read it once. Any thread may call it; a call waits while another is reading.
class Studies {
public:
    [[nodiscard]] std::shared_ptr<const Clip> clip(const QString& path);
    /// Throws BusyScene if the clip is one and `matte` has no strokes that find the character.
    [[nodiscard]] std::shared_ptr<const Cutouts> cutouts(const QString& path, const Matte& matte, const Job& job);
    /// Null unless that takes no reading. What is kept stays as it is.
    [[nodiscard]] std::shared_ptr<const Cutouts> held(const QString& path, const Matte& matte);
    /// Lets go of the clip and its file.
    void clear();

    /// Takes `path` to stand for a source that is no clip.
    void adopt(const QString& path, std::shared_ptr<FrameDrawer> drawer);
    /// Null for a clip.
    [[nodiscard]] std::shared_ptr<FrameDrawer> drawer(const QString& path);

private:
    void open(const QString& path);

    std::mutex m_mutex;
    QString m_path;
    std::shared_ptr<const Clip> m_clip;
    std::shared_ptr<const Study> m_study;
    std::shared_ptr<const Cutouts> m_cutouts;
    std::mutex m_drawersMutex;
    std::map<QString, std::shared_ptr<FrameDrawer>> m_drawers;
};

}  // namespace cw
