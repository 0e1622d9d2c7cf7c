#pragma once

#include "widgets/style/pixelate/pixel_studio.h"
#include "widgets/style/style_page.h"

class QLabel;
class QStackedLayout;

namespace cw {

class Canvas;
class UnderlayButton;

/// Turns one picture or clip into pixel art, with the source and the result side by side.
class PixelatePage : public StylePage {
    Q_OBJECT
public:
    explicit PixelatePage(Session& session);
    ~PixelatePage() override;

    [[nodiscard]] PixelStudio& studio() { return m_studio; }
    bool takeFiles(const QStringList& paths) override;
    bool takePicture(const QImage& picture) override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeWorkPage();
    QWidget* makeBar(UnderlayButton* underlay, QAction* showsCuts, Canvas& canvas);
    QWidget* makeVerdict();
    QWidget* makeTransport();
    QAction* withKeys(const char* id, const QString& text, const QString& icon, const QList<QKeySequence>& keys);
    void browse();
    void offerAssets();
    void offerHistory();
    void follow();

    Session& m_session;
    PixelStudio m_studio;
    QAction *m_open, *m_fromProject;
    QStackedLayout* m_stack;
    QLabel *m_verdict = nullptr, *m_advice = nullptr;
};

[[nodiscard]] StylePage* makePixelatePage(Session& session);

}  // namespace cw
