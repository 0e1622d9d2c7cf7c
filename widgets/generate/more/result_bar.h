#pragma once

#include "widgets/generate/more/result_list.h"

class QPushButton;

namespace cw {

/// What can be done with a result.
class ResultBar : public QWidget {
    Q_OBJECT
public:
    explicit ResultBar(Atelier& atelier);
    void present(const SundryResult& result);

signals:
    void rigWanted(const QString& assetId);

private:
    /// A name for a copy, with the ending that its content has.
    [[nodiscard]] QString fileName() const;
    void save();
    void open();
    void use();
    void adopt();

    Atelier& m_atelier;
    SundryResult m_result;
    QList<QAction*> m_fileActions;
    QAction *m_use, *m_adopt;
    QPushButton *m_useButton, *m_adoptButton, *m_openButton = nullptr;
};

}  // namespace cw
