#include "core/media/natural_order.h"

#include <algorithm>

namespace cw {
namespace {

bool isDigit(QChar letter) {
    return letter >= u'0' && letter <= u'9';
}

/// Removes the digits at the start of `text`, and returns them without leading zeros.
QStringView takeNumber(QStringView& text) {
    QStringView digits(text.begin(), std::find_if_not(text.begin(), text.end(), isDigit));
    text = text.sliced(digits.size());
    while (digits.startsWith(u'0')) digits = digits.sliced(1);
    return digits;
}

}  // namespace

bool naturallyBefore(const QString& left, const QString& right) {
    QStringView a = left, b = right;
    while (!a.isEmpty() && !b.isEmpty()) {
        if (isDigit(a.front()) && isDigit(b.front())) {
            const QStringView first = takeNumber(a), second = takeNumber(b);
            if (first != second) return first.size() != second.size() ? first.size() < second.size() : first < second;
            continue;
        }
        const QChar first = a.front().toCaseFolded(), second = b.front().toCaseFolded();
        if (first != second) return first < second;
        a = a.sliced(1);
        b = b.sliced(1);
    }
    return a.size() != b.size() ? a.isEmpty() : left < right;
}

}  // namespace cw
