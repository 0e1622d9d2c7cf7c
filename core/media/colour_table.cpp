#include "core/media/colour_table.h"

namespace cw {
namespace {

QRgb asStored(QRgb pixel) {
    return qAlpha(pixel) == 0 ? 0 : pixel;
}

}  // namespace

std::optional<ColourTable> ColourTable::of(const QList<QImage>& pictures, const QList<QRgb>& order) {
    ColourNumbers used(mostEntries);
    for (const QImage& picture : pictures)
        for (int y = 0; y < picture.height(); ++y)
            for (const QRgb pixel : pixelRow(picture, y))
                if (used.add(asStored(pixel)) == ColourNumbers::none) return std::nullopt;

    QList<QRgb> entries = order;
    for (const QRgb colour : used.colours())
        if (colour != 0 && !order.contains(colour)) entries.append(colour);
    if (used.find(0) != ColourNumbers::none && !order.contains(0)) entries.append(0);
    // From the end, so that as many as can keep their index.
    for (qsizetype at = order.size() - 1; entries.size() > mostEntries; --at)
        if (used.find(entries[at]) == ColourNumbers::none || entries.indexOf(entries[at]) < at) entries.remove(at);
    return ColourTable(std::move(entries));
}

ColourTable::ColourTable(QList<QRgb> entries) : m_entries(std::move(entries)) {
    for (qsizetype entry = 0; entry < m_entries.size(); ++entry)
        if (m_distinct.add(m_entries[entry]) == std::ssize(m_firstEntries)) m_firstEntries.push_back(uchar(entry));
}

void ColourTable::index(std::span<const QRgb> pixels, uchar* __restrict indices) const {
    for (const QRgb pixel : pixels) *indices++ = m_firstEntries[m_distinct.find(asStored(pixel))];
}

}  // namespace cw
