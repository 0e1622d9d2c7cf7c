#include "app/studio/library/library_rows.h"

#include "widgets/common/session.h"

#include <QDir>
#include <QLocale>

namespace cw {
namespace {

QString framesText(qsizetype count) {
    return count == 1 ? QObject::tr("1 frame") : QObject::tr("%1 frames").arg(count);
}

std::optional<Asset> find(const QList<Asset>& assets, const QString& id) {
    const auto found = std::ranges::find(assets, id, &Asset::id);
    return found == assets.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

QString LibraryWords::assetOf(const LibraryRow& row) const {
    if (row.kind == LibraryRow::Kind::Asset) return row.id;
    const AnimationEntry* entry = m_session.project().animation(row.id);
    return entry ? entry->source : QString();
}

bool LibraryWords::isMissing(const LibraryRow& row) const {
    return !row.isGroup() && m_session.isMissing(assetOf(row));
}

QString LibraryWords::detail(const LibraryRow& row) const {
    const bool isAsset = row.kind == LibraryRow::Kind::Asset;
    if (isMissing(row)) return isAsset ? QObject::tr("Missing or damaged") : QObject::tr("Its clip is missing");
    if (isAsset) {
        const std::optional<Asset> asset = find(m_session.assets(), row.id);
        return asset ? originOf(*asset, false) : QString();
    }
    const AnimationEntry* entry = m_session.project().animation(row.id);
    if (!entry) return {};
    if (!entry->isShipped) return QObject::tr("Left out");
    if (entry->recipe.picks.isEmpty()) return QObject::tr("Not cut out yet");
    return QObject::tr("%1, %2 s")
        .arg(framesText(entry->recipe.picks.size()), QLocale().toString(toSeconds(entry->recipe.length()), 'f', 2));
}

QString LibraryWords::origin(const LibraryRow& row) const {
    const std::optional<Asset> asset = find(m_session.assets(), assetOf(row));
    if (!asset) return {};
    const QString size = QObject::tr("%1 × %2 px, %3")
                             .arg(asset->size.width())
                             .arg(asset->size.height())
                             .arg(framesText(asset->frameCount));
    const QString added =
        QObject::tr("Added %1").arg(QLocale().toString(asset->added.toLocalTime(), QLocale::ShortFormat));
    return QStringList{asset->name, originOf(*asset, true), size, added}.join('\n');
}

QString LibraryWords::originOf(const Asset& asset, bool inFull) const {
    switch (asset.origin) {
    case Asset::Origin::Pasted:
        return QObject::tr("Pasted");
    case Asset::Origin::Generated:
        return QObject::tr("Generated");
    case Asset::Origin::Prepared:
        return QObject::tr("Prepared for a model");
    case Asset::Origin::Sample:
        return QObject::tr("Built-in sample");
    case Asset::Origin::Sliced: {
        const std::optional<Asset> sheet = find(m_session.assets(), asset.from);
        return sheet ? QObject::tr("Sliced from %1").arg(sheet->name) : QObject::tr("Sliced from a sheet");
    }
    case Asset::Origin::Imported:
        break;
    }
    if (inFull) return QObject::tr("Imported from %1").arg(QDir::toNativeSeparators(asset.from));
    const QString folder = QFileInfo(asset.from).dir().dirName();
    return asset.from.isEmpty() || folder.isEmpty() ? QObject::tr("Imported")
                                                    : QObject::tr("From %1").arg(folder + QDir::separator());
}

}  // namespace cw
