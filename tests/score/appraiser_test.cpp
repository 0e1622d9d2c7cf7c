#include "core/ops/generate/appraiser.h"

#include "core/ops/generate/appraisal_cache.h"
#include "core/project/content_id.h"
#include "tests/support/files.h"
#include "tests/support/filmed.h"

#include <QSignalSpy>
#include <QTest>

using namespace cw;
using namespace cw::test;

namespace {

const QByteArray& walkBytes() {
    static const QByteArray bytes =
        bytesOf(Filmed({.size = {200, 160}, .frameCount = 36, .cycleFrames = 16, .height = 100}).path);
    return bytes;
}

/// A folder that holds clips as a project does, named by a hash.
struct Home {
    [[nodiscard]] Contender clip(int number = 0) const {
        const QString path = folder.filePath(contentId(QByteArray::number(number)) + ".mp4");
        writeBytes(path, walkBytes());
        return {path};
    }
    [[nodiscard]] QString cache() const { return folder.filePath("cache"); }

    QTemporaryDir folder;
};

void finish(const Appraiser& appraiser) {
    REQUIRE(QTest::qWaitFor([&] { return !appraiser.isBusy(); }, 60'000));
}

Appraisal awaited(Appraiser& appraiser, const Contender& contender) {
    REQUIRE(QTest::qWaitFor([&] { return appraiser.of(contender) != nullptr; }, 60'000));
    return *appraiser.of(contender);
}

}  // namespace

TEST_CASE("A clip is judged once: after a restart its score and preview come from the cache") {
    const Home home;
    const Contender clip = home.clip();
    Appraiser appraiser;
    appraiser.reset(home.cache());
    CHECK(!appraiser.of(clip));
    const Appraisal first = awaited(appraiser, clip);
    REQUIRE(first.score.isAcceptable);

    QFile::remove(clip.path);
    Appraiser later;
    later.reset(home.cache());
    const Appraisal kept = awaited(later, clip);
    CHECK(kept.score == first.score);
    CHECK(kept.preview == first.preview);
    Contender once = clip;
    once.loops = false;
    CHECK(awaited(later, once).problem);
}

TEST_CASE("A damaged cache gives no appraisal, and never a wrong one") {
    const Home home;
    const Contender clip = home.clip();
    const QString key = appraisalKey(clip), path = home.cache() + "/scores/" + key;
    keepAppraisal(home.cache(), key, appraise(clip, Job()));
    const QByteArray whole = bytesOf(path), plain = qUncompress(whole);
    QByteArray flipped = whole;
    flipped[flipped.size() / 2] = char(~flipped[flipped.size() / 2]);
    for (const QByteArray& bytes : {QByteArray(), whole.left(whole.size() / 2), flipped, qCompress(plain.left(30)),
                                    qCompress(plain.chopped(5))}) {
        writeBytes(path, bytes);
        CHECK(!readAppraisal(home.cache(), key));
    }
}

TEST_CASE("Scores move with a project that is saved elsewhere") {
    const Home before, after;
    Appraiser appraiser;
    appraiser.reset(before.cache());
    const Appraisal first = awaited(appraiser, before.clip());
    std::ignore = appraiser.of(before.clip(1));
    QSignalSpy told(&appraiser, &Appraiser::appraised);

    appraiser.reset(after.cache());
    REQUIRE(appraiser.of(after.clip()));
    CHECK(appraiser.of(after.clip())->score == first.score);
    // Whoever was waiting is told to ask again.
    REQUIRE(told.wait(60'000));
    CHECK(awaited(appraiser, after.clip(1)).score == first.score);
    CHECK(readAppraisal(after.cache(), appraisalKey(after.clip())));
}

TEST_CASE("Clips in sight are judged first") {
    const Home home;
    Appraiser appraiser;
    QSignalSpy told(&appraiser, &Appraiser::appraised);
    const QList clips{home.clip(0), home.clip(1), home.clip(2), home.clip(3)};
    for (const Contender& clip : clips) std::ignore = appraiser.of(clip);
    appraiser.hurry({clips[3]});
    finish(appraiser);
    REQUIRE(told.size() == 4);
    CHECK(told.indexOf(QVariantList{clips[3].path}) < told.indexOf(QVariantList{clips[2].path}));
}

TEST_CASE("Two hundred clips keep their scores in bounded memory, and those in sight play whole") {
    const Home home;
    const Appraisal appraisal = appraise(home.clip(), Job());
    keepAppraisal(home.cache(), "one", appraisal);
    Appraiser appraiser;
    appraiser.reset(home.cache());
    QList<Contender> clips;
    for (int number = 0; number < 200; ++number) {
        clips.append({QString::number(number)});
        QFile::copy(home.cache() + "/scores/one", home.cache() + "/scores/" + appraisalKey(clips.last()));
        std::ignore = appraiser.of(clips.last());
    }
    finish(appraiser);
    qsizetype bytes = 0;
    for (const Contender& clip : clips) {
        REQUIRE(appraiser.of(clip)->score == appraisal.score);
        for (const Cell& cell : appraiser.of(clip)->preview.cells) bytes += cell.picture.sizeInBytes();
    }
    CHECK(bytes < 90 << 20);
    for (const qsizetype first : {0, 190}) {
        appraiser.hurry(clips.mid(first, 10));
        finish(appraiser);
        for (const Contender& clip : clips.mid(first, 10)) CHECK(appraiser.of(clip)->preview == appraisal.preview);
    }
}

TEST_CASE("A clip that was lost is judged when it is back") {
    const Home home;
    const Contender clip = home.clip();
    QFile::remove(clip.path);
    Appraiser appraiser;
    appraiser.reset(home.cache());
    CHECK(awaited(appraiser, clip).problem);
    appraiser.retry();
    CHECK(awaited(appraiser, home.clip()).score.isAcceptable);
}
