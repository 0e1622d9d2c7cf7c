#pragma once

#include "core/ops/generate/redraw.h"
#include "widgets/framepick/mending/mending_dialog.h"

class QLineEdit;
class QPlainTextEdit;

namespace cw {

class ModelChoice;
class OrderBar;
class Outfitter;
class RedrawReview;

/// Orders one frame of the animation in view to be drawn again, beside the review of what has come back.
class RedrawDialog : public MendingDialog {
    Q_OBJECT
public:
    RedrawDialog(Editor& editor, Outfitter& outfitter, int frame, QWidget* parent);

private:
    QWidget* makeSide();
    [[nodiscard]] Complaint complaint() const;
    [[nodiscard]] Wish wishFor(const Model& model) const;
    void refresh();
    void order();

    Editor& m_editor;
    Outfitter& m_outfitter;
    int m_frame;
    bool m_isPromptOwn = false;  // the artist has edited it
    RedrawReview* m_review;
    QLineEdit* m_words;
    QPlainTextEdit* m_prompt;
    QAction *m_compose, *m_order;
    ModelChoice* m_choice;
    OrderBar* m_bar;
};

}  // namespace cw
