#include "tests/orders/shop.h"

#include "core/media/png.h"
#include "core/ops/generate/intake.h"
#include "core/project/new_folder.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QProcess>
#include <QTest>

namespace cw::test {

void waitUntil(const std::function<bool()>& condition) {
    REQUIRE(QTest::qWaitFor(condition, 60'000));
}

QByteArray picture(int number) {
    QImage image(48, 32, QImage::Format_ARGB32);
    image.fill(qRgb(number % 256, number / 256, 90));
    for (int x = 0; x < image.width(); ++x) image.setPixel(x, x % image.height(), qRgb(5 * x, 200, 7 * x % 256));
    return encodePng(image, PngEffort::Fast);
}

QByteArray encoded(const QString& arguments, const QString& ending) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("made." + ending);
    REQUIRE(QProcess::execute("ffmpeg", ("-v error " + arguments).split(' ') << path) == 0);
    return bytesOf(path);
}

QStringList filesHolding(const QString& folder, const QString& text) {
    QStringList found;
    for (QDirIterator each(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); each.hasNext();)
        if (const QString path = each.next(); bytesOf(path).contains(text.toUtf8())) found.append(path);
    return found;
}

Shop::Shop(const QString& providerId) : provider(providerId), fake(providerId) {
    fake.enterEnvironment();
    fake.setRetryAfter(0);
    fake.serveWith([](const FakeSubmit& submit) { return QList<FakeFile>{{picture(submit.index)}}; });
    std::ignore = makeProject(home);
    restart();
}

void Shop::open(const QString& path, Opening opening) {
    close();
    accounts = std::make_unique<Accounts>();
    store = std::make_shared<Store>(path, opening);
    queue = std::make_unique<OrderQueue>(*accounts, patience);
    queue->attach(store);
}

void Shop::close() {
    queue.reset();
    if (store) store->close();
    store.reset();
}

Draft Shop::draft(int seed, const QString& image) const {
    const bool isOwned = provider == "fal" || provider == "replicate";
    Request request{.provider = provider,
                    .model = isOwned ? "maker/painter" : "painter",
                    .input = {{"prompt", "a fox"}, {"seed", seed}},
                    .prompt = "a fox",
                    .seed = seed,
                    .cost = {price}};
    if (!image.isEmpty()) request.input["image_url"] = fileOf(image);
    if (provider == "comfyui") request.extra["workflow"] = QJsonObject{{"1", QJsonObject{{"class_type", "SaveImage"}}}};
    return {request, {.kind = "clip", .action = "walk", .facing = "e"}};
}

QStringList Shop::place(int count, const QString& image) {
    QList<Draft> drafts;
    for (int index = 0; index < count; ++index) drafts.append(draft(int(queue->orders().size()) + index, image));
    return queue->place(drafts, largestBudget);
}

QString Shop::addPicture(int number) const {
    writeBytes(folder.filePath("fox.png"), picture(number));
    return takeIn(*store, folder.filePath("fox.png"), Job()).id;
}

void Shop::settle() const {
    waitUntil([this] {
        return std::ranges::none_of(queue->orders(), [this](const Order& each) { return queue->isOnItsWay(each); });
    });
}

Order Shop::outcome(Medium medium) {
    Draft wanted = draft();
    wanted.request.medium = medium;
    const QString id = queue->place({wanted}, largestBudget).first();
    settle();
    return *queue->find(id);
}

}  // namespace cw::test
