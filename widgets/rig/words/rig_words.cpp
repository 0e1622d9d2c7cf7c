#include "widgets/rig/words/rig_words.h"

#include "core/ops/animate/rotation_scale.h"
#include "widgets/common/form.h"
#include "widgets/rig/animate/clip_editor.h"

#include <QCoreApplication>
#include <QSlider>

namespace cw {
namespace {

class RigWordsmith : public Wordsmith {
public:
    RigWordsmith(ClipEditor& editor, QObject* owner) : Wordsmith(editor.rig.session, owner), m_editor(editor) {
        connect(&editor.rig, &RigEditor::currentChanged, this, &Wordsmith::actorChanged);
    }

    [[nodiscard]] QString actor() const override { return m_editor.rig.current(); }

    [[nodiscard]] std::optional<QString> nameOf(const QString& actorId) const override {
        const RigEntry* rig = session.project().rig(actorId);
        return rig ? std::optional(rig->name) : std::nullopt;
    }

    [[nodiscard]] QString obstacle() const override {
        return m_editor.offers().value(0).kind == MotionSource::Kind::Gait
                   ? tr("The model makes only a person's motion. Give a creature a gait instead.")
                   : QString();
    }

    [[nodiscard]] Audition audition() const override {
        if (!m_editor.rig.animator()) return {};
        return [animator = m_editor.rig.animator(), entry = m_editor.rig.entry()](Store& store, const Job& job) {
            requirePerson(*animator, entry, store.assets(), job);
        };
    }

protected:
    [[nodiscard]] bool isInView() const override { return m_editor.isActive(); }

    [[nodiscard]] bool hasClip(const QString& actorId, const QString& clipId) const override {
        return session.project().rig(actorId)->clip(clipId) != nullptr;
    }

    void give(const QString& actorId, const RigClip& clip) override { m_editor.add(actorId, {clip}); }

private:
    ClipEditor& m_editor;
};

/// Swaps the source of the clip in hand for a scaled copy, once the slider is let go.
class RotationScaleRow : public QObject {
    Q_DECLARE_TR_FUNCTIONS(cw::RotationScaleRow)
public:
    RotationScaleRow(Form& form, ClipEditor& editor)
        : QObject(&form), m_form(form), m_editor(editor), m_session(editor.rig.session),
          m_slider(addScaleSlider(
              form, [this] { return m_wanted.value_or(scaling().value_or(MotionScaling()).scale); },
              [this](double scale) { want(scale); })) {
        connect(m_slider, &QSlider::sliderReleased, this, &RotationScaleRow::start);
        connect(&m_worker, &JobRunner::failed, &m_session, &Session::report);
        connect(&m_worker, &JobRunner::finished, this, [this] {
            if (!m_slider->isSliderDown() && !m_worker.isBusy()) m_wanted.reset();
            m_form.refresh();
        });
        connect(&editor, &ClipEditor::changed, this, &RotationScaleRow::follow);
        follow();
    }

private:
    [[nodiscard]] std::optional<MotionScaling> scaling() const {
        const QList<Asset> assets = m_session.assets();
        const auto found = std::ranges::find(assets, m_editor.clip().source.asset, &Asset::id);
        return found == assets.end() ? std::nullopt : scalingOf(*found);
    }

    void follow() {
        if (std::exchange(m_clip, m_editor.clip().id) != m_editor.clip().id) {
            m_worker.abandon();
            m_wanted.reset();
        }
        m_form.setRowShown(*m_slider, scaling().has_value());
    }

    void want(double scale) {
        m_wanted = scale;
        m_form.refresh();
        if (!m_slider->isSliderDown()) start();
    }

    void start() {
        const std::optional<MotionScaling> now = scaling();
        if (!now || !m_wanted) return;
        const auto work = [store = m_session.store(), next = MotionScaling{now->original, *m_wanted}](const Job& job) {
            return scaledMotion(*store, next, job);
        };
        m_worker.start(m_editor.clip().name, work, [this](const QString& asset) {
            m_session.refreshAssets();
            RigClip clip = m_editor.clip();
            clip.source.asset = asset;
            m_editor.change(tr("Rotation scale of %1").arg(clip.name), clip);
        });
    }

    Form& m_form;
    ClipEditor& m_editor;
    Session& m_session;
    QString m_clip;
    std::optional<double> m_wanted;  // until the clip has it
    QSlider* m_slider;
    JobRunner m_worker;
};

}  // namespace

Wordsmith* makeRigWordsmith(ClipEditor& editor, QObject* owner) {
    return new RigWordsmith(editor, owner);
}

void addRotationScale(Form& form, ClipEditor& editor) {
    new RotationScaleRow(form, editor);
}

}  // namespace cw
