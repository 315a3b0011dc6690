// The live form of Counters: the net thread writes them, and any thread reads.
#pragma once

#include "wildkeep/net/counters.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace wildkeep::net {

/// With one writer, it needs no locked instruction.
class Count {
public:
    void add(std::uint64_t amount = 1) { value_.store(get() + amount, std::memory_order_relaxed); }
    void take_one() { value_.store(get() - 1, std::memory_order_relaxed); }
    [[nodiscard]] std::uint64_t get() const { return value_.load(std::memory_order_relaxed); }

private:
    std::atomic<std::uint64_t> value_ = 0;
};

struct Tally {
    Count connections;
    Count websockets;
    Count telnets;
    Count accepted;
    Count bytes_in;
    Count bytes_out;
    Count cut_off;
    std::array<Count, enum_names<Refusal>.size()> refused;

    void refuse(Refusal why) { refused.at(std::to_underlying(why)).add(); }

    [[nodiscard]] Counters read() const {
        Counters counters{.connections = connections.get(),
                          .websockets = websockets.get(),
                          .telnets = telnets.get(),
                          .accepted = accepted.get(),
                          .bytes_in = bytes_in.get(),
                          .bytes_out = bytes_out.get(),
                          .cut_off = cut_off.get()};
        std::ranges::transform(refused, counters.refused.begin(), &Count::get);
        return counters;
    }
};

} // namespace wildkeep::net
