#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace cw {

struct SheetPlace {
    QString folder, name;
};

/// Asks where a sheet should go, and then whether to replace either of its files if it is there. Returns at once;
/// `chosen` is called later, unless the artist backs out.
void askForSheetPlace(QWidget* parent, const SheetPlace& suggested, std::function<void(const SheetPlace&)> chosen);

/// "NAME.png and NAME.json", or just the one that is given.
[[nodiscard]] QString listFileNames(const QStringList& paths);

}  // namespace cw
