#include "widgets/style/style_pages.h"

#include "widgets/style/bible/bible_page.h"
#include "widgets/style/board/board_page.h"
#include "widgets/style/pixelate/pixelate_page.h"

#include <QObject>

namespace cw {

QList<StylePageKind> stylePages() {
    return {
        {"style.page.bible", QObject::tr("&Bible"), Qt::Key_F5, makeBiblePage},
        {"style.page.pixelate", QObject::tr("&Pixelate"), Qt::Key_F6, makePixelatePage},
        {"style.page.board", QObject::tr("B&oard"), Qt::Key_F7, makeBoardPage},
    };
}

}  // namespace cw
