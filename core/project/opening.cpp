#include "core/project/opening.h"

#include "core/base/safe_files.h"
#include "core/project/project_json.h"

#include <QDir>

namespace cw {
namespace {

int lastFrameNamed(const Recipe& recipe, const Matte& matte) {
    int last = std::max(recipe.action.range.end, recipe.basis.range.end) - 1;
    for (const Pin& pin : recipe.touchUp.pins) last = std::max(last, pin.frame);
    for (const Layer& layer : recipe.touchUp.layers) last = std::max(last, layer.frame);
    for (const Hint& hint : matte.hints) last = std::max(last, hint.frame);
    return last;
}

ProjectFile readVersion(const QString& path, const AssetShelf& assets) {
    const QString subject = QDir::toNativeSeparators(path);
    ProjectFile file = projectFromJson(readWhole(path, projectFileBytes), subject);
    const auto overruns = [&](const AnimationEntry& entry) {
        const int frames = assets.find(entry.source).value_or(Asset()).frameCount;
        return frames > 0 && lastFrameNamed(entry.recipe, file.project.mattes.value(entry.source)) >= frames;
    };
    if (file.format > projectFormat) file.project.animations.removeIf(overruns);
    for (const AnimationEntry& entry : std::as_const(file.project.animations))
        if (overruns(entry))
            throw Error(subject,
                        QObject::tr("It is damaged: \"%1\" names a frame that its clip lacks.").arg(entry.name),
                        QObject::tr("Put it right in a text editor, or use a copy."));
    return file;
}

std::optional<Project> readIfSound(const QString& path, const AssetShelf& assets) {
    try {
        const ProjectFile file = readVersion(path, assets);
        return file.format == projectFormat ? std::optional(file.project) : std::nullopt;
    } catch (const Error&) {
        return {};
    }
}

Contents inPlaceOfSaved(const Error& damage, const Versions& versions, const AssetShelf& assets) {
    for (const QString& path : QStringList{versions.recoveryPath()} + versions.backupPaths()) {
        const std::optional<Project> project = readIfSound(path, assets);
        if (!project) continue;
        const bool isRecovered = path == versions.recoveryPath();
        const QString instead = isRecovered
                                    ? QObject::tr("The recovery copy was opened instead.")
                                    : QObject::tr("The backup %1 was opened instead.").arg(QFileInfo(path).fileName());
        return {
            *project,    {},
            {},          Error(damage.subject, damage.cause + ' ' + instead, QObject::tr("Look it over, then save.")),
            isRecovered, projectFormat};
    }
    throw Error(damage);
}

Contents readNewest(const Versions& versions, const AssetShelf& assets, Opening opening) {
    ProjectFile file;
    try {
        file = readVersion(versions.savedPath(), assets);
    } catch (const Error& damage) {
        return inPlaceOfSaved(damage, versions, assets);
    }
    Contents contents{.project = file.project, .saved = file.project, .format = file.format};
    if (file.format > projectFormat || !QFileInfo::exists(versions.recoveryPath())) return contents;
    const std::optional<Project> recovery = readIfSound(versions.recoveryPath(), assets);
    if (!recovery) {
        contents.damage = Error(QDir::toNativeSeparators(versions.recoveryPath()),
                                QObject::tr("The recovery copy cannot be read, so the last save was opened."),
                                QObject::tr("Look it over, then save."));
    } else if (opening == Opening::Recovered || *recovery == file.project) {
        contents.project = *recovery;
        contents.isRecovered = true;
    } else {
        contents.recovery = recovery;
    }
    return contents;
}

}  // namespace

Contents readContents(const Versions& versions, const AssetShelf& assets, Opening opening, const QString& chosen) {
    Contents contents = readNewest(versions, assets, opening);
    if (!chosen.isEmpty() && contents.format == projectFormat) {
        contents.project = readVersion(chosen, assets).project;
        contents.isRecovered = false;
    }
    return contents;
}

}  // namespace cw
