#pragma once

// Loading a large library costs every start, though few commands use it. Within cw, CW_LATE_CALL hides a C function
// behind one that loads its library at the first call; the linker, which then sees no use of it, leaves it out.
#ifdef __linux__
#include <atomic>

namespace cw {

/// The address of a function in the shared library `file`, a part of `product`. Throws Error if it is not installed.
[[nodiscard]] void* libraryFunction(const char* product, const char* file, const char* name);

template <class Result, class... Arguments> class LateCall {
public:
    using Finder = void* (*)(const char* name);

    constexpr LateCall(Finder find, const char* name) noexcept : m_find(find), m_name(name) {}

    Result operator()(Arguments... arguments) const {
        if (!m_address) m_address = m_find(m_name);
        return reinterpret_cast<Result (*)(Arguments...)>(m_address.load())(arguments...);
    }

private:
    Finder m_find;
    const char* m_name;
    mutable std::atomic<void*> m_address = nullptr;
};

/// Only its type is used.
template <class Result, class... Arguments> LateCall<Result, Arguments...> callLike(Result (*)(Arguments...));

}  // namespace cw

#define CW_LATE_CALL(find, name) inline const decltype(callLike(::name)) name(find, #name)
#endif
