#include "core/media/clip.h"
#include "core/ops/story/story_results.h"
#include "core/story/edits.h"
#include "widgets/common/controls.h"
#include "widgets/common/session.h"
#include "widgets/common/theme.h"
#include "widgets/storyboard/director.h"
#include "widgets/storyboard/plan/plan_dialogs.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QElapsedTimer>
#include <QPainter>
#include <QSlider>
#include <QTimer>

namespace cw {
namespace {

constexpr int mostShown = 4;  // more would be too small to judge, and too slow to decode in step

/// One take's file, opened by the first thread that draws from it.
struct Reading {
    QString path;
    std::shared_ptr<const Clip> clip{};
    QString problem{};
};

struct Glimpse {
    QImage picture{};
    QString problem{};
    std::chrono::milliseconds length{};
};

Glimpse glimpseOf(Reading& reading, std::chrono::milliseconds time, QSize room) {
    constexpr qsizetype cacheBytes = 32 << 20;
    try {
        if (!reading.problem.isEmpty()) return {.problem = reading.problem};
        if (!reading.clip) reading.clip = std::make_shared<const Clip>(reading.path, cacheBytes);
        const Clip& clip = *reading.clip;
        int frame = 0;
        while (frame + 1 < clip.frameCount() && clip.startOf(frame + 1) <= time) ++frame;
        const QImage whole = clip.frame(frame).picture();
        const bool keepsPixels = room.width() >= 2 * whole.width();
        const QImage fitted =
            whole.scaled(room, Qt::KeepAspectRatio, keepsPixels ? Qt::FastTransformation : Qt::SmoothTransformation);
        return {fitted, {}, std::chrono::duration_cast<std::chrono::milliseconds>(clip.startOf(clip.frameCount()))};
    } catch (const Error& error) {
        reading.problem = error.cause;
        return {.problem = error.cause};
    }
}

class GlimpseView : public QWidget {
public:
    void present(const Glimpse& glimpse) {
        m_glimpse = glimpse;
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.fillRect(rect(), colours().well);
        painter.setPen(colours().danger);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_glimpse.problem);
        QRect place({}, m_glimpse.picture.size().scaled(size(), Qt::KeepAspectRatio));
        place.moveCenter(rect().center());
        if (!m_glimpse.picture.isNull()) painter.drawImage(place, m_glimpse.picture);
    }

private:
    Glimpse m_glimpse;
};

class SideBySide : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(cw::SideBySide)
public:
    SideBySide(Director& director, StoryTask task, QWidget& parent)
        : QDialog(&parent), m_director(director), m_task(task), m_shot(director.current()),
          m_assets(assetsOfShot(director.board(), m_shot, task, director.session.orders(),
                                director.session.store()->assets())) {
        constexpr QSize roomy(1100, 760), windowLeft(40, 40);
        constexpr int tick = 15;  // ms
        const bool plays = task == StoryTask::Take;
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle((plays ? tr("Takes of shot %1") : tr("Panels of shot %1")).arg(director.currentIndex() + 1));
        m_grid->setContentsMargins(12, 12, 12, 12);
        m_grid->setSpacing(12);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(0);
        column->addLayout(m_grid, 1);
        column->addWidget(makeFoot(plays));
        constexpr int oneRowHeight = 440;
        resize(QSize(roomy.width(), m_assets.size() == 2 ? oneRowHeight : roomy.height())
                   .boundedTo(parent.window()->size() - windowLeft));

        m_timer.callOnTimeout(this, &SideBySide::advance);
        m_timer.start(tick);
        m_clock.start();
        connect(&director.session, &Session::projectReplaced, this, &QDialog::reject);
        const auto chosen = std::ranges::find(m_assets, chosenAsset(), &Asset::id);
        showFrom(chosen == m_assets.end() ? 0 : int(chosen - m_assets.begin()) / mostShown * mostShown);
    }

private:
    [[nodiscard]] QString chosenAsset() const {
        const StoryShot* shot = m_director.board().shot(m_shot);
        return !shot ? QString() : m_task == StoryTask::Take ? shot->take : shot->panel;
    }

    QWidget* makeFoot(bool plays) {
        QFrame* foot = makeFrame("bottom");
        auto* row = new QHBoxLayout(foot);
        row->setContentsMargins(12, 8, 12, 8);
        m_play->setCheckable(true);
        connect(m_play, &QAction::toggled, this,
                [this](bool isOn) { m_play->setIcon(themeIcon(isOn ? "pause" : "play")); });
        m_play->setChecked(plays);
        m_time->setAccessibleName(tr("Time"));
        connect(m_time, &QSlider::actionTriggered, this, [this] { m_play->setChecked(false); });
        row->addWidget(makeToolButton(m_play));
        row->addWidget(m_time, 100);
        row->addStretch(1);
        if (plays) addAction(m_play);
        for (const int index : {0, 1}) row->itemAt(index)->widget()->setVisible(plays);
        connect(m_older, &QAction::triggered, this, [this] { showFrom(m_first - mostShown); });
        connect(m_newer, &QAction::triggered, this, [this] { showFrom(m_first + mostShown); });
        if (m_assets.size() > mostShown)
            for (QAction* action : {m_older, m_newer}) row->addWidget(makeButton(action));
        QAction* close = makeAction("", tr("Close"), {}, {}, this);
        connect(close, &QAction::triggered, this, &QDialog::reject);
        QPushButton* button = makeButton(close);
        row->addWidget(button);
        button->setFocus();
        return foot;
    }

