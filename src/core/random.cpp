#include "wildkeep/core/random.hpp"

#include "wildkeep/core/assert.hpp"

namespace wildkeep {

std::uint64_t stable_hash(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325U; // FNV-1a
    for (const char byte : text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3U;
    }
    return mix_bits(hash);
}

Random Random::for_purpose(std::uint64_t seed, std::string_view purpose) {
    return {mix_bits(mix_bits(seed) ^ stable_hash(purpose))};
}

std::uint64_t Random::below(std::uint64_t bound) {
    WILDKEEP_ASSERT(bound > 0);
    // The lowest 2^64 mod bound values would make small results a little more likely.
    const std::uint64_t uneven = (0 - bound) % bound;
    std::uint64_t value = next();
    while (value < uneven) {
        value = next();
    }
    return value % bound;
}

} // namespace wildkeep
