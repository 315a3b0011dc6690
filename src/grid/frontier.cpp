#include "grid/frontier.hpp"

#include <bit>
#include <limits>

namespace wildkeep {

void Frontier::start(PathCost first_estimate, PathCost reach) {
    constexpr std::size_t most_kept_in_a_band = 512;
    for (std::vector<Waiting>& band : ring_) {
        if (band.capacity() > most_kept_in_a_band) {
            band = std::vector<Waiting>{};
        }
        band.clear();
    }
    occupied_ = {};
    lowest_.clear();
    beyond_.clear();
    waiting_ = 0;
    fitting_ = 0;
    band_shift_ = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(reach / ring_size)));
    lowest_band_ = first_estimate >> band_shift_;
}

void Frontier::open_next_band() {
    PathCost next = beyond_.empty() ? std::numeric_limits<PathCost>::max() : beyond_.first().estimate >> band_shift_;
    for (PathCost band = lowest_band_ + 1; band < lowest_band_ + ring_size; band = (band | 63) + 1) {
        if (const std::uint64_t ahead = occupied_[band % ring_size / 64] >> (band % 64); ahead != 0) {
            next = std::min(next, band + std::countr_zero(ahead));
            break;
        }
    }
    lowest_band_ = next;

    const auto slot = static_cast<std::size_t>(next % ring_size);
    for (const Waiting& entry : ring_[slot]) {
        lowest_.push(entry);
    }
    ring_[slot].clear();
    occupied_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
    while (!beyond_.empty() && beyond_.first().estimate >> band_shift_ == next) {
        lowest_.push(beyond_.pop());
    }
}

} // namespace wildkeep
