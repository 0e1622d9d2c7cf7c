#pragma once

#include "core/generate/prompts/motion.h"
#include "core/ops/generate/clips.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace cw {

class Atelier;

/// The final prompt and negative list, to read, edit and copy.
class PromptBox : public QWidget {
    Q_OBJECT
public:
    explicit PromptBox(Atelier& atelier);

    void refresh(const ClipPlan& plan, const ClipStills& stills);

private:
    /// The prompt or the negative list.
    struct Part {
        QString MotionWords::* member = nullptr;
        QString title{};
        QLabel* heading = nullptr;
        QPushButton* reset = nullptr;
        QPlainTextEdit* editor = nullptr;
        QLabel* note = nullptr;
    };

    Part addPart(QString MotionWords::* member, const QString& title, const QString& resetName);
    void write(QString MotionWords::* member, const QString& text, const QString& label, int gesture);
    void showPart(const Part& part, const QString& note);
    /// As it is ordered.
    [[nodiscard]] Design design() const;
    [[nodiscard]] MotionWords words() const;
    [[nodiscard]] MotionWords composed() const;

    Atelier& m_atelier;
    QString m_keyName;
    QImage m_still;
    int m_typing = -1;
    Part m_prompt, m_negative;
    QAction* m_copyStill;
};

}  // namespace cw
