#include "widgets/rig/animate/clip_parts.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/common/time_ruler.h"
#include "widgets/rig/animate/clip_commands.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QMouseEvent>
#include <QPainter>

namespace cw {
namespace {

constexpr double sourceRate = 30;  // marks a second on the source's ruler

/// The keys of the clip in hand, under its ruler. Those of the bone in hand stand out, and any can be dragged.
class KeyTrack : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cw::KeyTrack)
public:
    KeyTrack(ClipEditor& editor, const TimeRuler& ruler) : m_editor(editor), m_ruler(ruler) {
        setFixedHeight(18);
        setMouseTracking(true);
        setAccessibleName(tr("Keys"));
        connect(&editor, &ClipEditor::changed, this, [this] { update(); });
    }

protected:
    void paintEvent(QPaintEvent*) override {
        constexpr double radius = 5.5;  // px
        QPainter painter(this);
        const QRectF track(m_ruler.xOf(0), 0, width() - 2 * m_ruler.xOf(0), height());
        painter.fillRect(track, colours().well);
        const QList<Spot> all = spots();
        if (all.isEmpty() && m_editor.frameCount() > 0) {
            QFont small = font();
            small.setPixelSize(11);
            painter.setFont(small);
            painter.setPen(colours().muted);
            painter.drawText(track.adjusted(6, 0, 0, 0), Qt::AlignVCenter,
                             m_editor.page() == ClipPage::Pose ? tr("Turn a bone to key it at this frame")
                                                               : tr("Click here to pose the clip by hand"));
        }
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(colours().well);
        for (const Spot& spot : all) {
            const double x = xOf(spot), y = height() / 2.0;
            painter.setBrush(spot.bone == m_editor.bone() ? colours().accent : colours().muted);
            painter.drawPolygon(QPolygonF({{x - radius, y}, {x, y - radius}, {x + radius, y}, {x, y + radius}}));
        }
    }

    void mousePressEvent(QMouseEvent* event) override {
        if (event->button() != Qt::LeftButton || m_editor.frameCount() == 0) return;
        m_editor.setPage(ClipPage::Pose);
        m_held = spotAt(event->position().x());
        m_before = m_editor.clip().offsets;
        m_gesture = m_editor.rig.session.newGesture();
        m_grip = m_held ? xOf(*m_held) - event->position().x() : 0;
        if (m_held) m_editor.setBone(m_held->bone);
        m_editor.showFrame(frameAt(event->position().x() + m_grip));
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (!event->buttons().testFlag(Qt::LeftButton) || m_editor.frameCount() == 0) {
            const std::optional<Spot> spot = spotAt(event->position().x());
            setToolTip(spot ? plainTip(spot->bone) : QString());
            return setCursor(spot ? Qt::SizeHorCursor : Qt::ArrowCursor);
        }
        const int frame = frameAt(event->position().x() + m_grip);
        m_editor.showFrame(frame);
        if (!m_held) return;
        const PoseOffsets moved = withKey(withoutKey(m_before, m_held->bone, m_held->key.time, 0), m_held->bone,
                                          {m_editor.timeOf(frame), m_held->key.degrees}, m_editor.keyReach());
        m_editor.setOffsets(tr("Move a key of %1").arg(m_held->bone), frame == m_held->frame ? m_before : moved,
                            m_gesture);
    }

    void mouseReleaseEvent(QMouseEvent*) override { m_held.reset(); }

private:
    struct Spot {
        QString bone;
        PoseKey key;
        int frame;
    };

    /// Those of the bone in hand come last, and so lie on top.
    [[nodiscard]] QList<Spot> spots() const {
        QList<Spot> others, own;
        const PoseOffsets offsets = m_editor.clip().offsets;
        for (auto keys = offsets.begin(); keys != offsets.end(); ++keys)
            for (const PoseKey& key : *keys)
                if (const std::optional<int> frame = m_editor.frameAt(key.time))
                    (keys.key() == m_editor.bone() ? own : others).append({keys.key(), key, *frame});
        return others + own;
    }

    [[nodiscard]] double xOf(const Spot& spot) const { return m_ruler.xOf(spot.frame + 0.5); }

    [[nodiscard]] int frameAt(double x) const {
        const double frame = (x - m_ruler.xOf(0)) / (m_ruler.xOf(1) - m_ruler.xOf(0));
        return std::clamp(int(frame), 0, m_editor.frameCount() - 1);
    }

    [[nodiscard]] std::optional<Spot> spotAt(double x) const {
        double nearest = 8;  // px
        std::optional<Spot> found;
        for (const Spot& spot : spots())
            if (const double away = std::abs(xOf(spot) - x); away <= nearest) {
                nearest = away;
                found = spot;
            }
        return found;
    }

    ClipEditor& m_editor;
    const TimeRuler& m_ruler;
    std::optional<Spot> m_held;
    PoseOffsets m_before;
    double m_grip = 0;  // px from the mouse to the held key
    int m_gesture = -1;
};

