#include "core/project/brief.h"

#include <QObject>

namespace cw {

const Fields<Brief>& Brief::fields() {
    static const Fields<Brief> table{
        {&Brief::action,
         {.key = "action",
          .placeholder = "NAME",
          .help = QT_TRANSLATE_NOOP("Options", "What the character does"),
          .label = QT_TRANSLATE_NOOP("Options", "Action")}},
        {&Brief::facing,
         {.key = "facing",
          .placeholder = "DIRECTION",
          .help = QT_TRANSLATE_NOOP("Options", "The way that it faces"),
          .label = QT_TRANSLATE_NOOP("Options", "Direction")}},
    };
    return table;
}

}  // namespace cw
