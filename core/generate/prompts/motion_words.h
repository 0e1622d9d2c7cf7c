#pragma once

#include <QStringList>

/// The words for a model that makes a skeleton's motion. They are English, whatever the artist's language.
namespace cw {

/// A prompt that is ready made.
struct WordedMotion {
    QString word{};   ///< on the command line; it never changes
    QString label{};  ///< translated
    QString prompt{};
    bool loops = false;
};

[[nodiscard]] QList<WordedMotion> wordedMotions();

/// As it is sent: "walk slowly" becomes "A person walks slowly". Words that have a subject stay as they are.
[[nodiscard]] QString guidedPrompt(const QString& typed);
/// A translated sentence on why a guided prompt cannot be sent, or empty.
[[nodiscard]] QString obstacleInPrompt(const QString& prompt);
/// Translated sentences on what is likely to spoil the result.
[[nodiscard]] QStringList adviceOnPrompt(const QString& prompt);

/// For its clip: "A person walks slowly" gives "Walk slowly".
[[nodiscard]] QString clipNameFor(const QString& prompt);

}  // namespace cw
