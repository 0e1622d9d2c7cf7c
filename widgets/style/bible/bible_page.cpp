#include "widgets/style/bible/bible_page.h"

#include "core/project/style_edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/session.h"
#include "widgets/common/side_layout.h"
#include "widgets/style/style_page.h"

namespace cw {

StylePage* makeBiblePage(Session& session) {
    auto* page = new StylePage;
    auto* form = new Form([&session] { return session.newGesture(); });
    form->addFields<StyleOptions>([&session] { return session.project().bible.style; },
                                  [&session](const StyleOptions& style, const FieldInfo& field, int gesture) {
                                      StyleBible bible = session.project().bible;
                                      bible.style = style;
                                      session.apply(labelOf(field), withBible(session.project(), bible), gesture);
                                  });
    form->refresh();
    QObject::connect(&session, &Session::changed, form, &Form::refresh);
    arrangeWithSide(*page, makeFrame("well"), form, nullptr);
    return page;
}

}  // namespace cw
