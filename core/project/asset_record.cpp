#include "core/project/asset_record.h"

#include "core/base/size_limits.h"
#include "core/project/json_members.h"
#include "core/project/json_text.h"

namespace cw {
namespace json {

struct Moment {
    [[nodiscard]] QJsonValue write(const QDateTime& moment) const { return moment.toUTC().toString(Qt::ISODateWithMs); }
    void read(const QJsonValue& text, QDateTime& moment) const {
        moment = QDateTime::fromString(text.toString(), Qt::ISODateWithMs);
    }
};

template <class Io> void members(Io& io, Asset& asset) {
    io("name", asset.name, Text());
    io("origin", asset.origin, Word{{"imported", "pasted", "sample", "sliced", "generated", "prepared"}});
    io("from", asset.from, Text());
    io("added", asset.added, Moment());
    io("frames", asset.frameCount, Number<int>{0, limits::clipFrames});
    if (asset.frameCount > 0) {
        io("width", asset.size.rwidth(), Number<int>{1, limits::pictureSide});
        io("height", asset.size.rheight(), Number<int>{1, limits::pictureSide});
    }
    io.ifPresent("making", asset.making, AnyObject());
}

}  // namespace json

QByteArray assetToJson(const Asset& asset) {
    return toJsonText(json::Struct().write(asset).toObject());
}

Asset assetFromJson(const QByteArray& text, const QString& subject) {
    Asset asset;
    try {
        json::Struct().read(fromJsonText(text, subject), asset);
    } catch (const json::Fault& fault) {
        throw json::toError(fault, subject);
    }
    return asset;
}

}  // namespace cw
