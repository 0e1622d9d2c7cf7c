#include "core/project/colour_forms.h"

#include "core/project/json_members.h"

#include <QColor>

namespace cw::json {
namespace {

struct HexColour {
    [[nodiscard]] QJsonValue write(QRgb colour) const { return QColor(colour).name(); }
    void read(const QJsonValue& json, QRgb& colour) const {
        const QColor named = QColor::fromString(json.toString());
        if (!named.isValid()) throw Fault{QObject::tr("a colour such as \"#1a2b3c\"")};
        colour = named.rgb();
    }
};

}  // namespace

QJsonValue ColourList::write(const Colours& colours) const {
    return ListOf{HexColour()}.write(colours);
}

void ColourList::read(const QJsonValue& json, Colours& colours) const {
    if (json.toArray().size() > largestPalette) throw Fault{QObject::tr("at most %1 colours").arg(largestPalette)};
    ListOf{HexColour()}.read(json, colours);
}

QJsonValue ColourSwaps::write(const QMap<QRgb, QRgb>& swaps) const {
    QJsonObject object;
    for (const auto& [from, to] : swaps.asKeyValueRange()) object.insert(QColor(from).name(), HexColour().write(to));
    return object;
}

void ColourSwaps::read(const QJsonValue& json, QMap<QRgb, QRgb>& swaps) const {
    const QJsonObject object = objectOf(json);
    for (const QString& key : object.keys())
        within(key, [&] {
            QRgb from = 0;
            HexColour().read(key, from);
            HexColour().read(object[key], swaps[from]);
        });
}

}  // namespace cw::json
