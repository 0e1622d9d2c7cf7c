#pragma once

#include "core/media/colour_numbers.h"

#include <optional>

namespace cw {

/// The entries of an indexed file that holds some Format_ARGB32 pictures without loss. All clear pixels share the entry
/// 0x00000000.
class ColourTable {
public:
    static constexpr int mostEntries = 256;

    /// It starts with `order`, which may repeat a colour. Then come the pictures' other colours, and clear last. If
    /// that is too long, the entries that no pixel needs go. Nothing if the pictures have too many colours even so.
    [[nodiscard]] static std::optional<ColourTable> of(const QList<QImage>& pictures, const QList<QRgb>& order);

    [[nodiscard]] const QList<QRgb>& entries() const { return m_entries; }
    /// Whether each entry is solid or clear.
    [[nodiscard]] bool isHard() const;
    /// A byte for each pixel of one of those pictures or a part of one, with `lead` zeros before each row.
    [[nodiscard]] std::vector<uchar> indicesOf(const QImage& picture, int lead = 0) const;

private:
    explicit ColourTable(QList<QRgb> entries);

    QList<QRgb> m_entries;
    ColourNumbers m_distinct{mostEntries};
    std::vector<uchar> m_firstEntries;  ///< by the numbers of those
};

}  // namespace cw
