#pragma once

#include "widgets/framepick/easel/tools/easel_tool.h"

#include <QAction>

namespace cw {

class Canvas;

/// The easel's tools and their actions. It hands the canvas's drags to the chosen one, while that can be used.
class ToolBox : public QObject, private CanvasTool {
    Q_OBJECT
public:
    /// What a tool needs and which settings it heeds.
    enum Trait : std::uint16_t {
        Hints = 1 << 0,   ///< works on the source frame alone
        Paints = 1 << 1,  ///< changes the cut-out's pixels
        NeedsPick = 1 << 2,
        ShowsMarks = 1 << 3,
        HoldsOn = 1 << 4,  ///< its drag cannot outlast another edit
        HasColour = 1 << 5,
        HasSize = 1 << 6,
        HasTolerance = 1 << 7,
        HasScope = 1 << 8,
        TakesPaintOff = 1 << 9,
    };
    struct Slot {
        QAction* action = nullptr;
        std::unique_ptr<EaselTool> tool;  ///< none for the hand
        int traits = 0;
        QString advice;   ///< shown until the tool has been used
        QString removal;  ///< what removeAction() is called; empty if the tool removes nothing
    };

    ToolBox(Sight& sight, Canvas& canvas);
    ~ToolBox() override;

    [[nodiscard]] Kit& kit() { return m_kit; }
    [[nodiscard]] const Slot& chosen() const { return *m_chosen; }
    [[nodiscard]] bool has(Trait trait) const { return (m_chosen->traits & trait) != 0; }
    /// One for each tool; null parts the groups.
    [[nodiscard]] const QList<QAction*>& actions() const { return m_actions; }
    [[nodiscard]] QAction* removeAction() const { return m_remove; }
    /// What the artist should do next; often nothing.
    [[nodiscard]] QString advice() const;

signals:
    /// The tool, the kit or the advice.
    void changed();

private:
    /// All that a selection or a drag takes for granted.
    struct Setting {
        QString animation;
        int frame = 0, pick = 0, height = 0;
        Layer::Space space{};
        QList<Placement> track;
        const Cutouts* cutouts = nullptr;

        bool operator==(const Setting&) const = default;
    };

    void addTools();
    Slot& add(const char* id, const QString& text, QKeySequence key, std::unique_ptr<EaselTool> tool, int traits,
              const QString& advice = {}, const QString& removal = {});
    void choose(Slot& slot);
    void suitSight();
    void follow();
    void refresh();
    [[nodiscard]] bool needsFinalPixels() const;
    [[nodiscard]] bool canUse(const Slot& slot) const;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release() override;
    void abandon() override;
    void paint(QPainter& painter, const Lens& lens, const std::optional<Pointer>& pointer) const override;
    [[nodiscard]] QCursor cursor(const Pointer& pointer) const override;

    Sight& m_sight;
    Canvas& m_canvas;
    Kit m_kit;
    std::deque<Slot> m_slots;
    Slot *m_chosen = nullptr, *m_keep = nullptr, *m_picker = nullptr, *m_move = nullptr;
    EaselTool* m_down = nullptr;  // has the drag
    QList<QAction*> m_actions;
    QAction *m_remove, *m_removeSelected, *m_cancel;
    Setting m_setting;
    Recipe m_recipeAtPress;
    bool m_neededStrokes = false;
};

}  // namespace cw
