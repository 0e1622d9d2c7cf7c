#pragma once

#include "core/base/fields.h"

#include <QVariant>
#include <QWidget>

#include <functional>

class QGridLayout;

namespace cw {

/// A column of labelled controls, each made from a field's description. It holds no values of its own.
class Form : public QWidget {
    Q_OBJECT
public:
    /// `gesture` is the same for all the values that one drag, or one visit to a field, passes through.
    using Setter = std::function<void(const QVariant& value, int gesture)>;
    using Getter = std::function<QVariant()>;

    explicit Form(std::function<int()> newGesture);

    // Each returns the control. A choice's value is its word. `beside` shares the control's row.
    QWidget* addSwitch(const FieldInfo& field, const Getter& get, const Setter& set);
    QWidget* addChoice(const FieldInfo& field, const Getter& get, const Setter& set);
    QWidget* addSlider(const FieldInfo& field, const Getter& get, const Setter& set);
    QWidget* addNumber(const FieldInfo& field, const QString& suffix, const Getter& get, const Setter& set,
                       QWidget* beside = nullptr);
    /// With no label, it takes the whole width.
    void addRow(const QString& label, QWidget* control);
    /// With its label.
    void setRowShown(const QWidget& control, bool isShown);
    void addHeading(const QString& text);

    /// The control that suits the field. A number is typed, before `suffix`, or has a slider if there is none.
    template <class Options>
    QWidget* addControl(const Field<Options>& field, const std::function<Options()>& get,
                        const std::function<void(const Options&, const FieldInfo&, int gesture)>& set,
                        const std::optional<QString>& suffix = {}) {
        return std::visit(
            [&]<class Value>(Value Options::* member) {
                const auto getter = [get, member] { return QVariant::fromValue(get().*member); };
                const auto setter = [get, set, member, &field](const QVariant& value, int gesture) {
                    Options options = get();
                    options.*member = value.value<Value>();
                    set(options, field.info, gesture);
                };
                if constexpr (std::is_same_v<Value, bool>)
                    return addSwitch(field.info, getter, setter);
                else if constexpr (std::is_same_v<Value, QString>)
                    return addChoice(field.info, getter, setter);
                else
                    return suffix ? addNumber(field.info, *suffix, getter, setter)
                                  : addSlider(field.info, getter, setter);
            },
            field.member);
    }
    /// A control for each field of `Options`.
    template <class Options>
    void addFields(const std::function<Options()>& get,
                   const std::function<void(const Options&, const FieldInfo&, int gesture)>& set) {
        for (const Field<Options>& field : Options::fields()) addControl(field, get, set);
    }

    /// Shows every control's value again.
    void refresh();

signals:
    /// The artist is done with a field, and the keys can go back to the workspace.
    void entered();

private:
    void add(const FieldInfo& field, QWidget* control, QWidget* beside = nullptr);

    std::function<int()> m_newGesture;
    QGridLayout* m_grid;
    QList<std::function<void()>> m_refreshers;
};

/// The field's label in the artist's language.
[[nodiscard]] QString labelOf(const FieldInfo& field);

}  // namespace cw
