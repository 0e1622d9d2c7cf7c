#include "widgets/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QStyle>
#include <QSvgRenderer>

namespace cw {
namespace {

/// Qt's own engine lightens a disabled icon and tints a selected one, and neither reads well on a dark panel.
class ThemeIconEngine : public QIconEngine {
public:
    explicit ThemeIconEngine(const QString& path) : m_drawing(std::make_shared<QSvgRenderer>(path)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new ThemeIconEngine(*this); }

    void paint(QPainter* painter, const QRect& place, QIcon::Mode mode, QIcon::State) override {
        const int side = std::min(place.width(), place.height());
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
        m_drawing->render(painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, place));
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        painter.end();
        return picture;
    }

private:
    std::shared_ptr<QSvgRenderer> m_drawing;
};

QPalette studioPalette() {
    const Colours& theme = colours();
    QPalette palette(theme.raised, theme.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    palette.setColor(QPalette::Base, theme.well);
    palette.setColor(QPalette::AlternateBase, theme.panel);
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.ink);
    palette.setColor(QPalette::Link, theme.glow);
    return palette;
}

QString studioStyleSheet() {
    const Colours& theme = colours();
    const std::pair<const char*, QColor> names[]{
        {"@well", theme.well},     {"@panel", theme.panel}, {"@raised", theme.raised}, {"@hover", theme.hover},
        {"@line", theme.line},     {"@text", theme.text},   {"@muted", theme.muted},   {"@faint", theme.faint},
        {"@accent", theme.accent}, {"@glow", theme.glow},   {"@picked", theme.picked}, {"@ink", theme.ink},
        {"@veil", theme.veil}};
    QFile file(":/theme/studio.qss");
    if (!file.open(QIODevice::ReadOnly)) qFatal("The theme was not linked into the program.");
    QString sheet = QString::fromUtf8(file.readAll());
    for (const auto& [name, colour] : names) sheet.replace(name, colour.name(QColor::HexArgb));
    return sheet;
}

}  // namespace

const Colours& colours() {
    static const Colours dark;
    return dark;
}

void applyTheme() {
    QApplication::setStyle("Fusion");
    QApplication::setPalette(studioPalette());
    QApplication::setWindowIcon(themeIcon("app"));
    qApp->setStyleSheet(studioStyleSheet());
}

QIcon themeIcon(const QString& name) {
    return QIcon(new ThemeIconEngine(":/icons/" + name + ".svg"));
}

}  // namespace cw
