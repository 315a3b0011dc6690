// Random streams with our own distributions: the standard library's differ between versions.
#pragma once

#include <cstdint>
#include <string_view>

namespace wildkeep {

/// SplitMix64's finaliser: every bit of the result depends on every bit of `value`.
constexpr std::uint64_t mix_bits(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31U);
}

/// A hash of `text` that is the same on every machine.
std::uint64_t stable_hash(std::string_view text);

/// A SplitMix64 stream. Its whole state is one number, which is saved with the world.
struct Random {
    std::uint64_t state = 0;

    /// A stream that is independent of those for other purposes with the same seed.
    static Random for_purpose(std::uint64_t seed, std::string_view purpose);

    std::uint64_t next() {
        state += 0x9e3779b97f4a7c15U;
        return mix_bits(state);
    }

    /// Uniform in [0, bound), with no bias. `bound` is above 0.
    std::uint64_t below(std::uint64_t bound);

    /// Uniform in [low, high].
    template <typename Integer>
    Integer between(Integer low, Integer high) {
        const auto span = static_cast<std::uint64_t>(std::int64_t{high} - low) + 1;
        return static_cast<Integer>(low + static_cast<std::int64_t>(below(span)));
    }
};

} // namespace wildkeep
