#include "widgets/generate/atelier.h"

#include "core/base/names.h"
#include "core/generate/queue/order_queue.h"
#include "core/media/clip.h"
#include "core/ops/generate/intake.h"
#include "core/project/edits.h"

#include <QCache>
#include <QFileInfo>

namespace cw {
namespace {

constexpr int pictureSide = 1024;        // px
constexpr int cacheKibibytes = 256'000;  // some sixty pictures of that size

QImage firstPictureOf(const QString& path) {
    const QImage picture = Clip(path).frame(0).picture();
    const bool fits = picture.width() <= pictureSide && picture.height() <= pictureSide;
    return fits ? picture : picture.scaled(pictureSide, pictureSide, Qt::KeepAspectRatio, Qt::SmoothTransformation);
}

}  // namespace

struct Atelier::Pictures {
    QCache<QString, QImage> read{cacheKibibytes};
    QSet<QString> asked;  // and not yet read, or unreadable
    QThreadPool reader;
};

Atelier::Atelier(Outfitter& supplier)
    : outfitter(supplier), session(supplier.session()), m_pictures(std::make_shared<Pictures>()) {
    m_pictures->reader.setMaxThreadCount(1);
    const auto followStore = [this] {
        appraiser.reset(session.hasProject() && !session.isReadOnly() ? session.store()->cacheFolder() : QString());
    };
    connect(&session, &Session::projectReplaced, this, followStore);
    connect(&session, &Session::saved, this, [this, followStore, folder = QString()]() mutable {
        if (std::exchange(folder, session.folder()) != session.folder()) followStore();
    });
    connect(&session, &Session::assetsChanged, this, [this] { m_pictures->asked.clear(); });
    connect(&session, &Session::changed, this, [this] {
        if (!session.project().character(m_character)) m_character = session.project().characters.value(0).id;
        emit changed();
    });
    connect(&session, &Session::currentAnimationChanged, this, [this] {
        if (const AnimationEntry* entry = session.project().animation(session.currentAnimation()))
            setCharacter(entry->character);
    });
}

Atelier::~Atelier() {
    m_pictures->reader.clear();
    m_pictures->reader.waitForDone();
}

void Atelier::setCharacter(const QString& id) {
    if (id == m_character || !session.project().character(id)) return;
    m_character = id;
    emit changed();
}

Project Atelier::withNewCharacter(const QString& id) const {
    QStringList taken;
    for (const Character& each : session.project().characters) taken.append(each.name);
    return withCharacter(session.project(), {id, distinctName(tr("character"), taken)});
}

void Atelier::addCharacter() {
    const QString id = newId();
    session.apply(tr("Add a character"), withNewCharacter(id));
    setCharacter(id);
}

QString Atelier::needCharacter() {
    if (m_character.isEmpty()) addCharacter();
    return m_character;
}

Design Atelier::design() const {
    return session.project().generating.designs.value(m_character);
}

void Atelier::edit(const QString& label, const std::function<void(Design&)>& change, int gesture) {
    Design next = design();
    change(next);
    if (next == design()) return;
    const QString id = m_character.isEmpty() ? newId() : m_character;
    Project project = m_character.isEmpty() ? withNewCharacter(id) : session.project();
    project.generating.designs[id] = next;
    session.apply(label, project, gesture);
}

QList<Order> Atelier::ordersOf(const QString& kind) const {
    QList<Order> found;
    for (const Order& order : session.orders().orders())
        if (order.purpose.kind == kind && order.purpose.character == m_character) found.append(order);
    return found;
}

QImage Atelier::picture(const QString& assetId) {
    if (const QImage* picture = m_pictures->read[assetId]) return *picture;
    if (assetId.isEmpty() || m_pictures->asked.contains(assetId)) return {};
    m_pictures->asked.insert(assetId);
    const auto keep = [this, assetId](const QImage& picture) {
        m_pictures->asked.remove(assetId);
        m_pictures->read.insert(assetId, new QImage(picture), picture.sizeInBytes() / 1024 + 1);
        emit pictureArrived(assetId);
    };
    const Task task = makeTask([path = session.pathOf(assetId)](const Job&) { return firstPictureOf(path); }, keep);
    // A missing or damaged asset is reported with the project's other problems.
    m_pictures->reader.start([this, task] {
        if (const Ending ending = attempt({}, task, Job()); ending.delivery)
            QMetaObject::invokeMethod(this, ending.delivery, Qt::QueuedConnection);
    });
    return {};
}

void Atelier::takeFile(const QString& path, const std::function<void(const Asset&)>& then) {
    if (!session.hasProject()) return;
    session.jobs().add(
        tr("Import %1").arg(QFileInfo(path).fileName()),
        [store = session.store(), path](const Job& job) { return takeIn(*store, path, job); },
        [this, then](const Asset& asset) {
            session.refreshAssets();
            then(asset);
        });
}

}  // namespace cw
