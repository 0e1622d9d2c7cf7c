#include "core/media/colour_table.h"

#include <algorithm>

namespace cw {

std::optional<ColourTable> ColourTable::of(const QList<QImage>& pictures, const QList<QRgb>& order) {
    ColourNumbers used(mostEntries + 1);
    for (const QImage& picture : pictures)
        for (int y = 0; y < picture.height(); ++y) {
            forEachStretch(pixelRow(picture, y), [&](QRgb pixel, size_t, size_t) { used.add(pixel); });
            if (used.colours().size() > mostEntries) return std::nullopt;
        }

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

bool ColourTable::isHard() const {
    return std::ranges::all_of(m_entries, [](QRgb entry) { return entry == 0 || qAlpha(entry) == 255; });
}

std::vector<uchar> ColourTable::indicesOf(const QImage& picture, int lead) const {
    const size_t rowBytes = size_t(lead) + picture.width();
    std::vector<uchar> indices(rowBytes * picture.height());
    for (int y = 0; y < picture.height(); ++y) {
        uchar* __restrict row = &indices[y * rowBytes + lead];
        forEachStretch(pixelRow(picture, y), [&](QRgb pixel, size_t x, size_t count) {
            std::fill_n(row + x, count, m_firstEntries[m_distinct.find(pixel)]);
        });
    }
    return indices;
}

}  // namespace cw
