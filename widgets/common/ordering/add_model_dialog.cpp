#include "widgets/common/ordering/add_model_dialog.h"

#include "core/generate/catalogue/adding/described.h"
#include "widgets/common/controls.h"
#include "widgets/common/job_runner.h"
#include "widgets/common/notice.h"
#include "widgets/common/ordering/adding/model_details.h"
#include "widgets/common/ordering/adding/model_source.h"
#include "widgets/common/ordering/outfitter.h"
#include "widgets/common/session.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialog>
#include <QDir>
#include <QKeyEvent>
#include <QTabWidget>

namespace cw {
namespace {

class AddModelDialog : public QDialog {
public:
    AddModelDialog(Outfitter& outfitter, QWidget& parent, Medium medium, std::function<void(const Model&)> added)
        : QDialog(&parent), m_outfitter(outfitter), m_added(std::move(added)), m_tabs(new QTabWidget),
          m_details(new ModelDetails(outfitter.session().accounts())), m_summary(makeLabel({}, "muted")),
          m_fault(makeLabel({}, "danger")), m_add(makeAction("", tr("Add model"), {}, {}, this)) {
        setWindowTitle(tr("Add a model"));
        setAttribute(Qt::WA_DeleteOnClose);
        m_tabs->setAccessibleName(tr("Where the model runs"));
        addSource(makePublishedSource(outfitter, medium), tr("fal or Replicate"), "fal");
        addSource(makeWorkflowSource(), "ComfyUI", "comfyui");
        addSource(makeEndpointSource(medium == Medium::Text ? Medium::Image : medium), "RunPod", "runpod");
        addSource(makeOllamaSource(), "Ollama", "ollama");
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 6, 0, 0);
        column->setSpacing(0);
        column->addWidget(m_tabs, 1);
        column->addWidget(makeFoot());
        for (QPushButton* button : findChildren<QPushButton*>()) button->setAutoDefault(false);

        connect(m_tabs, &QTabWidget::currentChanged, this, &AddModelDialog::refresh);
        connect(m_details, &ModelDetails::changed, this, &AddModelDialog::refresh);
        connect(m_add, &QAction::triggered, this, &AddModelDialog::add);
        connect(&m_runner, &JobRunner::failed, this, &AddModelDialog::showFault);
        resize(620, 680);
        refresh();
    }

    void showSource(const QString& provider) {
        m_tabs->setCurrentIndex(int(std::max<qsizetype>(0, m_providers.indexOf(provider))));
        source().setFocus();
    }

protected:
    /// Enter takes the next step: it finds the model, and then adds it.
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return QDialog::keyPressEvent(event);
        if (auto* button = qobject_cast<QPushButton*>(focusWidget())) return button->click();
        source().model() ? add() : source().proceed();
    }

private:
    [[nodiscard]] ModelSource& source() const { return *m_sources.at(m_tabs->currentIndex()); }

    void addSource(ModelSource* source, const QString& label, const QString& provider) {
        m_sources.append(source);
        m_providers.append(provider);
        m_tabs->addTab(makeScrolling(source), label);
        connect(source, &ModelSource::changed, this, &AddModelDialog::refresh);
    }

    QWidget* makeFoot() {
        QAction* openFile = makeAction("", tr("Open my catalogue file"), {}, {}, this);
        QAction* cancel = makeAction("", tr("Cancel"), {}, {}, this);
        connect(openFile, &QAction::triggered, this, &AddModelDialog::openOwnFile);
        connect(cancel, &QAction::triggered, this, &QDialog::reject);
        QPushButton* opener = makeButton(openFile);
        opener->setToolTip(plainTip(QDir::toNativeSeparators(ownCataloguePath())));
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(opener);
        buttons->addStretch();
        buttons->addWidget(makeButton(cancel));
        buttons->addWidget(makeButton(m_add, "primary"));

        QFrame* foot = makeFrame("bottom");
        auto* column = new QVBoxLayout(foot);
        column->setContentsMargins(18, 12, 18, 16);
        column->setSpacing(10);
        column->addWidget(m_details);
        for (QLabel* label : {m_summary, m_fault}) {
            label->setWordWrap(true);
            column->addWidget(label);
        }
        column->addLayout(buttons);
        return foot;
    }

    void refresh() {
        const std::optional<Model>& found = source().model();
        m_details->setVisible(found.has_value());
        m_summary->setVisible(found.has_value());
        m_add->setEnabled(found.has_value());
        if (found) m_details->showModel(*found);
        const bool isKnown = found && m_outfitter.catalogue().find(m_details->model().ref());
        m_add->setText(isKnown ? tr("Replace model") : tr("Add model"));
        m_fault->hide();
        if (const std::optional<Error>& fault = source().fault()) showFault(*fault);
        if (!found) return;
        m_summary->setText(
            summaryOf(m_details->model()) +
            (isKnown ? '\n' + tr("It is in the catalogue already. This would take that entry's place.") : ""));
    }

    void showFault(const Error& error) {
        m_fault->setText(breakable(shortSubject(error)) + ": " + error.cause + ' ' + error.remedy);
        m_fault->show();
    }

    void add() {
        if (m_runner.isBusy()) return;
        finishTyping(*this);
        const Model model = m_details->model();
        try {
            if (!m_details->newAddress().isEmpty())
                m_outfitter.session().accounts().setAddress(model.provider, m_details->newAddress());
        } catch (const Error& error) {
            return showFault(error);
        }
        m_runner.start(
            model.label, [model](const Job&) { addToOwnCatalogue(model); },
            [this, model] {
                m_outfitter.reloadCatalogue();
                accept();
                if (m_added) m_added(model);
            });
    }

    void openOwnFile() {
        if (m_runner.isBusy()) return;
        const QString path = ownCataloguePath();
        m_runner.start(
            path, [path](const Job&) { startOwnCatalogue(path); },
            [this, path] {
                m_outfitter.reloadCatalogue();  // there is now a file to watch
                if (QDesktopServices::openUrl(QUrl::fromLocalFile(path))) return;
                showFault({path, tr("No program opened it."), tr("Open %1 in a text editor.").arg(breakable(path))});
            });
    }

    Outfitter& m_outfitter;
    std::function<void(const Model&)> m_added;
    QTabWidget* m_tabs;
    QList<ModelSource*> m_sources;
    QStringList m_providers;  // of each source
    ModelDetails* m_details;
    QLabel *m_summary, *m_fault;
    QAction* m_add;
    JobRunner m_runner{AtExit::Finish};
};

}  // namespace

void askToAddModel(Outfitter& outfitter, QWidget& parent, Medium medium, std::function<void(const Model&)> added,
                   const QString& provider) {
    auto* dialog = new AddModelDialog(outfitter, parent, medium, std::move(added));
    dialog->showSource(provider.isEmpty() && medium == Medium::Text ? "ollama" : provider);
    dialog->open();
}

}  // namespace cw
