#pragma once

#include "core/generate/catalogue/model.h"

#include <QMap>

/// A ComfyUI workflow as a model.
namespace cw {

struct Workflow {
    QString name{};
    QJsonObject nodes{};  ///< in API format
};

struct NodeInput {
    QString node{}, input{};

    bool operator==(const NodeInput&) const = default;
};

/// From the key of each of workflowControls() to the inputs that get its value.
using NodeMap = QMap<QString, QList<NodeInput>>;

/// What Cyclewright can put into a workflow.
[[nodiscard]] QList<Control> workflowControls();

/// Throws Error, also for a workflow in the ordinary saved format.
[[nodiscard]] Workflow readWorkflow(const QString& path);

/// Our best guess, for the artist to correct.
[[nodiscard]] NodeMap wiringOf(const Workflow& workflow);
/// All that hold a value of the control's kind, in the order of their nodes.
[[nodiscard]] QList<NodeInput> inputsFor(const Workflow& workflow, const Control& control);
/// "KSampler #3: seed"
[[nodiscard]] QString labelOf(const Workflow& workflow, const NodeInput& place);
[[nodiscard]] QJsonValue valueAt(const Workflow& workflow, const NodeInput& place);

/// Throws UsageError if one input would get two values.
[[nodiscard]] Model modelFromWorkflow(const Workflow& workflow, const NodeMap& wiring);

}  // namespace cw
