#pragma once

#include "core/pixel/palette/palette.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QComboBox;

namespace cw {

class ColourMixer;
class SwatchGrid;
class TextField;

/// A character's palette swaps. It shows what it is given, and emits what the artist wants instead.
class VariantEditor : public QWidget {
    Q_OBJECT
public:
    explicit VariantEditor(std::function<int()> newGesture);

    void showVariants(const QList<Variant>& variants, const Colours& colours);
    /// Those of the variant in hand; none while that is the original.
    [[nodiscard]] QMap<QRgb, QRgb> swaps() const { return m_variants.value(inHand()).swaps; }
    void showOriginal();

signals:
    void edited(const QList<cw::Variant>& next, const QString& label, int gesture);
    /// swaps() may be new.
    void shownChanged();
    /// The artist is done with a field.
    void entered();

private:
    /// -1 for the original.
    [[nodiscard]] int inHand() const;
    QWidget* makeDetails();
    void showInHand();
    void showChoice();
    void widenChoice();
    void offer(const Variant& next, const QString& label, int gesture = -1);
    void add();
    void rename(const QString& name);
    [[nodiscard]] QStringList namesBut(int index) const;

    QList<Variant> m_variants;
    Colours m_colours;
    QComboBox* m_list;
    QAction *m_add, *m_remove, *m_restore;
    TextField* m_name;
    SwatchGrid* m_swatches;
    QCheckBox* m_takesRamp;
    ColourMixer* m_mixer;
    QWidget* m_details;
};

}  // namespace cw
