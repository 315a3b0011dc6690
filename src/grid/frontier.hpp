// What both kinds of search share: exact costs, and the queue of nodes that wait to be expanded.
#pragma once

#include "wildkeep/core/geometry.hpp"

#include <algorithm>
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

/// Gives the node with the least estimate, and of those the one nearest the goal, so that a search over open ground
/// follows one best path and not all of them. It is our own heap because the standard's order for ties is not fixed.
class Frontier {
public:
    struct Entry {
        PathCost estimate = 0; ///< Of the whole path through the node.
        std::uint32_t steps_left = 0;
        std::uint32_t node : 31 = 0;
        std::uint32_t fits : 1 = 0; ///< A path through it might be within max_length.
    };

    void clear() {
        constexpr std::size_t most_kept = 1U << 16U;
        if (heap_.capacity() > most_kept) {
            heap_ = {};
            heap_.shrink_to_fit();
        }
        heap_.clear();
        fitting_ = 0;
    }

    /// The best path runs through some waiting node, so it is too long once none of them fits.
    [[nodiscard]] Progress outlook() const {
        if (heap_.empty()) {
            return Progress::exhausted;
        }
        return fitting_ > 0 ? Progress::searching : Progress::too_long;
    }

    void push(std::uint32_t node, PathCost estimate, std::int64_t steps_left, bool fits) {
        const Entry entry{estimate, static_cast<std::uint32_t>(steps_left), node & 0x7fffffffU, fits ? 1U : 0U};
        fitting_ += entry.fits;
        heap_.push_back(entry);
        raise(heap_.size() - 1, entry);
    }

    Entry pop() {
        const Entry first = heap_.front();
        fitting_ -= first.fits;
        // The last entry nearly always belongs near the bottom, so the hole sinks all the way before it is tried.
        const std::size_t size = heap_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
            child += static_cast<std::size_t>(comes_before(heap_[child + 1], heap_[child]));
            heap_[hole] = heap_[child];
            hole = child;
        }
        raise(hole, heap_.back());
        heap_.pop_back();
        return first;
    }

private:
    static bool comes_before(const Entry& left, const Entry& right) {
        // With no branch to mispredict: estimates are whole numbers, so a borrow decides a tie and nothing else.
        return left.estimate - static_cast<PathCost>(left.steps_left < right.steps_left) < right.estimate;
    }

    void raise(std::size_t hole, Entry entry) {
        while (hole > 0 && comes_before(entry, heap_[(hole - 1) / 2])) {
            heap_[hole] = heap_[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        heap_[hole] = entry;
    }

    std::vector<Entry> heap_;
    std::int64_t fitting_ = 0;
};

/// Empties a hash table. Clearing takes time by capacity, so one that an earlier, larger search grew is let go.
template <typename Table>
void clear_for_reuse(Table& table) {
    if (table.bucket_count() > 64 * table.size() + 8192) {
        table = Table{};
    }
    table.clear();
}

} // namespace wildkeep
