#include "core/ops/lift/lift_asset.h"

#include "core/base/safe_files.h"
#include "core/formats/mesh/gltf_writer.h"
#include "core/ops/generate/scratch_asset.h"

#include <QFileInfo>
#include <QImageReader>
#include <QRegularExpression>

namespace cw {
namespace {

constexpr auto liftKey = "lift";

bool isStill(const QString& path) {
    QImageReader reader(path);
    reader.setDecideFormatFromContent(true);
    return QList<QByteArray>{"png", "jpeg", "bmp", "webp"}.contains(reader.format()) && reader.imageCount() <= 1 &&
           QFileInfo(path).suffix().toLower() != "apng";
}

bool isNamedBack(const QString& path) {
    static const QRegularExpression word("(^|[^a-zA-Z])(?i:back)($|[^a-z])|Back($|[^a-z])");
    return QFileInfo(path).completeBaseName().contains(word);
}

}  // namespace

std::optional<LiftWish> liftWishFor(const QStringList& paths) {
    if (paths.isEmpty() || paths.size() > 2 || !std::ranges::all_of(paths, isStill)) return {};
    QStringList sorted = paths;
    std::ranges::sort(sorted, {}, isNamedBack);
    if (paths.size() == 2 && isNamedBack(sorted[0]) == isNamedBack(sorted[1])) return {};
    return LiftWish{QFileInfo(sorted[0]).completeBaseName(), sorted[0], {}, {.back = sorted.value(1)}};
}

Asset addLifted(Store& store, const LiftWish& wish, const Job& job) {
    constexpr double liftShare = 0.9;  // of the time
    const Job lifting = job.part(0, liftShare), rest = job.part(liftShare, 1);
    const LiftResult result = wish.pasted.isNull() ? liftPicture(wish.picture, wish.options, lifting)
                                                   : liftPicture(wish.pasted, wish.name, wish.options, lifting);
    const QJsonObject facts{{"side", result.facts.isFromSide},
                            {"sheet", result.facts.isSheet},
                            {"back", result.facts.hasBackView},
                            {"joints", result.facts.hasJoints}};
    const Asset record{.name = wish.name + ".glb",
                       .origin = Asset::Origin::Prepared,
                       .making = {{"medium", wordOf(Medium::Mesh)}, {liftKey, facts}}};
    const QByteArray file =
        standingGlbOf(result.lifted.mesh, result.lifted.markers, result.lifted.turn, rest.part(0, 0));
    return addWritten(store, record, "glb", [&](const QString& path) { writeAtomically(path, file); }, rest);
}

bool isLifted(const Asset& asset) {
    return asset.making.contains(liftKey);
}

QStringList liftNotesOf(const Asset& asset) {
    if (!isLifted(asset)) return {};
    const QJsonValue facts = asset.making[liftKey];
    return LiftFacts{facts["side"].toBool(), facts["sheet"].toBool(), facts["back"].toBool(), facts["joints"].toBool()}
        .notes();
}

Model liftAsModel() {
    return {.id = liftKey,
            .medium = Medium::Mesh,
            .controls = {{.key = "image_url", .role = Role::Image, .type = Control::Type::File, .isRequired = true},
                         {.key = "back_image_url", .label = QObject::tr("Back"), .type = Control::Type::File}}};
}

}  // namespace cw
