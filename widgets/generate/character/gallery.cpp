#include "widgets/generate/character/gallery.h"

#include "core/generate/queue/order_queue.h"
#include "core/ops/generate/guises_approval.h"
#include "widgets/common/canvas/zoom_button.h"
#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/common/form.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/character/gallery_tiles.h"
#include "widgets/generate/character/guise_form.h"
#include "widgets/generate/character/picture_view.h"
#include "widgets/generate/character/styled_glimpse.h"

#include <QBoxLayout>

namespace cw {
namespace {

constexpr int slotSide = 74, candidateSide = 84;  // px; six slots fit a window of 768

QFrame* framed(const char* role, QWidget* content) {
    QFrame* frame = makeFrame(role);
    auto* box = new QVBoxLayout(frame);
    box->setContentsMargins(6, 6, 6, 0);
    box->addWidget(content);
    return frame;
}

}  // namespace

Gallery::Gallery(Atelier& atelier)
    : m_atelier(atelier),
      m_slots(new TileList(atelier, tr("Picture and turnaround"), QListView::TopToBottom, slotSide)),
      m_candidates(new TileList(atelier, tr("Candidates"), QListView::LeftToRight, candidateSide)),
      m_view(new PictureView(tr("Candidate"))), m_glimpse(new StyledGlimpse(atelier)),
      m_facing(makeFacingForm(atelier)), m_title(makeShortLabel({}, "strong")) {
    makeActions();
    QAction* describe = makeAction("", tr("Describe one"), {}, {}, this);
    connect(describe, &QAction::triggered, this, &Gallery::descriptionWanted);
    QAction* bring = makeAction("", tr("Use my own picture…"), {}, {}, this);
    connect(bring, &QAction::triggered, m_own, &QAction::trigger);
    addWidget(new EmptyPage(tr("Describe a character, or drop a picture of one"), {describe, bring}));

    auto* views = new QHBoxLayout;
    views->addWidget(m_view, 1);
    views->addWidget(m_glimpse);
    auto* column = new QVBoxLayout;
    column->addWidget(makeBar());
    column->addLayout(views, 1);
    column->addWidget(framed("bottom", m_candidates));
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(framed("rail", m_slots));
    row->addLayout(column, 1);
    addWidget(page);

    connect(m_slots, &TileList::chosen, this, &Gallery::refresh);
    connect(m_candidates, &TileList::chosen, this, &Gallery::showCandidate);
    connect(m_candidates, &TileList::doubleClicked, m_approve, &QAction::trigger);
    connect(&atelier, &Atelier::pictureArrived, this, &Gallery::showCandidate);
}

void Gallery::makeActions() {
    const auto add = [this](const QString& text, const QString& icon, const std::function<void()>& work) {
        QAction* action = makeAction("", text, icon, {}, this);
        connect(action, &QAction::triggered, this, work);
        return action;
    };
    m_approve = add(tr("Approve"), {}, [this] { approve(); });
    setKeys(*m_approve, {Qt::Key_Return, Qt::Key_Enter});
    addLocalActions(*m_candidates, {m_approve});
    m_onward = add(tr("Next: Still"), {}, [this] { emit m_atelier.stepWanted(Atelier::Step::Still); });
    m_own = add(tr("Use a picture of your own…"), "open", [this] {
        askForPicture(*this, tr("Choose a picture"),
                      [this](const QString& path) { approveFiles(m_atelier, slot(), {path}); });
    });
    m_refer =
        add(tr("Use as a reference"), "duplicate", [this] { addReference(m_atelier, m_candidates->current().asset); });
    m_mirror = add(tr("It faces the other way"), "mirror", [this] {
        m_atelier.edit(tr("Mirror a view"),
                       [this](Design& design) { design = withViewMirrored(design, slot().value()); });
    });
    m_clear = add(tr("Take back the approval"), "close", [this] {
        m_atelier.edit(tr("Clear a view"), [this](Design& design) { design = withoutView(design, slot().value()); });
    });
}

QWidget* Gallery::makeBar() {
    QFrame* bar = makeFrame("top");
    bar->setFixedHeight(PictureView::barHeight);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(12, 0, 8, 0);
    row->setSpacing(4);
    row->addWidget(m_title, 1);
    row->addWidget(m_facing, 0, Qt::AlignVCenter);
    for (QAction* action : {m_mirror, m_clear, m_refer, m_own}) m_buttons.append({action, makeToolButton(action)});
    m_buttons.append({{m_approve, makeButton(m_approve, "primary")}, {m_onward, makeButton(m_onward)}});
    for (const auto& [action, button] : std::as_const(m_buttons)) {
        if (action == m_approve) row->addWidget(m_view->zoomButton());
        row->addWidget(button);
    }
    return bar;
}

PictureSlot Gallery::slot() const {
    return directionNamed(m_slots->current().key);
}

void Gallery::chooseSlot(const QString& key) {
    m_slots->choose(key);
    refresh();
}

void Gallery::chooseSlotAt(QPoint place) {
    const QModelIndex index = m_slots->indexAt(m_slots->viewport()->mapFromGlobal(place));
    if (m_slots->isVisible() && index.isValid()) chooseSlot(m_slots->tiles().at(index.row()).key);
}

void Gallery::refresh() {
    m_slots->present(slotTiles(m_atelier));
    const QList<PictureTile> candidates = candidateTiles(m_atelier, slot());
    m_candidates->present(candidates);
    m_candidates->parentWidget()->setVisible(!candidates.isEmpty());
    m_slots->parentWidget()->setVisible(m_slots->count() > 1);
    setCurrentIndex(m_slots->count() == 1 && candidates.isEmpty() ? 0 : 1);
    setFocusProxy(currentIndex() == 0 ? nullptr : candidates.isEmpty() ? m_slots : m_candidates);

    const QString approved = approvedIn(m_atelier, slot());
    const bool isOtherSlot = std::exchange(m_shownSlot, m_slots->current().key) != m_slots->current().key;
    if (std::exchange(m_shownApproval, approved) != approved || isOtherSlot) {
        const auto found = std::ranges::find(candidates, approved, &PictureTile::asset);
        if (found != candidates.end() && !approved.isEmpty()) m_candidates->choose(found->key);
    }
    showCandidate();
    if (isOtherSlot) emit slotChanged();
}

void Gallery::showCandidate() {
    if (!isVisible()) return;
    const PictureSlot view = slot();
    const PictureTile tile = m_candidates->count() > 0 ? m_candidates->current() : m_slots->current();
    const bool hasPicture = !tile.asset.isEmpty(), isApproved = hasPicture && tile.icon == "done";
    const QString invitation = tr("No picture of this view yet. Have one made, or drop your own here.");
    const QString words = hasPicture ? QString() : tile.note.isEmpty() ? invitation : tile.note;
    m_view->present(
        m_atelier.picture(tile.asset),
        m_atelier.session.isMissing(tile.asset) && hasPicture ? tr("The project's copy is missing or damaged.") : words,
        tile.isMirrored);
    m_glimpse->present(tile.asset, tile.isMirrored);
    m_title->setText(view ? tr("%1 view, facing %2").arg(slotLabel(view), labelOf(*view).toLower()) : slotLabel({}));

    const bool isEditable = !m_atelier.session.isReadOnly(),
               isOwnView = view && isApproved && m_candidates->count() > 0;
    m_approve->setEnabled(isEditable && hasPicture && !isApproved);
    m_onward->setEnabled(isApproved);
    m_own->setEnabled(isEditable);
    m_refer->setEnabled(isEditable && hasPicture && !m_atelier.design().guise.references.contains(tile.asset));
    m_mirror->setEnabled(isEditable && isOwnView && mirrorOf(*view) != *view);
    m_clear->setEnabled(isEditable && isOwnView);
    for (const auto& [action, button] : std::as_const(m_buttons)) button->setVisible(action->isEnabled());
    m_facing->setVisible(!view && isApproved);
    m_facing->refresh();
}

void Gallery::approve() {
    m_candidates->setFocus();
    approvePicture(m_atelier, slot(), m_candidates->current().asset, [this, approved = slot()] {
        if (approved && approved == slot()) goToWaitingView();
    });
}

void Gallery::goToWaitingView() {
    const QList<PictureTile> tiles = slotTiles(m_atelier);
    const auto waiting = std::ranges::find(tiles, true, &PictureTile::isDimmed);
    if (waiting != tiles.end()) chooseSlot(waiting->key);
}

void Gallery::showOrders(const QStringList& ids) {
    const Order* order = m_atelier.session.orders().find(ids.value(0));
    if (!order) return;
    const QString id = order->id;
    chooseSlot(order->purpose.facing);
    m_candidates->choose(id);
    showCandidate();
}

}  // namespace cw
