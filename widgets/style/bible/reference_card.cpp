#include "widgets/style/bible/reference_card.h"

#include "core/media/clip.h"
#include "core/ops/bible/references.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QPointer>

namespace cw {
namespace {

constexpr int cardHeight = 112, titleHeight = 24, corner = 6, inset = 4;  // logical px

QStringList pictureEndings() {
    return {"png", "jpg", "jpeg", "webp", "bmp", "gif", "ase", "aseprite"};
}

QImage smallPictureAt(const QString& path) {
    constexpr int largestSide = 512;  // px; more than a card has at any display ratio
    const QImage picture = Clip(path).frame(0).picture();
    if (std::max(picture.width(), picture.height()) <= largestSide) return picture;
    return picture.scaled(picture.size().scaled(largestSide, largestSide, Qt::KeepAspectRatio).expandedTo({1, 1}),
                          Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

}  // namespace

ReferenceCard::ReferenceCard(Session& session, QString kind, QAction* further)
    : m_session(session), m_kind(std::move(kind)), m_browse(makeAction("", tr("Choose a file…"), {}, {}, this)),
      m_paste(makeAction("", tr("Paste"), {}, {QKeySequence::Paste}, this)),
      m_remove(makeAction("", tr("Remove"), {}, {QKeySequence::Delete}, this)), m_further(further) {
    setText(referenceLabel(m_kind));
    setAccessibleName(tr("Reference: %1").arg(text()));
    setToolTip(plainTip(referenceHelp(m_kind)));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setAcceptDrops(true);
    setProperty("dropEndings", pictureEndings());
    addLocalActions(*this, {m_paste, m_remove});

    connect(this, &QAbstractButton::clicked, this, &ReferenceCard::showMenu);
    connect(m_browse, &QAction::triggered, this, &ReferenceCard::browse);
    connect(m_remove, &QAction::triggered, this, [this] { choose({}); });
    connect(m_paste, &QAction::triggered, this, [this] {
        const QMimeData* content = QGuiApplication::clipboard()->mimeData();
        if (content && takeContent(*content)) return;
        m_session.report({tr("Nothing to paste"), tr("The clipboard holds no picture."),
                          tr("Copy one in your file manager, or in any program.")});
    });
    connect(&m_reader, &JobRunner::failed, this, [this] {
        m_isUnreadable = true;
        update();
    });
    connect(&session, &Session::assetsChanged, this, [this] {
        if (m_isUnreadable) m_path.clear();  // it may be back
    });
    for (const auto signal : {&Session::changed, &Session::assetsChanged, &Session::stateChanged})
        connect(&session, signal, this, &ReferenceCard::follow);
}

QSize ReferenceCard::sizeHint() const {
    return {cardHeight, cardHeight};
}

QString ReferenceCard::asset() const {
    return m_session.project().bible.references.value(m_kind);
}

void ReferenceCard::showEvent(QShowEvent*) {
    follow();
}

void ReferenceCard::follow() {
    if (!isVisible() || !m_session.hasProject()) return;
    setEnabled(!m_session.isReadOnly());
    setAccessibleDescription(m_session.store()->assets().find(asset()).value_or(Asset()).name);
    const QString path = asset().isEmpty() ? QString() : m_session.pathOf(asset());
    const bool isLost = !asset().isEmpty() && m_session.isMissing(asset());
    update();
    if (std::exchange(m_path, path) == path && !isLost && !path.isEmpty()) return;
    m_reader.abandon();
    m_picture = m_fitted = {};
    m_isUnreadable = isLost;
    if (path.isEmpty() || isLost) return;
    m_reader.start(
        path, [path](const Job&) { return smallPictureAt(path); },
        [this](const QImage& picture) {
            m_picture = picture;
            update();
        });
}

void ReferenceCard::showMenu() {
    constexpr int mostOffered = 30;  // the newest; a longer menu would leave the screen
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(m_browse);
    QMenu* own = menu->addMenu(tr("From the project"));
    const QList<Asset> assets = m_session.assets();
    for (auto each = assets.rbegin(); each != assets.rend() && own->actions().size() < mostOffered; ++each) {
        if (!mayBeReference(*each) || m_session.isMissing(each->id)) continue;
        QAction* offer =
            own->addAction(QString(each->name).replace('&', "&&"), this, [this, id = each->id] { choose(id); });
        const auto showSmall = [this, offer, id = each->id] {
            offer->setIcon(QPixmap::fromImage(m_session.thumbnail(id)));
        };
        connect(&m_session, &Session::thumbnailsChanged, offer, showSmall);
        showSmall();
    }
    own->setEnabled(!own->isEmpty());
    menu->addAction(m_paste);
    if (!asset().isEmpty()) {
        menu->addSeparator();
        if (m_further) menu->addAction(m_further);
        menu->addAction(m_remove);
    }
    menu->popup(mapToGlobal(rect().bottomLeft()));
}

void ReferenceCard::browse() {
    auto* dialog =
        new QFileDialog(this, accessibleName(), {}, tr("Pictures (%1)").arg("*." + pictureEndings().join(" *.")));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) { takeIn(path); });
    dialog->open();
}

template <class Source> void ReferenceCard::takeIn(const Source& source) {
    m_session.jobs().add(
        accessibleName(),
        [store = m_session.store(), source](const Job& job) { return takeInReference(*store, source, job); },
        [&session = m_session, self = QPointer(this)](const Asset& taken) {
            session.refreshAssets();
            if (self) self->choose(taken.id);
        });
}

bool ReferenceCard::takeContent(const QMimeData& content) {
    if (const QUrl url = content.urls().value(0); url.isLocalFile()) {
        takeIn(url.toLocalFile());
        return true;
    }
    const auto picture = content.imageData().value<QImage>();
    if (!picture.isNull()) takeIn(picture);
    return !picture.isNull();
}

void ReferenceCard::choose(const QString& assetId) {
    m_session.apply((assetId.isEmpty() ? tr("Remove a reference: %1") : tr("Set a reference: %1")).arg(text()),
                    withReference(m_session.project(), m_kind, assetId));
}

void ReferenceCard::dragEnterEvent(QDragEnterEvent* event) {
    dragMoveEvent(event);
}

void ReferenceCard::dragMoveEvent(QDragMoveEvent* event) {
    if (!event->mimeData()->urls().value(0).isLocalFile() && !event->mimeData()->hasImage()) return;
    // Accepting a proposed move would let the file manager delete the picture.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_isAimedAt = true;
    update();
}

void ReferenceCard::dragLeaveEvent(QDragLeaveEvent*) {
    m_isAimedAt = false;
    update();
}

void ReferenceCard::dropEvent(QDropEvent* event) {
    dragLeaveEvent(nullptr);
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(takeContent(*event->mimeData()));
}

void ReferenceCard::drawPicture(QPainter& painter, const QRect& area) {
    const double ratio = devicePixelRatioF();
    QSize pixels = m_picture.size().scaled(area.size() * ratio, Qt::KeepAspectRatio).expandedTo({1, 1});
    const int times = pixels.width() / m_picture.width();
    if (times > 0) pixels = m_picture.size() * times;
    if (m_fitted.size() != pixels)
        m_fitted = m_picture.scaled(pixels, Qt::IgnoreAspectRatio,
                                    times > 0 ? Qt::FastTransformation : Qt::SmoothTransformation);
    m_fitted.setDevicePixelRatio(ratio);
    const QSize spare = area.size() - m_fitted.deviceIndependentSize().toSize();
    painter.drawImage(area.topLeft() + QPoint(spare.width(), spare.height()) / 2, m_fitted);
}

void ReferenceCard::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool isLit = isEnabled() && (hasFocus() || underMouse() || m_isAimedAt), isEmpty = asset().isEmpty();
    painter.setBrush(m_isAimedAt ? colours().picked : colours().well);
    painter.setPen(QPen(isLit     ? colours().accent
                        : isEmpty ? colours().faint
                                  : colours().line,
                        1, isEmpty ? Qt::DashLine : Qt::SolidLine));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), corner, corner);
    const QRect area = rect().adjusted(inset, inset, -inset, -titleHeight);
    if (!m_picture.isNull()) drawPicture(painter, area);
    painter.setPen(m_isUnreadable ? colours().danger : colours().muted);
    if (isEmpty || m_isUnreadable)
        painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap,
                         isEmpty ? tr("Drop a picture, or click") : tr("Missing or damaged"));
    painter.setPen(m_kind == "avoid" ? colours().danger : colours().text);
    painter.drawText(QRect(0, height() - titleHeight, width(), titleHeight - 2), Qt::AlignCenter,
                     fontMetrics().elidedText(text(), Qt::ElideRight, area.width()));
}

}  // namespace cw
