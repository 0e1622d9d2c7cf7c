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

Theme themeInUse = Theme::Dark;

ThemeColours lightColours() {
    return {.well = 0xfcfcfd,
            .panel = 0xeceef1,
            .raised = 0xf8f9fa,
            .hover = 0xd9dce2,
            .line = 0xcdd1d8,
            .text = 0x1e2127,
            .muted = 0x585e6b,
            .faint = 0x989eaa,
            .accent = 0xc25708,
            .glow = 0x964000,
            .picked = 0xf8dcc2,
            .ink = 0xffffff,
            .veil = {248, 249, 250, 235},
            .checkerDark = 0xd2d4d9,
            .checkerLight = 0xdddfe3,
            .guide = {30, 115, 200, 190},
            .icon = 0x3b404a,
            .good = 0x166b3a,
            .caution = 0x7d5900,
            .danger = 0xb92d22};
}

QByteArray resource(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) qWarning("%s was not linked into the program.", qPrintable(path));
    return file.readAll();
}

QByteArray recoloured(QByteArray drawing) {
    const ThemeColours drawnIn;
    for (const auto colour : {&ThemeColours::icon, &ThemeColours::good, &ThemeColours::caution, &ThemeColours::danger})
        drawing.replace((drawnIn.*colour).name().toLatin1(), (colours().*colour).name().toLatin1());
    return drawing;
}

/// Qt's own engine lightens a disabled icon and tints a selected one, and neither reads well on a dark panel.
class ThemeIconEngine : public QIconEngine {
public:
    explicit ThemeIconEngine(QString path) : m_path(std::move(path)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new ThemeIconEngine(*this); }

    void paint(QPainter* painter, const QRect& place, QIcon::Mode mode, QIcon::State) override {
        if (!m_drawing || m_theme != themeInUse) {
            m_drawing = std::make_shared<QSvgRenderer>(recoloured(resource(m_path)));
            m_theme = themeInUse;
        }
        const int side = std::min(place.width(), place.height());
        painter->save();
        if (mode == QIcon::Disabled) painter->setOpacity(painter->opacity() * 0.3);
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
    QString m_path;
    Theme m_theme = Theme::Dark;
    std::shared_ptr<QSvgRenderer> m_drawing;
};

QPalette studioPalette() {
    const ThemeColours& theme = colours();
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
    const ThemeColours& theme = colours();
    const std::pair<const char*, QColor> names[]{
        {"@well", theme.well},     {"@panel", theme.panel}, {"@raised", theme.raised},   {"@hover", theme.hover},
        {"@line", theme.line},     {"@text", theme.text},   {"@muted", theme.muted},     {"@faint", theme.faint},
        {"@accent", theme.accent}, {"@glow", theme.glow},   {"@picked", theme.picked},   {"@ink", theme.ink},
        {"@veil", theme.veil},     {"@good", theme.good},   {"@caution", theme.caution}, {"@danger", theme.danger}};
    QString sheet = QString::fromUtf8(resource(":/theme/studio.qss"));
    sheet.replace("@theme", themeInUse == Theme::Dark ? "dark" : "light");
    for (const auto& [name, colour] : names) sheet.replace(name, colour.name(QColor::HexArgb));
    return sheet;
}

}  // namespace

const ThemeColours& colours() {
    static const ThemeColours dark, light = lightColours();
    return themeInUse == Theme::Dark ? dark : light;
}

void applyTheme(Theme theme) {
    themeInUse = theme;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QApplication::setWindowIcon(themeIcon("app"));
    }
    // Replacing one sheet by another would leave each widget with the palette that it had under the first.
    qApp->setStyleSheet({});
    QApplication::setPalette(studioPalette());
    qApp->setStyleSheet(studioStyleSheet());
}

Theme currentTheme() {
    return themeInUse;
}

QIcon themeIcon(const QString& name) {
    return QIcon(new ThemeIconEngine(":/icons/" + name + ".svg"));
}

}  // namespace cw
