// Gradient noise in integers. Its gradients come from a hash, so it has no period and is the same on every machine.
#pragma once

#include <cstdint>
#include <vector>

namespace wildkeep {

class Noise {
public:
    /// `scale` is the first octave's wavelength in cells. `persistence` and `lacunarity` are in thousandths.
    Noise(std::uint64_t seed, std::int64_t scale, std::int32_t octaves, std::int32_t persistence,
          std::int32_t lacunarity);

    /// Strictly within climate_unit of 0, with a standard deviation of about 0.4 of that whatever the octaves.
    [[nodiscard]] std::int32_t at(std::int32_t x, std::int32_t y) const;

private:
    /// Each has its own turn and offset, so that neither the axes nor the origin show.
    struct Octave {
        std::uint64_t seed = 0;
        std::int64_t cosine = 0; ///< Times the frequency, in 2^-32 of a wavelength for each cell.
        std::int64_t sine = 0;
        std::int64_t weight = 0;
    };

    std::vector<Octave> octaves_;
};

} // namespace wildkeep
