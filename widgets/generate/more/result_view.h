#pragma once

#include <QImage>
#include <QWidget>

class QLabel;

namespace cw {

/// A result's picture, or else what there is to say of it.
class ResultView : public QWidget {
    Q_OBJECT
public:
    ResultView();
    void present(const QImage& picture, const QString& headline, const QString& sentence);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage m_picture;
    QLabel *m_headline, *m_sentence;
};

}  // namespace cw
