#include "core/sprite/still/still_options.h"

#include <QObject>

namespace cw {

const Fields<StillOptions>& StillOptions::fields() {
    static const Fields<StillOptions> table{
        {&StillOptions::key,
         {.key = "backdrop",
          .placeholder = "COLOUR",
          .help =
              QT_TRANSLATE_NOOP("Options", "The still's backdrop, as #00ff00; auto takes one that the character lacks"),
          .label = QT_TRANSLATE_NOOP("Options", "Backdrop")}},
        {&StillOptions::size,
         {"figure-size", "PERCENT", QT_TRANSLATE_NOOP("Options", "Of the largest size that leaves room for the action"),
          30, 130, QT_TRANSLATE_NOOP("Options", "Figure size")}},
    };
    return table;
}

}  // namespace cw
