#include "grid/frontier.hpp"

#include <bit>

namespace wildkeep {

namespace {

constexpr auto comes_after = [](const Waiting& later, const Waiting& sooner) { return comes_before(sooner, later); };

/// The list is in order but for its last place, which `entry` is to fill.
inline void insert_from_the_end(std::vector<Waiting>& sorted, Waiting entry) {
    std::size_t hole = sorted.size() - 1;
    for (; hole > 0 && comes_before(sorted[hole - 1], entry); --hole) {
        sorted[hole] = sorted[hole - 1];
    }
    sorted[hole] = entry;
}

} // namespace

void Frontier::start(PathCost first_estimate, PathCost reach) {
    for (; occupied_words_ != 0; occupied_words_ &= occupied_words_ - 1) {
        const std::size_t word = std::countr_zero(occupied_words_);
        std::fill_n(&ring_[word * 64], 64, 0);
        occupied_[word] = 0;
    }
    clear_for_reuse(sorted_);
    clear_for_reuse(heap_);
    clear_for_reuse(links_);
    links_.emplace_back();
    spare_ = 0;
    waiting_ = 0;
    fitting_ = 0;
    band_shift_ = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(reach) / ring_size));
    open_band_ = first_estimate >> band_shift_;
}

void Frontier::add_spare_links() {
    constexpr int at_a_time = 16;
    for (int count = 0; count < at_a_time; ++count) {
        links_.emplace_back().next = spare_;
        spare_ = static_cast<std::uint32_t>(links_.size() - 1);
    }
}

void Frontier::add_to_sorted(Waiting entry) {
    if (sorted_.size() > deepest_insertion && comes_before(sorted_[sorted_.size() - deepest_insertion], entry)) {
        add_to_heap(entry);
        return;
    }
    sorted_.emplace_back();
    insert_from_the_end(sorted_, entry);
}

void Frontier::add_to_heap(Waiting entry) {
    heap_.push_back(entry);
    std::ranges::push_heap(heap_, comes_after);
}

Waiting Frontier::take_from_heap() {
    std::ranges::pop_heap(heap_, comes_after);
    const Waiting entry = heap_.back();
    heap_.pop_back();
    if (occupied_words_ == 0) {
        open_band_ = std::max(open_band_, entry.estimate >> band_shift_);
    }
    return entry;
}

void Frontier::open_next_band() {
    const auto open_slot = static_cast<std::size_t>(open_band_) % ring_size;
    std::size_t word = open_slot / 64;
    std::uint64_t ahead = occupied_[word] & ~std::uint64_t{0} << (open_slot % 64);
    if (ahead == 0) {
        word = (word + 1 + std::countr_zero(std::rotr(occupied_words_, static_cast<int>(word + 1)))) % 64;
        ahead = occupied_[word];
    }
    const std::size_t slot = word * 64 + std::countr_zero(ahead);
    open_band_ += static_cast<PathCost>((slot - open_slot) % ring_size);
    occupied_[word] &= ~(std::uint64_t{1} << (slot % 64));
    occupied_words_ &= ~(std::uint64_t{occupied_[word] == 0} << word);

    constexpr std::size_t most_sorted_by_insertion = 32;
    for (std::uint32_t index = std::exchange(ring_[slot], 0); index != 0;) {
        Link& link = links_[index];
        sorted_.push_back(link.entry);
        if (sorted_.size() <= most_sorted_by_insertion) {
            insert_from_the_end(sorted_, link.entry);
        }
        index = std::exchange(link.next, std::exchange(spare_, index));
    }
    if (sorted_.size() > most_sorted_by_insertion) {
        std::ranges::sort(sorted_, comes_after);
    }
}

} // namespace wildkeep
