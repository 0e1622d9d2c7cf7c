#pragma once

#include "core/project/bible.h"

#include <QWidget>

class QPlainTextEdit;

namespace cw {

class Session;

/// The bible's style words and negative list.
class WordsBox : public QWidget {
    Q_OBJECT
public:
    explicit WordsBox(Session& session);

    void follow();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QLayout* makeField(QString BibleOptions::* member, const QString& example);

    Session& m_session;
    QList<std::pair<QPlainTextEdit*, QString BibleOptions::*>> m_fields;
    int m_typing = -1;  // the gesture of one visit to a field
};

/// Of the table that BibleOptions has.
template <class Value> [[nodiscard]] const Field<BibleOptions>& bibleField(Value BibleOptions::* member) {
    return *std::ranges::find(BibleOptions::fields(), decltype(Field<BibleOptions>::member)(member),
                              &Field<BibleOptions>::member);
}

}  // namespace cw
