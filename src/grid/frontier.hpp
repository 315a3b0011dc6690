// What both kinds of search share: exact costs, and the queue of nodes that wait to be expanded.
#pragma once

#include "wildkeep/core/geometry.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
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
    return std::max(across, along) * straight_length + std::min(across, along) * (diagonal_length - straight_length);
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
    std::uint32_t rank = 0;
    std::uint32_t node : 31 = 0;
    std::uint32_t fits : 1 = 0; ///< A path through it might be within max_length.
};

/// A binary heap of our own, because the standard does not fix the order of ties.
class WaitingHeap {
public:
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] const Waiting& first() const { return entries_.front(); }
    void clear() { clear_for_reuse(entries_); }

    void push(Waiting entry) {
        entries_.emplace_back();
        raise(entries_.size() - 1, entry);
    }

    Waiting pop() {
        const Waiting taken = first();
        // The last entry nearly always belongs near the bottom, so the hole sinks all the way before it is tried.
        const std::size_t size = entries_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
            child += static_cast<std::size_t>(comes_before(entries_[child + 1], entries_[child]));
            entries_[hole] = entries_[child];
            hole = child;
        }
        raise(hole, entries_.back());
        entries_.pop_back();
        return taken;
    }

private:
    static bool comes_before(const Waiting& left, const Waiting& right) {
        // With no branch to mispredict: estimates are whole numbers, so a borrow decides a tie and nothing else.
        return left.estimate - static_cast<PathCost>(left.rank < right.rank) < right.estimate;
    }

    void raise(std::size_t hole, Waiting entry) {
        while (hole > 0 && comes_before(entry, entries_[(hole - 1) / 2])) {
            entries_[hole] = entries_[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        entries_[hole] = entry;
    }

    std::vector<Waiting> entries_;
};

/// Gives the node with the least estimate, and of those the least rank, which lets a search over open ground follow
/// one best path and not all of them.
///
/// Estimates only grow, and mostly by little. So nodes wait unsorted in a ring of narrow bands of estimate, and only
/// the lowest band, and the few nodes beyond the ring, are kept in order.
class Frontier {
public:
    /// `reach` is by how much a node's estimate usually exceeds its parent's, at most.
    void start(PathCost first_estimate, PathCost reach);

    /// The best path runs through some waiting node, so it is too long once none of them fits.
    [[nodiscard]] Progress outlook() const {
        if (waiting_ == 0) {
            return Progress::exhausted;
        }
        return fitting_ > 0 ? Progress::searching : Progress::too_long;
    }

    void push(std::uint32_t node, PathCost estimate, std::int64_t rank, bool fits) {
        const Waiting entry{estimate, static_cast<std::uint32_t>(rank), node & 0x7fffffffU, fits ? 1U : 0U};
        ++waiting_;
        fitting_ += entry.fits;
        const PathCost band = estimate >> band_shift_;
        if (band <= lowest_band_) {
            lowest_.push(entry);
        } else if (band - lowest_band_ < ring_size) {
            const auto slot = static_cast<std::size_t>(band % ring_size);
            ring_[slot].push_back(entry);
            occupied_[slot / 64] |= std::uint64_t{1} << (slot % 64);
        } else {
            beyond_.push(entry);
        }
    }

    std::uint32_t pop() {
        if (lowest_.empty()) {
            open_next_band();
        }
        const Waiting entry = lowest_.pop();
        --waiting_;
        fitting_ -= entry.fits;
        return entry.node;
    }

private:
    static constexpr std::int64_t ring_size = 256;

    void open_next_band();

    int band_shift_ = 0;
    PathCost lowest_band_ = 0;
    WaitingHeap lowest_;
    std::array<std::vector<Waiting>, ring_size> ring_;
    std::array<std::uint64_t, ring_size / 64> occupied_{};
    WaitingHeap beyond_;
    std::int64_t waiting_ = 0;
    std::int64_t fitting_ = 0;
};

} // namespace wildkeep
