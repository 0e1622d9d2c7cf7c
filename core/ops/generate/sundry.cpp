#include "core/ops/generate/sundry.h"

#include "core/generate/queue/inspection.h"
#include "core/ops/generate/style.h"
#include "core/project/store.h"

#include <QDir>

namespace cw {
namespace {

constexpr auto pictureKey = "picture", styleKey = "style", mediumKey = "medium";

QString referenceKey(int number) {
    return QString("reference %1").arg(number);
}

/// From a slot to the direction that the character faces in it. A camera on its right sees it face east.
QMap<QString, QString> viewsForMeshes() {
    return {{"back_image_url", "n"}, {"right_image_url", "e"}, {"left_image_url", "w"}, {referenceKey(1), "e"},
            {referenceKey(2), "n"},  {referenceKey(3), "se"},  {referenceKey(4), "ne"}};
}

void addReferences(QList<FileSlot>& places, const Model& model, const Control& control) {
    constexpr int mostShown = 5;
    const int room = control.type == Control::Type::Files ? int(control.most.value_or(mostShown)) : 1;
    Control further = control;
    int number = 0;
    for (int place = 0; place < std::min(room, mostShown); ++place, further.isRequired = false) {
        if (place == 0 && !model.control(Role::Image)) {
            places.prepend({pictureKey, QObject::tr("Picture"), Medium::Image, further});
            continue;
        }
        ++number;
        places.append({referenceKey(number), QObject::tr("Reference %1").arg(number), Medium::Image, further});
    }
}

}  // namespace

QList<FileSlot> fileSlotsOf(const Model& model) {
    QList<FileSlot> places;
    for (const Control& control : model.controls) {
        if (control.role == Role::Image)
            places.prepend({pictureKey, QObject::tr("Picture"), Medium::Image, control});
        else if (control.role == Role::References)
            addReferences(places, model, control);
        else if (control.role == Role::EndImage)
            places.append({"end", QObject::tr("End picture"), Medium::Image, control});
        else if (control.role == Role::Mask)
            places.append({"mask", QObject::tr("Mask"), Medium::Image, control});
        else if (control.role == Role::Clip)
            places.append({"clip", QObject::tr("Clip"), Medium::Video, control});
        else if (control.role == Role::Mesh)
            places.append({"mesh", QObject::tr("Mesh"), Medium::Mesh, control});
        else if (control.role == Role::Style)
            places.append({styleKey, QObject::tr("Style"), Medium::Style, control});
        else if (control.role == Role::None &&
                 (control.type == Control::Type::File || control.type == Control::Type::Files))
            places.append({control.key, control.label,
                           control.key.contains("audio")   ? Medium::Sound
                           : control.key.contains("video") ? Medium::Video
                                                           : Medium::Image,
                           control});
    }
    return places;
}

bool isOfMedium(const Asset& asset, Medium medium) {
    if (medium == Medium::Image) return asset.frameCount == 1;
    if (medium == Medium::Video) return asset.frameCount > 1;
    return asset.frameCount == 0 && asset.making.value(mediumKey) == wordOf(medium);
}

SlotFiles filesFor(const Model& model, const SlotFiles& chosen, const Guise& guise) {
    const bool isMesh = model.medium == Medium::Mesh;
    const QString front = guise.views.value("s");
    SlotFiles files;
    for (const FileSlot& slot : fileSlotsOf(model)) {
        QString usual;
        if (slot.key == pictureKey && (isMesh || slot.control.isRequired))
            usual = isMesh && !front.isEmpty() ? front : guise.picture;
        else if (slot.key == styleKey)
            usual = guise.style;
        else if (isMesh && !front.isEmpty() && files.value(pictureKey) == front)
            usual = guise.views.value(viewsForMeshes().value(slot.key));
        files[slot.key] = chosen.value(slot.key, usual);
    }
    return files;
}

Wish withSlotFiles(Wish wish, const Model& model, const SlotFiles& files) {
    const QMap<Role, QString Wish::*> members{{Role::EndImage, &Wish::endImage},
                                              {Role::Mask, &Wish::mask},
                                              {Role::Clip, &Wish::clip},
                                              {Role::Mesh, &Wish::mesh},
                                              {Role::Style, &Wish::style}};
    for (const FileSlot& slot : fileSlotsOf(model)) {
        const QString asset = files.value(slot.key);
        if (asset.isEmpty()) continue;
        if (slot.key == pictureKey)
            wish.image = asset;
        else if (slot.control.role == Role::References)
            wish.references.append(asset);
        else if (members.contains(slot.control.role))
            wish.*members[slot.control.role] = asset;
        else if (slot.control.type == Control::Type::Files)
            wish.settings[slot.key] = QJsonArray{fileOf(asset)};
        else
            wish.settings[slot.key] = fileOf(asset);
    }
    return wish;
}

bool isOpenSlot(const Model& model, const FileSlot& slot, SlotFiles files) {
    files[slot.key] = "any";
    return !valueOf(model, slot.control, withSlotFiles({}, model, files)).isNull();
}

Asset takeInAs(Store& store, const QString& path, Medium medium, const Job& job) {
    const QString native = QDir::toNativeSeparators(path);
    const Inspection found = inspect(path, job.part(0, 0.5));
    const Asset record{.name = QFileInfo(path).fileName(),
                       .from = native,
                       .size = found.size,
                       .frameCount = found.frameCount,
                       .making = found.frameCount > 0 ? QJsonObject() : QJsonObject{{mediumKey, wordOf(medium)}}};
    if (!found.media.contains(medium) || !isOfMedium(record, medium))
        throw Error(native, QObject::tr("It is not the kind of file that goes here."), QObject::tr("Choose another."));
    return store.addAsset(record, {path}, job.part(0.5, 1)).asset;
}

QList<Order> sundryOrders(const QList<Order>& orders) {
    QList<Order> found;
    for (const Order& order : orders)
        if (order.purpose.kind.isEmpty() || order.purpose.kind == styleKind) found.append(order);
    return found;
}

}  // namespace cw