    void showFrom(int first) {
        m_drawer.abandon();
        m_first = first;
        m_older->setEnabled(first > 0);
        m_newer->setEnabled(first + mostShown < m_assets.size());
        clearLayout(*m_grid);
        m_views.clear();
        m_readings = std::make_shared<QList<Reading>>();
        m_drawn = {};
        for (const Asset& asset : m_assets.mid(first, mostShown)) {
            const int place = int(m_views.size());
            m_grid->addWidget(makeTile(asset, first + place + 1), place / 2, place % 2);
            m_readings->append({m_director.session.pathOf(asset.id)});
        }
    }

    QWidget* makeTile(const Asset& asset, int number) {
        auto* tile = new QWidget;
        const bool isTake = m_task == StoryTask::Take, isChosen = asset.id == chosenAsset();
        const QString name = (isTake ? tr("Take %1") : tr("Panel %1")).arg(number);
        QAction* use = makeAction(
            "", isChosen ? tr("In use") : (isTake ? tr("Use take %1") : tr("Use panel %1")).arg(number), {}, {}, tile);
        use->setEnabled(!isChosen && !m_director.session.isReadOnly());
        connect(use, &QAction::triggered, this, [this, id = asset.id] {
            chooseShotAsset(m_director, m_shot, m_task, id);
            accept();
        });
        m_views.append(new GlimpseView);
        auto* grid = new QGridLayout(tile);
        grid->setContentsMargins({});
        grid->addWidget(m_views.last(), 0, 0, 1, 3);
        grid->addWidget(makeLabel(name, "strong"), 1, 0);
        grid->addWidget(makeShortLabel(makingOf(asset), "muted", Qt::ElideLeft), 1, 1);
        grid->addWidget(makeButton(use, "small"), 1, 2);
        grid->setRowStretch(0, 1);
        grid->setColumnStretch(1, 1);
        return tile;
    }

    void advance() {
        const int passed = int(m_clock.restart());
        if (m_play->isChecked() && m_time->maximum() > 0)
            m_time->setValue((m_time->value() + passed) % m_time->maximum());
        if (m_drawer.isBusy() || m_views.isEmpty()) return;
        const std::pair wanted(m_time->value(), m_views.first()->size() * devicePixelRatio());
        if (std::exchange(m_drawn, wanted) == wanted) return;
        const auto work = [readings = m_readings, wanted](const Job& job) {
            QList<Glimpse> glimpses;
            for (Reading& reading : *readings) {
                job.checkpoint(0);
                glimpses.append(glimpseOf(reading, std::chrono::milliseconds(wanted.first), wanted.second));
            }
            return glimpses;
        };
        m_drawer.start({}, work, [this](const QList<Glimpse>& glimpses) {
            for (int index = 0; index < glimpses.size(); ++index) m_views[index]->present(glimpses[index]);
            m_time->setMaximum(int(std::ranges::max(glimpses, {}, &Glimpse::length).length.count()));
            m_time->setSingleStep(1000 / m_director.board().rate);
        });
    }

    Director& m_director;
    StoryTask m_task;
    QString m_shot;
    QList<Asset> m_assets;
    int m_first = 0;
    QGridLayout* m_grid = new QGridLayout;
    QSlider* m_time = new QSlider(Qt::Horizontal);  // in ms
    QAction* m_play = makeAction("", tr("Play"), "play", {Qt::Key_Space}, this);
    QAction *m_older = makeAction("", tr("Older"), {}, {}, this), *m_newer = makeAction("", tr("Newer"), {}, {}, this);
    QList<GlimpseView*> m_views;
    std::shared_ptr<QList<Reading>> m_readings;
    std::pair<int, QSize> m_drawn;
    QElapsedTimer m_clock;
    QTimer m_timer;
    JobRunner m_drawer;
};

}  // namespace

void showAssetsSideBySide(Director& director, StoryTask task, QWidget& parent) {
    if (director.currentShot()) (new SideBySide(director, task, parent))->open();
}

void chooseShotAsset(Director& director, const QString& shotId, StoryTask task, const QString& asset) {
    if (task == StoryTask::Take)
        director.apply(QObject::tr("Choose a take"), withShotTake(director.board(), shotId, asset));
    else
        director.apply(QObject::tr("Choose a panel"), withShotPanel(director.board(), shotId, asset));
}

QString makingOf(const Asset& asset) {
    const QString model = asset.making["model"].toString();
    if (model.isEmpty()) return asset.name;
    const QJsonValue seed = asset.making["seed"];
    return seed.isDouble() ? QObject::tr("%1, seed %2").arg(model).arg(seed.toInteger()) : model;
}

}  // namespace cw
