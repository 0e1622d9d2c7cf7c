#include "widgets/common/style/native_height_form.h"

#include "core/base/size_limits.h"
#include "core/ops/dressing.h"
#include "core/project/edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/question.h"
#include "widgets/common/session.h"

#include <QBoxLayout>

namespace cw {
namespace {

constexpr int leastHeight = 8, mostOffered = 3;
constexpr const char* heightProperty = "offeredHeight";

}  // namespace

NativeHeightForm::NativeHeightForm(Session& session)
    : Form([&session] { return session.newGesture(); }), m_session(session), m_words(makeLabel({}, "muted")),
      m_offers(new QHBoxLayout) {
    auto* offers = new QWidget;
    offers->setLayout(m_offers);
    m_offers->setContentsMargins({});
    m_offers->setSpacing(4);
    m_words->setWordWrap(true);
    addNumber(
        {"height", "", QT_TRANSLATE_NOOP("Options", "The character's height in pixels, in all its animations"),
         leastHeight, limits::clipSide, QT_TRANSLATE_NOOP("Options", "Height")},
        tr(" px"), [this] { return entry() ? entry()->recipe.height : 0; },
        [this](const QVariant& height, int gesture) { change(height.toInt(), gesture); })
        ->setAccessibleName(tr("Native height"));
    addRow(tr("Its grid"), offers);
    addRow({}, m_words);
    for (const auto signal : {&Session::changed, &Session::currentAnimationChanged, &Session::assetsChanged})
        connect(&session, signal, this, &NativeHeightForm::follow);
    connect(&m_finder, &JobRunner::failed, this, [this](const Error& error) { offer(error.cause, {}); });
}

const AnimationEntry* NativeHeightForm::entry() const {
    return m_session.project().animation(m_session.currentAnimation());
}

void NativeHeightForm::showEvent(QShowEvent*) {
    follow();
}

void NativeHeightForm::follow() {
    if (!isVisible() || !entry()) return;
    refresh();
    for (QToolButton* button : findChildren<QToolButton*>())
        button->setChecked(button->property(heightProperty) == entry()->recipe.height);
    const SheetItem item = itemOf(m_session.project(), *entry(), m_session.paths());
    const Question question{item.entry.id, item.sourcePath, item.matte, item.entry.recipe.track};
    if (std::exchange(m_asked, question) == question) return;
    m_finder.abandon();
    if (item.entry.recipe.picks.isEmpty()) return offer(tr("This clip has not been cut yet."), {});
    offer(tr("Looking for the clip's own grid…"), {});
    const auto work = [item, renderer = m_session.renderer()](const Job& job) {
        return nativeHeightsOf(item, *renderer, job);
    };
    m_finder.start(item.entry.name, work, [this](const QList<int>& heights) {
        offer(heights.isEmpty() ? tr("This clip shows no pixel grid. It is redrawn at the height that you give.")
                                : QString(),
              heights);
        follow();
    });
}

void NativeHeightForm::offer(const QString& words, const QList<int>& heights) {
    m_words->setText(words);
    m_words->setVisible(!words.isEmpty());
    clearLayout(*m_offers);
    for (const int height : heights.mid(0, mostOffered)) {
        auto* button = new QToolButton;
        button->setProperty("role", "toggle");
        button->setProperty(heightProperty, height);
        button->setText(tr("%1 px").arg(height));
        button->setToolTip(height == heights.first() ? tr("The height at which the clip's own pixels fit best")
                                                     : tr("A runner-up: the clip's pixels may also be read this way"));
        button->setCheckable(true);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QToolButton::clicked, this, [this, height] { change(height, -1); });
        m_offers->addWidget(button);
    }
    m_offers->addStretch();
    setRowShown(*m_offers->parentWidget(), !heights.isEmpty());
}

void NativeHeightForm::change(int height, int gesture) {
    if (!entry()) return;
    if (height != entry()->recipe.height && resizeSpoilsPaint(m_session.project(), entry()->character, height))
        ask(*this, tr("Change height"),
            tr("This character has paint on its final pixels. At %1 px the paint is stretched and no longer fits the "
               "pixels under it.")
                .arg(height),
            {{tr("Resize anyway"), QMessageBox::DestructiveRole, [this, height] { resizeTo(height, -1); }}});
    else
        resizeTo(height, gesture);
    follow();
}

/// A run of steps is scaled from where it began, or the rounding of each would leave boxes and nudges behind.
void NativeHeightForm::resizeTo(int height, int gesture) {
    if (!entry()) return;
    const auto resized = [this](int to) { return withCharacterHeight(m_unresized, entry()->character, to); };
    if (resized(entry()->recipe.height) != m_session.project()) m_unresized = m_session.project();
    m_session.apply(tr("Change height"), resized(height), gesture);
}

}  // namespace cw
