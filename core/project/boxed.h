#pragma once

#include <memory>

namespace cw {

/// A value whose type only its users need to know, and whose copies share it. It is changed by assigning a new one.
template <class T> class Boxed {
public:
    Boxed() = default;
    Boxed& operator=(T value) {
        m_value = std::make_shared<const T>(std::move(value));
        m_areEqual = [](const Boxed& one, const Boxed& other) { return *one == *other; };
        return *this;
    }

    [[nodiscard]] const T& operator*() const {
        static const T untouched{};
        return m_value ? *m_value : untouched;
    }
    [[nodiscard]] const T* operator->() const { return &**this; }
    bool operator==(const Boxed& other) const {
        return m_value == other.m_value || (m_value ? m_areEqual : other.m_areEqual)(*this, other);
    }

private:
    std::shared_ptr<const T> m_value;
    bool (*m_areEqual)(const Boxed&, const Boxed&) = nullptr;  // set with the value, where its type is known
};

}  // namespace cw
