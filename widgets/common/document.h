#pragma once

#include <QUndoStack>

#include <functional>

namespace cw {

/// A value with its history. An edit gives the whole next value, and undo swaps the two.
template <class Value> class Document {
public:
    explicit Document(std::function<void()> changed) : m_changed(std::move(changed)) {}
    Q_DISABLE_COPY_MOVE(Document)

    [[nodiscard]] const Value& value() const { return m_value; }
    [[nodiscard]] QUndoStack& history() { return m_history; }
    [[nodiscard]] int newGesture() { return ++m_lastGesture; }

    /// Consecutive edits of one gesture become one undo step, or none if they end where they began.
    void apply(const QString& label, Value next, int gesture) {
        if (next != m_value) m_history.push(new Swap(*this, label, std::move(next), gesture));
    }

    /// Adds what follows from the last edit to that edit's step.
    void amend(Value next) {
        m_value = std::move(next);
        m_changed();
    }

    /// Starts afresh, with nothing to undo. This is no edit, so nothing is called.
    void reset(Value value) {
        m_value = std::move(value);
        m_history.clear();
    }

    /// The present value, and all that undo or redo can bring back.
    [[nodiscard]] QList<Value> reachable() const {
        QList<Value> values{m_value};
        for (int step = 0; step < m_history.count(); ++step)
            values.append(static_cast<const Swap*>(m_history.command(step))->other);
        return values;
    }

private:
    struct Swap : QUndoCommand {
        Swap(Document& owner, const QString& label, Value next, int gestureId)
            : QUndoCommand(label), document(owner), other(std::move(next)), gesture(gestureId) {}

        void redo() override {
            std::swap(document.m_value, other);
            document.m_changed();
        }
        void undo() override { redo(); }
        [[nodiscard]] int id() const override { return gesture; }
        bool mergeWith(const QUndoCommand*) override {
            setObsolete(other == document.m_value);
            return true;
        }

        Document& document;
        Value other;
        int gesture;
    };

    Value m_value{};
    std::function<void()> m_changed;
    QUndoStack m_history;
    int m_lastGesture = 0;
};

}  // namespace cw
