#include "widgets/style/style_pages.h"

#include "widgets/style/bible/bible_page.h"

#include <QObject>

namespace cw {

QList<StylePageKind> stylePages() {
    return {
        {"style.page.bible", QObject::tr("&Bible"), Qt::Key_F5, makeBiblePage},
    };
}

}  // namespace cw
