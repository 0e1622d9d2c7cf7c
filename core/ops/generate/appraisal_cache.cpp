#include "core/ops/generate/appraisal_cache.h"

#include "core/base/safe_files.h"
#include "core/project/project_members.h"

#include <QDataStream>
#include <QFileInfo>
#include <QJsonDocument>

namespace cw {
namespace {

/// Rises with any change that gives a clip other marks or another preview.
constexpr int appraisalVersion = 4;

QString folderIn(const QString& cacheFolder) {
    return cacheFolder + "/scores";
}

QString identityOf(const QString& path) {
    const QString stem = QFileInfo(path).baseName();
    return isContentId(stem) ? stem : path;
}

QJsonValue keyOf(const std::optional<GameLook>& look) {
    if (!look) return {};
    QJsonArray parts{look->height, json::Options().write(look->style.options)};
    for (const QRgb colour : look->style.colours) parts.append(qint64(colour));
    return parts;
}

QByteArray bytesOf(const Appraisal& appraisal) {
    const auto& [score, preview, problem, height] = appraisal;
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out << score.loop.value_or(-1) << score.identity << score.silhouette << score.overall << score.isAcceptable
        << int(score.reasons.size());
    for (const Score::Reason& reason : score.reasons) out << reason.text << reason.remedy;
    out << height << preview.pivot << preview.loops << preview.sourceRange.first << preview.sourceRange.end
        << preview.strideSpeed.has_value() << preview.strideSpeed.value_or(0);
    for (const Cell& cell : preview.cells) {
        out << qint64(cell.duration.count()) << cell.sourceFrame << cell.isCutOff << cell.picture.size();
        out.writeRawData(reinterpret_cast<const char*>(cell.picture.constBits()), int(cell.picture.sizeInBytes()));
    }
    return bytes;
}

std::optional<Appraisal> appraisalIn(const QByteArray& bytes) {
    Appraisal appraisal;
    auto& [score, preview, problem, height] = appraisal;
    QDataStream in(bytes);
    int loop = 0, reasons = 0;
    in >> loop >> score.identity >> score.silhouette >> score.overall >> score.isAcceptable >> reasons;
    if (loop >= 0) score.loop = loop;
    for (Score::Reason reason; reasons > 0 && !in.atEnd(); --reasons) {
        in >> reason.text >> reason.remedy;
        if (reason.remedy > Remedy::FixStill) return {};
        score.reasons.append(reason);
    }
    bool strides = false;
    double speed = 0;
    in >> height >> preview.pivot >> preview.loops >> preview.sourceRange.first >> preview.sourceRange.end >> strides >>
        speed;
    if (strides) preview.strideSpeed = speed;
    while (!in.atEnd()) {
        Cell cell{.picture = {}, .pick = int(preview.cells.size())};
        qint64 ticks = 0;
        QSize size;
        in >> ticks >> cell.sourceFrame >> cell.isCutOff >> size;
        if (ticks <= 0 || size.isEmpty() || qint64(size.width()) * size.height() > in.device()->bytesAvailable() / 4)
            return {};
        cell.duration = Time(ticks);
        cell.picture = QImage(size, QImage::Format_ARGB32);
        in.readRawData(reinterpret_cast<char*>(cell.picture.bits()), int(cell.picture.sizeInBytes()));
        preview.cells.append(cell);
    }
    if (in.status() != QDataStream::Ok || preview.cells.isEmpty() || height < 1) return {};
    return appraisal;
}

}  // namespace

QString appraisalKey(const Contender& contender) {
    // Reasons are kept in the artist's language, for which one translated phrase stands.
    const QJsonArray all{CYCLEWRIGHT_VERSION,
                         appraisalVersion,
                         labelOf(Remedy::Shorten),
                         identityOf(contender.path),
                         identityOf(contender.stillPath),
                         contender.action,
                         contender.loops ? QJsonValue(*contender.loops) : QJsonValue(),
                         json::Struct().write(contender.matte),
                         keyOf(contender.look)};
    return contentId(QJsonDocument(all).toJson(QJsonDocument::Compact));
}

std::optional<Appraisal> readAppraisal(const QString& cacheFolder, const QString& key) {
    QFile file(folderIn(cacheFolder) + '/' + key);
    if (cacheFolder.isEmpty() || !file.open(QIODevice::ReadOnly)) return {};
    return appraisalIn(qUncompress(file.readAll()));
}

void keepAppraisal(const QString& cacheFolder, const QString& key, const Appraisal& appraisal) {
    constexpr int quickest = 1;  // zlib's level
    if (cacheFolder.isEmpty() || appraisal.problem) return;
    try {
        makeFolder(cacheFolder);
        makeFolder(folderIn(cacheFolder));
        writeAtomically(folderIn(cacheFolder) + '/' + key, qCompress(bytesOf(appraisal), quickest));
    } catch (const Error&) {
        return;  // it is judged again when it is next needed
    }
}

}  // namespace cw
