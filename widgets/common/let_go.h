#pragma once

#include <QThreadPool>

#include <memory>

namespace cw {

/// Drops a reference on another thread. Freeing a clip's cache and decoder takes long enough to be seen as a stutter.
template <class Value> void letGo(std::shared_ptr<Value> value) {
    if (value) QThreadPool::globalInstance()->start([held = std::move(value)]() mutable { held.reset(); });
}

}  // namespace cw
