// Square blocks of something that can be worked out again, kept by position within a bound on memory.
#pragma once

#include "grid/rects.hpp"
#include "wildkeep/core/to_vector.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace wildkeep {

/// Blocks that are alike may be one shared object, which then costs only its place in the table.
template <typename Block>
class BlockCache {
public:
    using Shared = std::shared_ptr<const Block>;

    explicit BlockCache(std::size_t max_bytes) : max_bytes_(max_bytes) {}

    /// The block at `place`, which counts in blocks, from `make(place)` if need be. It lasts until the next call.
    template <typename Make>
    const Block& get(CellPos place, const Make& make) {
        const std::uint64_t key = key_of(place);
        Recent& recent = recent_[(place.x & 7) | (place.y & 7) << 3];
        if (recent.key != key) [[unlikely]] {
            const Block* block = find_or_make(place, make);
            recent = {key, block};
        }
        return *recent.block;
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] std::size_t size() const { return blocks_.size(); }

    /// Forgets the blocks that nobody has asked for since the call `calls` before this one.
    void forget_idle(std::size_t calls) {
        marks_.push_back(clock_);
        recent_ = {}; // So that the next use of each block is noted.
        if (marks_.size() > calls) {
            marks_.erase(marks_.begin(), marks_.end() - static_cast<std::ptrdiff_t>(calls) - 1);
            forget_before(marks_.front());
        }
    }

private:
    struct Recent {
        std::uint64_t key = std::uint64_t{1} << 23U; ///< Far beyond any block.
        const Block* block = nullptr;
    };

    struct Kept {
        Shared block;
        std::uint64_t used_at = 0;
        std::size_t bytes = 0;
    };

    static constexpr std::size_t entry_bytes = 96;

    template <typename Make>
    [[gnu::noinline]] const Block* find_or_make(CellPos place, const Make& make) {
        if (const auto found = blocks_.find(key_of(place)); found != blocks_.end()) {
            found->second.used_at = clock_++;
            return found->second.block.get();
        }
        if (bytes_ + entry_bytes + sizeof(Block) > max_bytes_) {
            make_room();
        }
        Shared block = make(place);
        const std::size_t bytes = entry_bytes + (block.use_count() == 1 ? sizeof(Block) : 0);
        bytes_ += bytes;
        return blocks_.emplace(key_of(place), Kept{std::move(block), clock_++, bytes}).first->second.block.get();
    }

    /// Only the stalest go: were all forgotten, every walker would need its ground made again in the same tick.
    void make_room() {
        auto uses = to_vector<std::uint64_t>(blocks_, [](const auto& entry) { return entry.second.used_at; });
        const auto last_to_go = uses.begin() + std::ssize(uses) / 8;
        std::ranges::nth_element(uses, last_to_go);
        forget_before(*last_to_go + 1);
        if (bytes_ + entry_bytes + sizeof(Block) > max_bytes_) {
            make_room();
        }
    }

    void forget_before(std::uint64_t time) {
        recent_ = {};
        boost::unordered::erase_if(blocks_, [&](const auto& entry) {
            bytes_ -= entry.second.used_at < time ? entry.second.bytes : 0;
            return entry.second.used_at < time;
        });
    }

    std::array<Recent, 64> recent_{};
    boost::unordered_flat_map<std::uint64_t, Kept> blocks_;
    std::uint64_t clock_ = 0;          ///< Counts look-ups in `blocks_`.
    std::vector<std::uint64_t> marks_; ///< The clock at the last calls of `forget_idle`.
    std::size_t bytes_ = 0;
    std::size_t max_bytes_;
};

} // namespace wildkeep
