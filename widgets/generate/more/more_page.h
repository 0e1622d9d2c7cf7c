#pragma once

#include "core/ops/generate/style.h"
#include "widgets/common/job_runner.h"
#include "widgets/generate/step_page.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace cw {

class Atelier;
class LessonView;
class ModelChoice;
class OrderBar;
class ResultBar;
class ResultList;
class ResultView;
class SlotForm;

/// Any model of the catalogue, for what the other steps do not cover.
class MorePage : public StepPage {
    Q_OBJECT
public:
    explicit MorePage(Atelier& atelier);

    bool takeFiles(const QStringList& paths) override;
    void chooseKind(Medium kind);

signals:
    void rigWanted(const QString& assetId);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeView();
    QWidget* makeSettings();
    QWidget* makeFoot();
    [[nodiscard]] Medium kind() const;
    /// Until the artist chooses, a mesh is lifted if no model for one has its key.
    [[nodiscard]] bool isLifting() const;
    [[nodiscard]] Model model() const;
    [[nodiscard]] Wish wishFor(const Model& model) const;
    /// With the artist's settings.
    [[nodiscard]] Wish ownWish() const;
    /// The project's, or an empty one if the artist has turned that off.
    [[nodiscard]] StyleBible bible() const;
    /// As it is ordered.
    [[nodiscard]] Wish wish() const;
    [[nodiscard]] StyleLesson lesson() const;
    [[nodiscard]] QString obstacle() const;
    void startAfresh();
    void showKind();
    void refresh();
    void showBible();
    void showResult();
    void measure(const QString& clip);
    void order();
    void showLift();
    void lift();

    Atelier& m_atelier;
    QMap<Medium, QString> m_prompts;
    QMap<Medium, ModelChoice*> m_choices;
    QMap<QString, double> m_clipSeconds;  // by asset's id; 0 until measured
    QComboBox* m_kind;
    QLabel *m_about, *m_promptTitle;
    QPlainTextEdit* m_prompt;
    QCheckBox* m_followsBible;
    QLabel* m_bibleNote;
    SlotForm* m_files;
    LessonView* m_lesson;
    ResultView* m_view;
    ResultList* m_results;
    ResultBar* m_resultBar;
    QWidget* m_lower = nullptr;
    QLabel* m_problem = nullptr;  // for when the view shows something else
    QAction* m_order;
    OrderBar* m_bar;
    QComboBox *m_maker = nullptr, *m_liftView = nullptr;
    QWidget *m_liftSettings = nullptr, *m_liftBar = nullptr;
    QAction* m_lift = nullptr;
    std::optional<bool> m_wantsLift;
    JobRunner m_measurer;
};

}  // namespace cw
