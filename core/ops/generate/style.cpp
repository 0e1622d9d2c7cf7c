#include "core/ops/generate/style.h"

#include "core/base/parallel.h"
#include "core/base/safe_files.h"
#include "core/media/png.h"
#include "core/ops/generate/guises.h"
#include "core/ops/generate/scratch_asset.h"
#include "core/ops/generate/style_frames.h"
#include "core/ops/generate/style_zip.h"

namespace cw {
namespace {

constexpr auto picturesKey = "pictures", assetKey = "asset", captionKey = "caption", animationKey = "animation",
               frameKey = "frame";

QString captionOf(const StyleLesson& lesson, const StylePicture& picture) {
    return (picture.caption.trimmed().isEmpty() ? lesson.caption : picture.caption).simplified();
}

/// Files for the lesson's pictures that are assets, if `animation` is empty, or else those that are its frames.
void pack(std::vector<ZipEntry>& entries, const StyleLesson& lesson, const QString& animation, const Project& project,
          const Store& store, const Job& job) {
    const QMap<int, QImage> frames = framesToLearn(project, animation, store, job.part(0, 0.7));
    parallelFor(int(lesson.pictures.size()), job.part(0.7, 1), [&](int index) {
        const StylePicture& picture = lesson.pictures[index];
        if (picture.animation != animation) return;
        if (!animation.isEmpty() && !frames.contains(picture.frame))
            throw Error(QObject::tr("Style"),
                        QObject::tr("One of the chosen frames is empty, or is no longer in its animation."),
                        QObject::tr("Leave it out."));
        const QImage legible =
            animation.isEmpty() ? legiblePicture(store.assets(), picture.asset) : legiblePicture(frames[picture.frame]);
        const QByteArray stem = QByteArray::number(index + 1).rightJustified(3, '0');
        entries[2 * size_t(index)] = {stem + ".png", encodePng(legible, PngEffort::Fast)};
        entries[2 * size_t(index) + 1] = {stem + ".txt", captionOf(lesson, picture).toUtf8()};
    });
}

}  // namespace

std::optional<UsageError> faultIn(const StyleLesson& lesson) {
    const QString subject = QObject::tr("Style");
    if (lesson.pictures.isEmpty())
        return UsageError(subject, QObject::tr("There are no pictures to learn from."),
                          QObject::tr("Add some: %1 or more are advised.").arg(advisedStylePictures));
    if (lesson.pictures.size() > mostStylePictures)
        return UsageError(subject, QObject::tr("There are more than %1 pictures.").arg(mostStylePictures),
                          QObject::tr("Leave some out."));
    if (std::ranges::any_of(lesson.pictures, [&](auto& picture) { return captionOf(lesson, picture).isEmpty(); }))
        return UsageError(subject, QObject::tr("Some pictures have no caption."),
                          QObject::tr("Give each its own, or one for all."));
    return {};
}

Draft draftStyle(Store& store, const StyleLesson& lesson, const QString& character, const Model& model, Wish wish,
                 const Job& job, const Project& project) {
    if (!model.control(Role::Archive))
        throw UsageError(model.label, QObject::tr("It does not train a style."),
                         QObject::tr("Choose a model that does."));
    if (const std::optional<UsageError> fault = faultIn(lesson)) fault->raise();
    job.beginStage("prepare", QObject::tr("Packing the pictures"));
    std::vector<ZipEntry> entries(2 * lesson.pictures.size());
    QStringList animations;
    for (const StylePicture& picture : lesson.pictures) animations.append(picture.animation);
    animations.removeDuplicates();
    const double each = 1 / double(animations.size());
    for (int index = 0; index < animations.size(); ++index)
        pack(entries, lesson, animations[index], project, store, job.part(each * index, each * (index + 1)));
    const auto write = [&](const QString& path) { writeAtomically(path, storedZip({entries.begin(), entries.end()})); };
    const Asset record{.name = QObject::tr("Style pictures"), .origin = Asset::Origin::Prepared};
    wish.archive = addWritten(store, record, "zip", write, job.part(1, 1)).id;
    wish.prompt = lesson.caption.simplified();
    QJsonArray pictures;
    for (const StylePicture& picture : lesson.pictures)
        pictures.append(QJsonObject{{assetKey, picture.asset},
                                    {captionKey, picture.caption},
                                    {animationKey, picture.animation},
                                    {frameKey, picture.frame}});
    return {
        requestFor(model, wish),
        {.kind = styleKind, .character = character, .more = {{picturesKey, pictures}, {captionKey, lesson.caption}}}};
}

StyleLesson lessonOf(const Order& order) {
    StyleLesson lesson{.caption = order.purpose.more.value(captionKey).toString()};
    const QJsonArray pictures = order.purpose.more.value(picturesKey).toArray();
    for (const QJsonValue picture : pictures)
        lesson.pictures.append({picture[assetKey].toString(), picture[captionKey].toString(),
                                picture[animationKey].toString(), picture[frameKey].toInt()});
    return lesson;
}

Project withStyle(Project project, const QString& character, const QString& weights) {
    if (project.character(character)) project.generating.designs[character].guise.style = weights;
    return project;
}

Project withAdapter(Project project, const Order& training) {
    project.bible.adapter = training.results.first();
    QString& words = project.bible.options.words;
    if (const QString caption = lessonOf(training).caption.simplified();
        !words.simplified().contains(caption, Qt::CaseInsensitive))
        words = words.trimmed().isEmpty() ? caption : caption + ", " + words;
    if (const QString drawer = drawerOf(training); !drawer.isEmpty()) project.generating.models[guiseKind] = {drawer};
    return project;
}

Project withoutAdapter(Project project) {
    project.bible.adapter.clear();
    return project;
}

const Order* trainingOf(const QString& weights, const QList<Order>& orders) {
    const auto found = std::ranges::find_if(
        orders, [&](const Order& order) { return order.purpose.kind == styleKind && order.results.contains(weights); });
    return found == orders.end() ? nullptr : &*found;
}

QString drawerOf(const Order& training) {
    return training.request.extra["usedWith"].toString();
}

}  // namespace cw
