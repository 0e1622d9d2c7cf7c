#include "widgets/style/pixelate/pixel_output.h"

#include "core/base/names.h"
#include "core/ops/pixelate/pixelate.h"
#include "core/project/store.h"
#include "widgets/common/controls.h"
#include "widgets/common/form.h"
#include "widgets/common/question.h"
#include "widgets/common/session.h"
#include "widgets/style/pixelate/pixel_studio.h"

#include <QBoxLayout>
#include <QFileDialog>

namespace cw {
namespace {

constexpr double planShare = 0.3;  // of the time; the preview has mostly done that work

}  // namespace

PixelOutput::PixelOutput(PixelStudio& studio, Session& session)
    : m_studio(studio), m_session(session), m_form(new Form([&studio] { return studio.newGesture(); })),
      m_save(makeAction("pixelate.save", {}, {}, {}, this)),
      m_add(makeAction("pixelate.add", tr("Add to the project"), {}, {}, this)) {
    setProperty("role", "bottom");
    m_form->addControl<PixelateOptions>(
        PixelateOptions::field("scale"), [&studio] { return studio.settings().options; },
        [&studio](const PixelateOptions& next, const FieldInfo& field, int gesture) {
            studio.apply(labelOf(field), {next, studio.settings().followsBible}, gesture);
        },
        tr(" × when saved"));
    m_add->setToolTip(tr("Keep it in the library at its native size"));
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeButton(m_add), 1);
    buttons->addWidget(makeButton(m_save, "primary"), 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 12, 10);
    column->addWidget(m_form);
    column->addLayout(buttons);

    connect(m_form, &Form::entered, this, &PixelOutput::entered);
    connect(m_save, &QAction::triggered, this, &PixelOutput::askWhere);
    connect(m_add, &QAction::triggered, this, &PixelOutput::addToProject);
    connect(&studio, &PixelStudio::changed, this, &PixelOutput::follow);
    connect(&session, &Session::stateChanged, this, &PixelOutput::follow);
    follow();
}

void PixelOutput::follow() {
    const bool hasResult = m_studio.preview() && !m_studio.problem();
    const auto& pixelator = m_studio.source().pixelator;
    m_save->setText(pixelator && givesFrames(pixelator->clip()) ? tr("Save frames…") : tr("Save PNG…"));
    m_save->setEnabled(hasResult);
    m_add->setEnabled(hasResult && m_session.hasProject() && !m_session.isReadOnly());
    m_form->refresh();
}

QString PixelOutput::resultName() const {
    return tr("%1-pixel").arg(stemOf(m_studio.source().name));
}

void PixelOutput::askWhere() {
    finishTyping(*window());
    const PixelStudio::Source& source = m_studio.source();
    const bool isClip = givesFrames(source.pixelator->clip());
    const QDir folder(!m_folder.isEmpty()     ? m_folder
                      : source.path.isEmpty() ? QDir::homePath()
                                              : QFileInfo(source.path).path());
    auto* dialog =
        new QFileDialog(this, isClip ? tr("Name a folder for the frames") : tr("Save the pixel art"), folder.path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    if (!isClip) {
        dialog->setNameFilter(tr("PNG picture (*.png)"));
        dialog->setDefaultSuffix("png");
    }
    // The name of a folder that exists would open it.
    const QString name = asFileName(resultName());
    dialog->selectFile(isClip ? distinctName(name, folder.entryList()) : name + ".png");
    connect(dialog, &QFileDialog::fileSelected, this, &PixelOutput::confirm, Qt::QueuedConnection);
    dialog->open();
}

void PixelOutput::confirm(const QString& path) {
    if (!QFileInfo(path).isDir() || QDir(path).isEmpty()) return save(path);
    ask(*this, tr("Save frames"),
        tr("%1 is not empty. Frames of the same names in it will be replaced.").arg(QDir::toNativeSeparators(path)),
        {{tr("Replace"), QMessageBox::DestructiveRole, [this, path] { save(path); }}});
}

void PixelOutput::save(const QString& path) {
    if (!m_studio.source().pixelator) return;
    m_folder = QFileInfo(path).path();
    const auto work = [pixelator = m_studio.source().pixelator, options = m_studio.options(), path](const Job& job) {
        return writePixelation(pixelator->plan(options, job.part(0, planShare)), path, job.part(planShare, 1));
    };
    const auto done = [&session = m_session](const PixelateResult& result) {
        const QFileInfo file(result.path);
        session.tell(tr("Saved %1").arg(file.fileName()), file.isDir() ? file.filePath() : file.path());
    };
    m_session.jobs().add(tr("Save %1").arg(QFileInfo(path).fileName()), work, done, AtExit::Finish);
}

void PixelOutput::addToProject() {
    finishTyping(*window());
    const PixelStudio::Source& source = m_studio.source();
    const Asset record{.name = resultName(),
                       .from = source.path.isEmpty() ? source.name : QDir::toNativeSeparators(source.path)};
    const auto work = [store = m_session.store(), pixelator = source.pixelator, options = m_studio.options(),
                       record](const Job& job) {
        return addPixelation(*store, pixelator->plan(options, job.part(0, planShare)), record, job.part(planShare, 1));
    };
    m_session.jobs().add(tr("Add %1").arg(record.name), work, [&session = m_session](const Asset& asset) {
        session.refreshAssets();
        session.tell(tr("%1 is among the library's assets").arg(asset.name));
    });
}

}  // namespace cw
