#pragma once

#include "core/base/error.h"
#include "core/generate/providers/service.h"

#include <QMap>

#include <cstdint>

namespace cw {

/// The artist's keys and addresses. A key comes from the environment, or else from the system's keychain, and is
/// written nowhere else. All members belong to the thread that made it, which needs an event loop.
class Accounts : public QObject {
    Q_OBJECT
public:
    enum class Source : std::uint8_t { None, Environment, Keychain, Memory };

    Accounts();

    /// Starts to read the keychain, which may ask the artist to unlock it. changed() follows.
    void load();
    [[nodiscard]] bool isLoading() const { return m_reads > 0; }
    /// Loads, and runs an event loop until that is done.
    void waitUntilLoaded();

    [[nodiscard]] Account account(const QString& provider) const;
    [[nodiscard]] Source source(const QString& provider) const;
    /// It has a key, or is a server of the artist's own whose address has been given.
    [[nodiscard]] bool isReady(const QString& provider) const;
    [[nodiscard]] bool isAnyReady() const;
    /// What to say if it is not.
    [[nodiscard]] static Error notReady(const QString& provider);
    /// Whether what is sent to it goes to another machine.
    [[nodiscard]] bool isRemote(const QString& provider) const;

    /// An empty key removes it. Where there is no keychain it lasts until the program ends, and failed() says so.
    void setKey(const QString& provider, const QString& key);
    /// Of a server of the artist's own; empty forgets it. Throws UsageError if it is no address.
    void setAddress(const QString& provider, const QString& address);

signals:
    void changed();
    void failed(const cw::Error& error);

private:
    struct Key {
        QString text;
        Source source = Source::None;
    };

    QMap<QString, Key> m_keys;
    QMap<QString, QString> m_addresses;
    bool m_hasAsked = false;
    int m_reads = 0;
};

}  // namespace cw
