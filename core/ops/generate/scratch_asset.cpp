#include "core/ops/generate/scratch_asset.h"

#include "core/base/safe_files.h"
#include "core/media/clip.h"

#include <QDir>
#include <QPainter>
#include <QTemporaryDir>

namespace cw {

Asset addWritten(Store& store, const Asset& record, const QString& ending,
                 const std::function<void(const QString&)>& write, const Job& job) {
    const QTemporaryDir scratch;
    if (!scratch.isValid()) throw cannotWrite(QDir::tempPath(), scratch.errorString());
    const QString path = scratch.filePath("made." + ending);
    write(path);
    return store.addAsset(record, {path}, job).asset;
}

Asset intactAsset(const AssetShelf& assets, const QString& id) {
    const std::optional<Asset> asset = assets.find(id);
    if (!asset || assets.health(id) != AssetShelf::Health::Sound)
        throw Error(asset ? asset->name : id, QObject::tr("The project's copy is missing or damaged."),
                    QObject::tr("Import the same file again."));
    return *asset;
}

QImage legiblePicture(const AssetShelf& assets, const QString& id) {
    return legiblePicture(Clip(assets.pathOf(intactAsset(assets, id).id)).frame(0).picture());
}

QImage legiblePicture(QImage picture) {
    constexpr int leastSide = 512, mostSide = 1024;  // px
    const int side = std::max(picture.width(), picture.height()), blockSide = (leastSide + side - 1) / side;
    if (side > mostSide)
        picture = picture.scaled((picture.size() * mostSide / side).expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                                 Qt::SmoothTransformation);
    else
        picture = picture.scaled(picture.size() * blockSide);
    QImage flat(picture.size(), QImage::Format_ARGB32);
    flat.fill(Qt::white);
    QPainter(&flat).drawImage(0, 0, picture);
    return flat;
}

}  // namespace cw
