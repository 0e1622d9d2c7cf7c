#include "widgets/framepick/clip_editor.h"

#include <QDir>

namespace cw {
namespace {

constexpr double studyShare = 0.75;  // of the time that opening takes

SpritifyOptions optionsOf(const Choices& choices) {
    SpritifyOptions options;
    options.loop = choices.loop;
    options.height = choices.height;
    options.frames = choices.frames;
    return options;
}

struct Opened {
    std::shared_ptr<const Study> study;
    Cut cut;
};

}  // namespace

ClipEditor::ClipEditor() : m_document([this] { recut(); }) {
    connect(&m_runner, &JobRunner::finished, this, &ClipEditor::settle);
}

void ClipEditor::open(const QString& path) {
    const Choices fresh{.height = choices().height};
    const auto work = [path, fresh](const Job& job) {
        const std::shared_ptr<const Study> study = studyClip(path, job.part(0, studyShare));
        return Opened{study, cutClip(study, optionsOf(fresh), job.part(studyShare, 1))};
    };
    m_opening = true;
    m_runner.start(QDir::toNativeSeparators(QDir::cleanPath(path)), work, [this, fresh](const Opened& result) {
        // Freeing a clip's cache and decoder takes long enough to be seen as a stutter.
        QThreadPool::globalInstance()->start([old = std::exchange(m_study, result.study)] {});
        m_cut = result.cut;
        m_cutChoices = fresh;
        m_cutChoices.loop = loopOption(m_cut.action);
        m_document.reset(m_cutChoices);
        emit cutChanged();
        emit opened();
    });
    emit changed();
}

void ClipEditor::choose(const QString& label, const Choices& next, int gesture) {
    if (!isEditable() || next == choices()) return;
    m_lastGesture = gesture;
    m_document.apply(label, next, gesture);
}

std::function<Cut(const Job&)> ClipEditor::snapshot() const {
    if (choices() == m_cutChoices) return [cut = m_cut](const Job&) { return cut; };
    return [study = m_study, options = optionsOf(choices())](const Job& job) { return cutClip(study, options, job); };
}

void ClipEditor::recut() {
    m_opening = false;
    if (m_runner.isBusy() || choices() != m_cutChoices)
        m_runner.start(m_cut.source, snapshot(), [this, made = choices()](const Cut& cut) {
            m_cut = cut;
            m_cutChoices = made;
            emit cutChanged();
        });
    emit changed();
}

void ClipEditor::settle() {
    m_opening = false;
    // As part of the gesture that was stopped, so that the two leave no step in the history.
    m_document.apply(tr("return to the last result"), m_cutChoices, m_lastGesture);
    emit changed();
}

}  // namespace cw
