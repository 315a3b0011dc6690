// Square blocks of something that can be worked out again, kept by position within a bound on memory.
#pragma once

#include "grid/rects.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <array>
#include <cstddef>
#include <memory>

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

private:
    struct Recent {
        std::uint64_t key = std::uint64_t{1} << 23U; ///< Far beyond any block.
        const Block* block = nullptr;
    };

    static constexpr std::size_t entry_bytes = 64;

    template <typename Make>
    [[gnu::noinline]] const Block* find_or_make(CellPos place, const Make& make) {
        if (const auto found = blocks_.find(key_of(place)); found != blocks_.end()) {
            return found->second.get();
        }
        // Forgetting everything is rare, and the blocks in use come back in microseconds each.
        if (bytes_ + entry_bytes + sizeof(Block) > max_bytes_) {
            blocks_.clear();
            recent_ = {};
            bytes_ = 0;
        }
        Shared block = make(place);
        bytes_ += entry_bytes + (block.use_count() == 1 ? sizeof(Block) : 0);
        return blocks_.emplace(key_of(place), std::move(block)).first->second.get();
    }

    std::array<Recent, 64> recent_{};
    boost::unordered_flat_map<std::uint64_t, Shared> blocks_;
    std::size_t bytes_ = 0;
    std::size_t max_bytes_;
};

} // namespace wildkeep
