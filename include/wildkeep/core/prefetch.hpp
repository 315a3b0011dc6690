// For loops over thousands of records that lie apart in memory, where waiting for each would cost more than the work.
#pragma once

#include <cstddef>

namespace wildkeep {

/// How many turns of a loop ahead to ask.
inline constexpr std::size_t prefetch_distance = 8;

/// Asks for an object to be brought into the cache. It may be null.
template <typename T>
[[gnu::always_inline]] inline void prefetch(const T* object) { // GCC drops a call that only prefetches.
    constexpr std::size_t line = 64;
    if (object != nullptr) {
        const char* bytes = reinterpret_cast<const char*>(object);
        for (std::size_t offset = 0; offset < sizeof(T); offset += line) {
            __builtin_prefetch(bytes + offset);
        }
        if constexpr (sizeof(T) > alignof(T)) {
            __builtin_prefetch(bytes + sizeof(T) - 1);
        }
    }
}

} // namespace wildkeep