/// The transport, the clip's frames and keys, and its whole source with the trim.
class ClipTimeline : public QFrame {
    Q_DECLARE_TR_FUNCTIONS(cw::ClipTimeline)
public:
    explicit ClipTimeline(const RigParts& parts) : m_editor(parts.clips) {
        setProperty("role", "bottom");
        m_frames->setAccessibleName(tr("Frames of the clip"));
        m_source->setAccessibleName(tr("Source and trim"));
        m_source->setToolTip(tr("The whole motion, in thirtieths of a second. Drag a handle to trim it.\n"
                                "A line underneath marks the part that the clip is made from"));
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(10, 4, 6, 6);
        grid->setVerticalSpacing(0);
        grid->setColumnStretch(1, 1);
        grid->addLayout(makeTransport(parts.clipCommands), 0, 0, 1, 2);
        const auto addRow = [grid](int row, const QString& label, QWidget* track) {
            grid->addWidget(makeLabel(label, "muted"), row, 0);
            grid->addWidget(track, row, 1);
        };
        grid->setRowMinimumHeight(1, 4);
        addRow(2, tr("Source"), m_source);
        grid->setRowMinimumHeight(3, 2);
        addRow(4, tr("Clip"), m_frames);
        addRow(5, tr("Keys"), new KeyTrack(m_editor, *m_frames));

        connect(m_frames, &TimeRuler::scrubbed, &m_editor, &ClipEditor::showFrame);
        connect(m_source, &TimeRuler::scrubbed, this, [this](int mark) { m_editor.showTime(timeOf(mark)); });
        connect(m_source, &TimeRuler::rangeDragged, this,
                [this](FrameRange, int mark) { m_editor.showTime(timeOf(mark)); });
        connect(m_source, &TimeRuler::rangeDropped, this,
                [this](FrameRange range) { m_editor.trim(timeOf(range.first), timeOf(range.end)); });
        connect(&m_editor, &ClipEditor::changed, this, &ClipTimeline::refresh);
        connect(&m_editor, &ClipEditor::moved, this, &ClipTimeline::showPlayhead);
    }

protected:
    void showEvent(QShowEvent*) override { m_editor.setActive(true); }
    void hideEvent(QHideEvent*) override { m_editor.setActive(false); }

private:
    [[nodiscard]] QLayout* makeTransport(const ClipCommands& commands) {
        auto* row = new QHBoxLayout;
        row->setSpacing(2);
        for (QAction* action : {commands.previous, commands.play, commands.next})
            row->addWidget(makeToolButton(action));
        m_place->setFixedWidth(fontMetrics().horizontalAdvance(tr("Frame %1").arg(88888)));
        row->addSpacing(8);
        row->addWidget(m_place);
        m_facts->setAccessibleName(tr("About the clip"));
        row->addWidget(m_facts, 1);
        for (QAction* action : {commands.markIn, commands.markOut, commands.untrim})
            row->addWidget(makeToolButton(action));
        return row;
    }

    [[nodiscard]] double timeOf(int mark) const { return m_seconds * mark / std::max(m_marks, 1); }
    [[nodiscard]] int markAt(double time) const {
        return m_seconds > 0 ? std::min(qRound(time / m_seconds * m_marks), m_marks) : 0;
    }

    [[nodiscard]] QString facts() const {
        if (m_editor.frameCount() == 0) return {};
        const ShownClip& shown = *m_editor.shown();
        const MotionClip& clip = shown.clip;
        QStringList parts{
            (clip.loops ? tr("Loops in %L1 s") : tr("Plays once in %L1 s")).arg(clip.seconds(), 0, 'f', 2)};
        if (clip.strideSpeed)
            parts.append(tr("in place, with a stride speed of %L1 m/s").arg(*clip.strideSpeed, 0, 'f', 2));
        else if (!shown.velocity.isNull())
            parts.append(tr("travels at %L1 m/s").arg(shown.velocity.length(), 0, 'f', 2));
        return parts.join(", ");
    }

    void refresh() {
        if (!m_editor.isActive()) return;
        const ShownClip* shown = m_editor.shown();
        const MotionRecipe recipe = m_editor.clip().recipe;
        m_seconds = shown ? shown->sourceSeconds : 0;
        m_marks = qRound(m_seconds * sourceRate);
        m_source->setEnabled(m_editor.isEditable());
        m_source->setFrameCount(m_marks);
        m_source->setRange({markAt(recipe.trimStart), recipe.trimEnd > 0 ? markAt(recipe.trimEnd) : m_marks});
        m_source->setWindow(shown ? FrameRange{markAt(shown->span.from), markAt(shown->span.to)} : FrameRange());
        // Keys that the clip does not show are still there, and may bear on it.
        QList<int> unseen;
        const PoseOffsets offsets = m_editor.clip().offsets;
        for (const QList<PoseKey>& keys : offsets)
            for (const PoseKey& key : keys)
                if (!m_editor.frameAt(key.time)) unseen.append(std::min(markAt(key.time), m_marks - 1));
        m_source->setMarks(unseen);
        m_frames->setFrameCount(m_editor.frameCount());
        m_facts->setText(facts());
        showPlayhead();
    }

    void showPlayhead() {
        m_frames->setPlayhead(m_editor.frame());
        m_source->setPlayhead(std::min(markAt(m_editor.time()), m_marks - 1));
        m_place->setText(m_editor.isGlimpsing()       ? tr("Left out")
                         : m_editor.frameCount() == 0 ? QString()
                                                      : tr("Frame %1").arg(m_editor.frame()));
    }

    ClipEditor& m_editor;
    TimeRuler *m_frames = new TimeRuler, *m_source = new TimeRuler;
    QLabel *m_place = makeLabel({}), *m_facts = makeShortLabel({}, "muted");
    double m_seconds = 0;  // of the source
    int m_marks = 0;       // on its ruler
};

}  // namespace

QWidget* makeClipTimeline(const RigParts& parts) {
    return new ClipTimeline(parts);
}

}  // namespace cw
