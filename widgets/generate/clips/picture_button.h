#pragma once

#include <QAbstractButton>
#include <QImage>

namespace cw {

/// A small picture that can be pressed. With no picture it shows its text.
class PictureButton : public QAbstractButton {
    Q_OBJECT
public:
    PictureButton(const QString& name, const QString& tip, QSize size);

    void setPicture(const QImage& picture);
    [[nodiscard]] const QImage& picture() const { return m_picture; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage m_picture, m_small;
};

}  // namespace cw
