// What both kinds of search share: exact costs, and the queue of nodes that wait to be expanded.
#pragma once

#include "wildkeep/core/geometry.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

namespace wildkeep {

/// Costs are integers, so equally good paths tie exactly and on every machine.
using PathCost = std::int64_t;

/// The lengths of the two kinds of step. Their ratio is within 6e-11 of the square root of 2, and max_search_work
/// diagonals over the dearest terrain fit a PathCost many times over.
inline constexpr PathCost straight_length = 80'782;
inline constexpr PathCost diagonal_length = 114'243;

/// The length of the shortest way over open ground; neither distance is below 0.
constexpr PathCost octile_length(std::int32_t across, std::int32_t along) {
    // Asking for the greater as well as the lesser would compile to a branch that is often mispredicted.
    return (PathCost{across} + along) * straight_length -
           std::min(across, along) * (2 * straight_length - diagonal_length);
}

inline PathCost open_length(CellPos from, CellPos to) {
    return octile_length(std::abs(to.x - from.x), std::abs(to.y - from.y)) +
           std::abs(to.level - from.level) * straight_length;
}

inline std::int64_t fewest_steps(CellPos from, CellPos to) {
    return std::max(std::abs(std::int64_t{to.x} - from.x), std::abs(std::int64_t{to.y} - from.y)) +
           std::abs(std::int64_t{to.level} - from.level);
}

/// How a search stands after one more node.
enum class Progress : std::uint8_t { searching, found, exhausted, too_long };

/// Empties a hash table. Clearing takes time by capacity, so one that an earlier, larger search grew is let go.
template <typename Table>
void clear_for_reuse(Table& table) {
    if (table.bucket_count() > 64 * table.size() + 8192) {
        table = Table{};
    }
    table.clear();
}

/// Empties a list, and keeps its memory unless there is much.
template <typename Item>
void clear_for_reuse(std::vector<Item>& items) {
    if (items.capacity() * sizeof(Item) > std::size_t{4} << 20U) {
        items = std::vector<Item>{};
    }
    items.clear();
}

struct Waiting {
    PathCost estimate = 0; ///< Of the whole path through the node.
    std::uint64_t tie = 0; ///< From the top: its rank, the node, and whether a path through it might fit max_length.
};

/// A total order, so the nodes come in the same order with any standard library.
inline bool comes_before(const Waiting& left, const Waiting& right) {
    // With no branch to mispredict: estimates are whole numbers, so a borrow decides a tie and nothing else.
    return left.estimate - static_cast<PathCost>(left.tie < right.tie) < right.estimate;
}

/// Gives the node with the least estimate, and of those the least rank, which lets a search over open ground follow
/// one best path and not all of them.
///
/// Estimates only grow, and mostly by little. So nodes wait unsorted in a ring of narrow bands of estimate, and a band
/// is sorted when its turn comes. The few nodes that suit neither the ring nor the end of that list go to a heap.
class Frontier {
public:
    /// `reach` is by how much a node's estimate usually exceeds its parent's, at most.
    void start(PathCost first_estimate, PathCost reach);

    /// The best path runs through some waiting node, so it is too long once none of them fits.
    [[nodiscard]] Progress sky_state() const {
        if (waiting_ == 0) {
            return Progress::exhausted;
        }
        return fitting_ > 0 ? Progress::searching : Progress::too_long;
    }

    /// `node` is below 2 to the 31st.
    void push(std::uint32_t node, PathCost estimate, std::uint32_t rank, bool fits) {
        const Waiting entry{estimate, std::uint64_t{rank} << 32U | node << 1U | unsigned{fits}};
        ++waiting_;
        fitting_ += std::int64_t{fits};
        const PathCost band = estimate >> band_shift_;
        if (band <= open_band_) {
            add_to_sorted(entry);
        } else if (band - open_band_ < PathCost{ring_size}) [[likely]] {
            add_to_ring(entry, static_cast<std::size_t>(band) % ring_size);
        } else {
            add_to_heap(entry);
        }
    }

    std::uint32_t pop() {
        if (sorted_.empty() && occupied_words_ != 0) {
            open_next_band();
        }
        std::uint64_t tie = 0;
        if (!heap_.empty() && (sorted_.empty() || comes_before(heap_.front(), sorted_.back()))) {
            tie = take_from_heap().tie;
        } else {
            tie = sorted_.back().tie;
            sorted_.pop_back();
        }
        --waiting_;
        fitting_ -= static_cast<std::int64_t>(tie & 1U);
        return static_cast<std::uint32_t>(tie) >> 1U;
    }

private:
    static constexpr std::size_t ring_size = std::size_t{64} * 64;

    /// How far from its end an entry may be put into the sorted list.
    static constexpr std::size_t deepest_insertion = 16;

    /// One of a band's list, or of the spare ones. Link 0 stands for a list's end.
    struct Link {
        Waiting entry;
        std::uint32_t next = 0;
    };

    void add_to_ring(Waiting entry, std::size_t slot) {
        if (spare_ == 0) [[unlikely]] {
            add_spare_links();
        }
        const std::uint32_t index = spare_;
        Link& link = links_[index];
        spare_ = link.next;
        link.entry = entry;
        link.next = std::exchange(ring_[slot], index);
        occupied_[slot / 64] |= std::uint64_t{1} << (slot % 64);
        occupied_words_ |= std::uint64_t{1} << (slot / 64);
    }

    void add_to_sorted(Waiting entry);
    void add_to_heap(Waiting entry);
    Waiting take_from_heap();
    void add_spare_links();
    void open_next_band();

    int band_shift_ = 0;
    PathCost open_band_ = 0;
    std::int64_t waiting_ = 0;
    std::int64_t fitting_ = 0;
    std::vector<Waiting> sorted_; ///< Of the open band and below. The last comes first.
    std::vector<Waiting> heap_;
    std::vector<Link> links_;
    std::uint32_t spare_ = 0;
    std::uint64_t occupied_words_ = 0;                     ///< A bit for each word of `occupied_` that is not 0.
    std::array<std::uint64_t, ring_size / 64> occupied_{}; ///< A bit for each band that has a list.
    std::array<std::uint32_t, ring_size> ring_{};          ///< Each band's first link.
};

} // namespace wildkeep
