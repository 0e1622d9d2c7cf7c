#include "core/recipe/studies.h"

#include "core/recipe/study.h"

#include <QObject>

namespace cw {

void Studies::open(const QString& path) {
    constexpr qsizetype cacheBytes = qsizetype(416) << 20;  // 5 s of 1080p, so that scrubbing it never decodes
    if (m_clip && path == m_path) return;
    m_cutouts.reset();
    m_study.reset();
    m_clip.reset();
    m_clip = std::make_shared<const Clip>(path, cacheBytes);
    // A cache that cannot hold the whole clip gains little from being large.
    if (!m_clip->fitsCache()) m_clip = std::make_shared<const Clip>(path);
    m_path = path;
}

std::shared_ptr<const Clip> Studies::clip(const QString& path) {
    const std::scoped_lock lock(m_mutex);
    open(path);
    return m_clip;
}

std::shared_ptr<const Cutouts> Studies::cutouts(const QString& path, const Matte& matte, const Job& job) {
    const std::scoped_lock lock(m_mutex);
    open(path);
    if (m_cutouts && m_cutouts->matte() == matte) return m_cutouts;
    if (!m_study || !m_study->suits(matte)) {
        job.beginStage("read", QObject::tr("Reading the clip"));
        m_study = std::make_shared<const Study>(m_clip, matte, job);
    }
    m_cutouts = std::make_shared<const Cutouts>(m_study, matte);
    return m_cutouts;
}

std::shared_ptr<const Cutouts> Studies::held(const QString& path, const Matte& matte) {
    const std::scoped_lock lock(m_mutex);
    if (!m_cutouts || path != m_path) return nullptr;
    return m_cutouts->matte() == matte ? m_cutouts : m_cutouts->withMatte(matte);
}

void Studies::clear() {
    const std::scoped_lock lock(m_mutex);
    m_cutouts.reset();
    m_study.reset();
    m_clip.reset();
}

void Studies::adopt(const QString& path, std::shared_ptr<FrameDrawer> drawer) {
    const std::scoped_lock lock(m_drawersMutex);
    m_drawers[path] = std::move(drawer);
}

std::shared_ptr<FrameDrawer> Studies::drawer(const QString& path) {
    const std::scoped_lock lock(m_drawersMutex);
    const auto found = m_drawers.find(path);
    return found == m_drawers.end() ? nullptr : found->second;
}

}  // namespace cw
