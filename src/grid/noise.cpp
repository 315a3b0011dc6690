#include "grid/noise.hpp"

#include "wildkeep/core/random.hpp"
#include "wildkeep/grid/wilderness.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace wildkeep {

namespace {

constexpr int noise_bits = 14;
constexpr std::int64_t noise_one = std::int64_t{1} << noise_bits;
static_assert(noise_one == climate_unit);

struct Gradient {
    std::int64_t x = 0;
    std::int64_t y = 0;
};

/// Sixteen unit vectors, evenly spread.
constexpr auto gradients = [] {
    std::array<Gradient, 16> all{{{16069, 3196}, {13623, 9102}, {9102, 13623}, {3196, 16069}}};
    for (std::size_t index = 4; index < all.size(); ++index) {
        all[index] = {-all[index - 4].y, all[index - 4].x};
    }
    return all;
}();

/// 6t^5 - 15t^4 + 10t^3, which leaves no crease at the edge of a square.
constexpr std::int64_t faded(std::int64_t part) {
    const std::int64_t cube = part * part * part >> noise_bits;
    const std::int64_t rest = ((6 * part - 15 * noise_one) * part >> noise_bits) + 10 * noise_one;
    return cube * rest >> (2 * noise_bits);
}

constexpr std::int64_t mixed(std::int64_t from, std::int64_t to, std::int64_t part) {
    return from + ((to - from) * part >> noise_bits);
}

/// `u` and `v` are in 2^-32 of a square.
std::int64_t gradient_noise(std::uint64_t seed, std::int64_t u, std::int64_t v) {
    const std::int64_t across = u >> (32 - noise_bits) & (noise_one - 1);
    const std::int64_t down = v >> (32 - noise_bits) & (noise_one - 1);
    const auto corner = [&](std::int64_t east, std::int64_t south) {
        const auto column = static_cast<std::uint32_t>((u >> 32) + east);
        const auto row = static_cast<std::uint32_t>((v >> 32) + south);
        const Gradient& slope = gradients[mix_bits(seed ^ (std::uint64_t{column} << 32U | row)) >> 60U];
        return (slope.x * (across - east * noise_one) + slope.y * (down - south * noise_one)) >> noise_bits;
    };
    const std::int64_t part = faded(across);
    return mixed(mixed(corner(0, 0), corner(1, 0), part), mixed(corner(0, 1), corner(1, 1), part), faded(down));
}

std::int64_t whole_root(std::int64_t value) {
    std::int64_t root = 0;
    for (std::int64_t bit = std::int64_t{1} << 30U; bit > 0; bit /= 2) {
        root += squared(root + bit) <= value ? bit : 0;
    }
    return root;
}

/// Bends the tails in, where cutting them off would flatten every peak.
std::int32_t softened(std::int64_t value) {
    constexpr std::int64_t knee = noise_one * 3 / 4;
    constexpr std::int64_t room = noise_one - knee;
    const std::int64_t excess = std::abs(value) - knee;
    if (excess <= 0) {
        return static_cast<std::int32_t>(value);
    }
    const std::int64_t size = knee + room * excess / (excess + room);
    return static_cast<std::int32_t>(value < 0 ? -size : size);
}

} // namespace

Noise::Noise(std::uint64_t seed, std::int64_t scale, std::int32_t octaves, std::int32_t persistence,
             std::int32_t lacunarity) {
    constexpr std::int64_t finest = std::int64_t{1} << 32U;
    constexpr std::int64_t gain = 2;
    Random random{mix_bits(seed)};
    std::int64_t frequency = finest / scale;
    std::int64_t weight = noise_one;
    std::int64_t power = 0;
    octaves_.reserve(octaves);
    for (std::int32_t index = 0; index < octaves; ++index) {
        const Gradient& turn = gradients[static_cast<std::size_t>(index) * 5 % gradients.size()];
        octaves_.push_back({random.next(), frequency * turn.x / noise_one, frequency * turn.y / noise_one, weight});
        power += squared(weight);
        frequency = std::min(frequency * lacunarity / 1000, finest);
        weight = weight * persistence / 1000;
    }
    for (Octave& octave : octaves_) {
        octave.weight = octave.weight * noise_one * gain / whole_root(power);
    }
}

std::int32_t Noise::at(std::int32_t x, std::int32_t y) const {
    std::int64_t sum = 0;
    for (const Octave& octave : octaves_) {
        const std::int64_t u = octave.cosine * x - octave.sine * y + static_cast<std::uint32_t>(octave.seed);
        const std::int64_t v = octave.sine * x + octave.cosine * y + static_cast<std::uint32_t>(octave.seed >> 32U);
        sum += gradient_noise(octave.seed, u, v) * octave.weight;
    }
    return softened(sum >> noise_bits);
}

} // namespace wildkeep
