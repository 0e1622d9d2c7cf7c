#include "core/ops/model_pictures.h"

#include "core/base/error.h"
#include "core/media/clip.h"
#include "core/ops/generate/stills.h"
#include "core/pixel/reduce.h"
#include "core/pixel/tidy.h"
#include "core/sprite/memo.h"

#include <QFileInfo>
#include <QtMath>

namespace cw {
namespace {

using Role = Specimen::Role;

Patch standing(const QImage& picture, int soles) {
    return {picture, {-picture.width() / 2, -soles}};
}

/// Pixel art that is at its own size stays so.
Patch figureOf(const ModelPicture& picture, const Job& job) {
    const StillFigure figure = figureAt(picture.path, picture.isEffect, job);
    if (figure.isPixelArt) return standing(figure.cutout, qRound(figure.soles));
    const double scale = picture.size.height() / std::max(figure.soles, figure.cutout.height() / 2.0);
    if (!picture.isPixelArt) return resampled({figure.cutout, {}}, {figure.cutout.width() / 2.0, figure.soles}, scale);
    const QSize size = (figure.cutout.size() * scale).expandedTo({1, 1});
    return standing(hardened(reduced(figure.cutout, figure.cutout.rect(), size)), qRound(figure.soles * scale));
}

/// Enlarged only by a whole number, as it may be pixel art or a strip of swatches.
QImage sized(const QImage& picture, QSize size, Qt::AspectRatioMode mode) {
    const QSize wanted = picture.size().scaled(size, mode).expandedTo({1, 1});
    if (wanted.width() < picture.width() || wanted.height() < picture.height())
        return picture.scaled(wanted, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
            .convertToFormat(QImage::Format_ARGB32);
    const double times = double(wanted.width()) / picture.width();
    return picture.scaled(picture.size() * (mode == Qt::KeepAspectRatio ? qFloor(times) : qCeil(times)));
}

/// Filling the screen, with its foot at the screen's.
QImage sceneOf(const QImage& picture, QSize screen) {
    const QSize part = screen.scaled(picture.size(), Qt::KeepAspectRatio).expandedTo({1, 1});
    const auto footOf = [](const QImage& whole, QSize size) {
        return whole.copy({{(whole.width() - size.width()) / 2, whole.height() - size.height()}, size});
    };
    return footOf(sized(footOf(picture, part), screen, Qt::KeepAspectRatioByExpanding), screen);
}

SeenPicture lookedAt(const ModelPicture& picture, const Job& job) {
    if ((picture.role == Role::Still && !picture.isWhole) || picture.role == Role::Character ||
        picture.role == Role::Lighting) {
        try {
            const Patch figure = figureOf(picture, job);
            SeenPicture found{specimenOf(figure.picture, picture.role), figure};
            found.specimen.isEffect = picture.isEffect;
            return found;
        } catch (const Error&) {
            // A reference may well be a whole scene. If it cannot be read at all, that is found again below.
            if (picture.role == Role::Still) throw;
        }
    }
    const QImage whole = Clip(picture.path).frame(0).picture();
    const QImage shown = picture.role == Role::Environment ? sceneOf(whole, picture.size)
                                                           : sized(whole, picture.size, Qt::KeepAspectRatio);
    // Its frame is no outline, and its sky no shade.
    Specimen specimen = specimenOf(picture.role == Role::Environment ? shown : whole, picture.role);
    specimen.isEffect = true;
    return {specimen, standing(shown, shown.height())};
}

}  // namespace

int heightOfCharacter(const SetPlan& plan) {
    if (!plan.items.isEmpty()) return plan.items.first().entry.recipe.height;
    return plan.bible.style.isPixelArt && plan.bible.options.height > 0 ? plan.bible.options.height : Recipe().height;
}

QList<ModelPicture> referencesOf(const SetPlan& plan, int height) {
    const QSize screen(plan.bible.options.screenWidth, plan.bible.options.screenHeight);
    QList<ModelPicture> references;
    for (size_t kind = 0; kind < referenceKinds.size(); ++kind) {
        const auto role = Role(size_t(Role::Environment) + kind);
        if (plan.referencePaths.contains(referenceKinds[kind]))
            references.append({role, plan.referencePaths[referenceKinds[kind]],
                               role == Role::Environment ? screen : QSize(height, height),
                               plan.bible.style.isPixelArt});
    }
    return references;
}

SeenPicture seen(const ModelPicture& picture, const Job& job) {
    static Memo<QString, SeenPicture> kept(2 * (referenceKinds.size() + 1));  // of two characters' checklists
    const QFileInfo file(picture.path);
    QString key;
    for (const qint64 number : std::initializer_list<qint64>{
             int(picture.role), picture.size.width(), picture.size.height(), picture.isPixelArt, picture.isEffect,
             picture.isWhole, file.size(), file.lastModified().toMSecsSinceEpoch()})
        key += QString::number(number) + ' ';
    return *kept.get(key + picture.path, [&] { return lookedAt(picture, job); });
}

}  // namespace cw
