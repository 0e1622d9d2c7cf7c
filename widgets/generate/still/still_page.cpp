#include "core/base/names.h"
#include "core/base/safe_files.h"
#include "core/generate/choosing.h"
#include "core/generate/prompts/actions.h"
#include "core/generate/prompts/motion.h"
#include "core/media/png.h"
#include "core/ops/generate/bible_wishes.h"
#include "core/ops/generate/stills_preview.h"
#include "widgets/common/controls.h"
#include "widgets/common/empty_page.h"
#include "widgets/generate/atelier.h"
#include "widgets/generate/character/approvals.h"
#include "widgets/generate/steps.h"
#include "widgets/generate/still/still_form.h"
#include "widgets/generate/still/still_view.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QFileDialog>
#include <QStackedWidget>

namespace cw {
namespace {

class StillPage : public StepPage {
    Q_DECLARE_TR_FUNCTIONS(StillPage)
public:
    explicit StillPage(Atelier& atelier);

    bool takeFiles(const QStringList& paths) override {
        if (!areStillPictures(paths)) return false;
        approveFiles(m_atelier, shownSlot(), paths);
        return true;
    }

protected:
    void showEvent(QShowEvent*) override { follow(); }

private:
    [[nodiscard]] PictureSlot shownSlot() const;
    [[nodiscard]] QWidget* makeFoot();
    void follow();
    void present(const PreparedStill& still, const Model& model);
    void showWords(const QString& words);
    void askWhereToSave();

    Atelier& m_atelier;
    QStackedWidget* m_stack = new QStackedWidget;
    StillView* m_view = new StillView;
    StillForm* m_form;
    QAction* m_save = makeAction("", tr("Save the still…"), {}, {}, this);
    bool m_isStale = false;  // something changed while the still was being laid out
    JobRunner m_layout;
};

StillPage::StillPage(Atelier& atelier) : m_atelier(atelier), m_form(new StillForm(atelier)) {
    setAccessibleName(tr("Still step"));
    QAction* bring = makeAction("", tr("Use my own picture…"), {}, {}, this);
    connect(bring, &QAction::triggered, this, [this] {
        askForPicture(*this, tr("Choose a picture"),
                      [this](const QString& path) { approveFiles(m_atelier, shownSlot(), {path}); });
    });
    QAction* back = makeAction("", tr("Go to Character"), {}, {}, this);
    connect(back, &QAction::triggered, this, [this] { emit m_atelier.stepWanted(Atelier::Step::Picture); });
    m_stack->addWidget(new EmptyPage(tr("There is no picture for this direction yet"), {bring, back}));
    m_stack->addWidget(m_view);
    arrange(m_stack, m_form, makeFoot());

    connect(&atelier, &Atelier::changed, this, &StillPage::follow);
    connect(&atelier.session, &Session::assetsChanged, this, &StillPage::follow);
    connect(&atelier.outfitter, &Outfitter::changed, this, &StillPage::follow);
    connect(&m_layout, &JobRunner::failed, this, [this](const Error& error) { showWords(error.message()); });
    connect(&m_layout, &JobRunner::finished, this, [this] {
        if (m_isStale) follow();
    });
    connect(m_save, &QAction::triggered, this, &StillPage::askWhereToSave);
}

QWidget* StillPage::makeFoot() {
    QAction* onward = makeAction("", tr("Next: Clips"), {}, {}, this);
    connect(onward, &QAction::triggered, this, [this] { emit m_atelier.stepWanted(Atelier::Step::Clips); });
    m_save->setToolTip(tr("As a PNG, to take to any video site"));
    QPushButton* button = makeButton(onward, "primary");
    button->setMinimumHeight(36);
    QFrame* foot = makeFrame("bottom");
    auto* column = new QVBoxLayout(foot);
    column->setContentsMargins(12, 10, 12, 10);
    column->addWidget(makeButton(m_save));
    column->addWidget(button);
    return foot;
}

PictureSlot StillPage::shownSlot() const {
    const Design design = m_atelier.design();
    const Direction facing = facingOf(design.brief);
    if (stillFacing(design.guise, facing).asset == design.guise.picture || design.guise.picture.isEmpty()) return {};
    return facing;
}

void StillPage::follow() {
    if (!isVisible()) return;
    m_form->follow();
    const Design design = underBible(m_atelier.design(), m_atelier.bible());
    const bool hasPicture = !stillFacing(design.guise, facingOf(design.brief)).asset.isEmpty();
    m_stack->setCurrentIndex(hasPicture ? 1 : 0);
    m_stack->setFocusProxy(hasPicture ? m_view : nullptr);
    // Starting anew at each step of a slider would show nothing until it stopped.
    m_isStale = hasPicture && m_layout.isBusy();
    if (!hasPicture) {
        m_layout.abandon();
        return showWords({});
    }
    if (m_view->still().picture.isNull() && !m_isStale) showWords(tr("Cutting out…"));
    if (m_isStale) return;
    const Generating& generating = m_atelier.session.project().generating;
    const Model model =
        modelForStill(m_atelier.outfitter.catalogue(), generating, design, m_atelier.session.accounts());
    m_layout.start(
        tr("Still"),
        [design, model, settings = settingsOf(model, generating), store = m_atelier.session.store()](const Job& job) {
            return stillAsSent(design, model, settings, *store, job);
        },
        [this, model](const PreparedStill& still) { present(still, model); });
}

void StillPage::present(const PreparedStill& still, const Model& model) {
    m_view->present(still,
                    tr("%1 × %2 px, for %3").arg(still.picture.width()).arg(still.picture.height()).arg(model.label));
    m_form->report(still);
    m_save->setEnabled(true);
}

void StillPage::showWords(const QString& words) {
    m_view->showWords(words);
    m_form->report({});
    m_save->setEnabled(false);
}

void StillPage::askWhereToSave() {
    const Brief brief = m_atelier.design().brief;
    const QString name = m_atelier.session.project().character(m_atelier.character())->name;
    auto* dialog = new QFileDialog(this, tr("Save the still"), {}, tr("PNG pictures (%1)").arg("*.png"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("png");
    dialog->selectFile(asFileName(name + '_' + brief.action + '_' + brief.facing) + ".png");
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        Session& session = m_atelier.session;
        if (m_view->still().picture.isNull()) return;
        session.jobs().add(
            tr("Save the still"),
            [path, picture = m_view->still().picture](const Job&) {
                writeAtomically(path, encodePng(picture, PngEffort::Small));
                return QFileInfo(path);
            },
            [&session](const QFileInfo& file) {
                session.tell(tr("Saved %1").arg(file.fileName()), file.absolutePath());
            });
    });
    dialog->open();
}

}  // namespace

StepPage* makeStillPage(Atelier& atelier) {
    return new StillPage(atelier);
}

}  // namespace cw
