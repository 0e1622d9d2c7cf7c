#include "widgets/generate/character/approvals.h"

#include "core/generate/queue/order_queue.h"
#include "core/media/file_kind.h"
#include "core/ops/generate/guises.h"
#include "core/ops/generate/guises_approval.h"
#include "core/ops/generate/stills.h"
#include "core/ops/import_groups.h"
#include "widgets/generate/atelier.h"

#include <QFileDialog>
#include <QImageReader>

namespace cw {
namespace {

bool isStillPicture(const QString& path) {
    try {
        const FileKind kind = kindOfFile(path);
        if (kind == FileKind::Gif || kind == FileKind::Webp) return QImageReader(path).imageCount() <= 1;
        return kind == FileKind::Png || kind == FileKind::Jpeg || kind == FileKind::Bmp;
    } catch (const Error&) {
        return false;  // the usual import says why
    }
}

/// Brings back the character that is in hand now, for work that ends later. False if it has gone.
std::function<bool()> wayBack(Atelier& atelier) {
    return [&atelier, character = atelier.character()] {
        atelier.setCharacter(character);
        return character.isEmpty() || atelier.character() == character;
    };
}

}  // namespace

bool areStillPictures(const QStringList& paths) {
    return !paths.isEmpty() && groupImports(paths).size() == paths.size() && std::ranges::all_of(paths, isStillPicture);
}

void askForPicture(QWidget& parent, const QString& title, const std::function<void(const QString&)>& then) {
    auto* dialog = new QFileDialog(
        &parent, title, {}, Atelier::tr("Pictures (%1)").arg("*.png *.jpg *.jpeg *.webp *.bmp *.gif *.ase *.aseprite"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, then);
    dialog->open();
}

void approvePicture(Atelier& atelier, PictureSlot slot, const QString& assetId, const std::function<void()>& then) {
    Session& session = atelier.session;
    const Guise guise = atelier.design().guise;
    const bool isEffect = isEffectPicture(guise, assetId, session.orders().orders());
    const auto cutOut = [store = session.store(), assetId, isEffect](const Job& job) {
        try {
            return figureOf(*store, assetId, isEffect, job);
        } catch (BusyScene& busy) {
            busy.remedy += ' ' + Atelier::tr("Or add this one as a reference, and have it redrawn.");
            throw;
        }
    };
    const auto id = std::make_shared<int>();
    const auto approve = [=, &atelier, &session, comeBack = wayBack(atelier)](const StillFigure& figure) {
        session.jobs().forget(*id);
        if (!comeBack()) return;
        atelier.edit(slot ? Atelier::tr("Approve a view") : Atelier::tr("Approve a picture"), [&](Design& design) {
            design = slot ? withView(withVersion(design, guise.picture), *slot, assetId, figure)
                          : withApproved(design, assetId, figure, session.orders().orders());
        });
        if (then) then();
    };
    *id = session.jobs().addPlanned(
        Atelier::tr("Cut out the picture"), [=] { return makeTask(cutOut, approve); }, AtExit::Cancel,
        JobQueue::Turn::AtOnce);
}

void approveFiles(Atelier& atelier, PictureSlot slot, const QStringList& paths) {
    if (paths.isEmpty()) return;
    const auto next = [&atelier, slot, paths] {
        if (!slot) return approveFiles(atelier, {}, paths.mid(1));
        const auto place = size_t(std::ranges::find(turnaround, *slot) - turnaround.begin());
        if (place + 1 < turnaround.size()) approveFiles(atelier, turnaround.at(place + 1), paths.mid(1));
    };
    atelier.takeFile(paths.first(), [&atelier, slot, next, comeBack = wayBack(atelier)](const Asset& asset) {
        if (comeBack()) approvePicture(atelier, slot, asset.id, next);
    });
}

void addReference(Atelier& atelier, const QString& assetId) {
    atelier.edit(Atelier::tr("Add a reference"), [&](Design& design) {
        if (!design.guise.references.contains(assetId)) design.guise.references.append(assetId);
    });
}

void addReferenceFiles(Atelier& atelier, const QStringList& paths) {
    for (const QString& path : paths)
        atelier.takeFile(path, [&atelier, comeBack = wayBack(atelier)](const Asset& asset) {
            if (comeBack()) addReference(atelier, asset.id);
        });
}

}  // namespace cw
