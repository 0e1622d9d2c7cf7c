#include "core/generate/catalogue/adding/workflow.h"
#include "core/generate/catalogue/measures.h"
#include "widgets/common/controls.h"
#include "widgets/common/job_runner.h"
#include "widgets/common/ordering/adding/model_source.h"

#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMimeData>

namespace cw {
namespace {

class WorkflowSource : public ModelSource {
public:
    WorkflowSource()
        : ModelSource(tr("In ComfyUI choose File, Export Workflow (API). Then choose that file, or drop it here.")) {
        QAction* choose = makeAction("", tr("Choose…"), {}, {}, this);
        m_path = addSourceField(form(), tr("Workflow"), tr("A .json file in API format"), makeButton(choose));
        m_path->setAcceptDrops(false);
        setAcceptDrops(true);
        setFocusProxy(m_path);
        for (const Control& control : workflowControls()) addChoice(control);

        connect(choose, &QAction::triggered, this, &WorkflowSource::askForFile);
        connect(m_path, &QLineEdit::textEdited, this, &WorkflowSource::forget);
        connect(m_path, &QLineEdit::editingFinished, this, &WorkflowSource::proceed);
        connect(&m_runner, &JobRunner::failed, this, &WorkflowSource::refuse);
        forget();
    }

    void proceed() override {
        if (m_workflow.nodes.isEmpty() && !m_path->text().isEmpty()) read(m_path->text().remove('"').trimmed());
    }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override {
        if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
    }
    void dropEvent(QDropEvent* event) override { read(event->mimeData()->urls().value(0).toLocalFile()); }

private:
    struct Choice {
        Control control;
        QComboBox* box;
        QList<QList<NodeInput>> options;
    };

    void addChoice(const Control& control) {
        auto* box = new QComboBox;
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        addSourceRow(form(), control.label, box);
        connect(box, &QComboBox::activated, this, &WorkflowSource::offerChosen);
        m_choices.append({control, box, {}});
    }

    void askForFile() {
        auto* dialog = new QFileDialog(this, tr("Choose a workflow"), {}, tr("Workflows (*.json)"));
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this, &WorkflowSource::read);
        dialog->open();
    }

    void forget() {
        m_runner.abandon();
        m_workflow = {};
        for (const Choice& choice : std::as_const(m_choices)) form().setRowVisible(choice.box, false);
        offer([] { return std::nullopt; });
    }

    void read(const QString& path) {
        forget();
        m_path->setText(QDir::toNativeSeparators(path));
        m_runner.start(
            path,
            [path](const Job&) {
                const Workflow workflow = readWorkflow(path);
                return std::pair(workflow, wiringOf(workflow));
            },
            [this](const std::pair<Workflow, NodeMap>& found) { take(found.first, found.second); });
    }

    [[nodiscard]] QString textOf(const QList<NodeInput>& places) const {
        if (places.isEmpty()) return tr("Not used");
        constexpr int mostShown = 28;  // characters
        const QString value = spellingOf(valueAt(m_workflow, places.first())).simplified();
        const QString first = labelOf(m_workflow, places.first());
        if (places.size() > 1) return tr("%1, and %2 more").arg(first).arg(places.size() - 1);
        return value.isEmpty() ? first
                               : first + " = " + (value.size() > mostShown ? value.left(mostShown) + "…" : value);
    }

    void take(const Workflow& workflow, const NodeMap& wiring) {
        m_workflow = workflow;
        for (Choice& choice : m_choices) {
            const QList<NodeInput> guess = wiring[choice.control.key];
            choice.options = {{}};
            for (const NodeInput& place : inputsFor(workflow, choice.control)) choice.options.append({place});
            if (!choice.options.contains(guess)) choice.options.insert(1, guess);
            choice.box->clear();
            for (const QList<NodeInput>& option : std::as_const(choice.options)) choice.box->addItem(textOf(option));
            choice.box->setCurrentIndex(int(choice.options.indexOf(guess)));
            form().setRowVisible(choice.box, choice.options.size() > 1);
        }
        offerChosen();
    }

    void offerChosen() {
        NodeMap wiring;
        for (const Choice& choice : std::as_const(m_choices))
            wiring[choice.control.key] = choice.options.value(choice.box->currentIndex());
        offer([&] { return modelFromWorkflow(m_workflow, wiring); });
    }

    QLineEdit* m_path;
    QList<Choice> m_choices;
    Workflow m_workflow;
    JobRunner m_runner;
};

}  // namespace

ModelSource* makeWorkflowSource() {
    return new WorkflowSource;
}

}  // namespace cw
