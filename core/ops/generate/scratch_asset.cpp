#include "core/ops/generate/scratch_asset.h"

#include "core/base/safe_files.h"

#include <QDir>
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

}  // namespace cw
