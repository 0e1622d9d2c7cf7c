#pragma once

#include <QDeadlineTimer>
#include <QJsonValue>
#include <QMap>

#include <functional>
#include <memory>
#include <mutex>

namespace cw {

/// What one account has been sent lately, so that the orders that share a picture upload it once. For any thread.
class Uploads {
public:
    /// Calls `upload` unless another order has done so, or is doing so.
    [[nodiscard]] QJsonValue of(const QString& assetId, const std::function<QJsonValue()>& upload);

private:
    struct Entry {
        std::mutex turn;
        QJsonValue value;
        QDeadlineTimer life;
    };

    std::mutex m_mutex;
    QMap<QString, std::shared_ptr<Entry>> m_entries;
};

}  // namespace cw
