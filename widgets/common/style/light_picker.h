#pragma once

#include <QWidget>

class QButtonGroup;

namespace cw {

/// A ball for each side that StyleOptions::light can name, lit from there.
class LightPicker : public QWidget {
    Q_OBJECT
public:
    LightPicker();

    void showLight(const QString& word);

signals:
    void picked(const QString& word);

private:
    QButtonGroup* m_balls;
};

}  // namespace cw
