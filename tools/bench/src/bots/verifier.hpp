// The check that the bots saw a correct world. A few witnesses decode every message and hold it to the protocol, and
// twice a second the verifier compares what they see with each other.
#pragma once

#include "wildkeep/protocol/delivery.hpp"
#include "wildkeep/scenario/client.hpp"

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace wildkeep::bench {

/// How many faults, and the first few in words.
struct Faults {
    std::int64_t count = 0;
    std::vector<std::string> first;

    void add(std::string fault);
    void add(const Faults& others);
};

struct View {
    EntityId self{};
    std::string space;
    std::int64_t tick = 0;
    std::map<EntityId, scenario::Sighting> entities;
};

class Verifier;

class Witness {
public:
    Witness(Verifier& verifier, std::int64_t self, protocol::Encoding encoding)
        : verifier_(&verifier),
          encoding_(encoding),
          client_{.self = static_cast<EntityId>(self), .binary = protocol::BinaryReader{}} {}

    /// Takes every message of its connection, from the first.
    void hear(std::string_view message);

    [[nodiscard]] std::int64_t tick() const { return client_.frame_tick; }

    /// The other players that it sees, nearest first.
    [[nodiscard]] std::vector<std::int64_t> neighbours() const;

private:
    void judge_frame(std::int64_t tick_before, bool is_binary);
    void complain(std::string_view fault);

    Verifier* verifier_;
    protocol::Encoding encoding_;
    scenario::Client client_;
};

class Verifier {
public:
    /// Sums over the views that were judged, to show that the workload was what it should be.
    struct Census {
        std::int64_t views = 0;
        std::int64_t within_32_m = 0;
        std::int64_t players = 0;
        std::int64_t walking_players = 0;
        std::int64_t npcs = 0;
        std::int64_t walking_npcs = 0;
        std::int64_t comparisons = 0; ///< Of one entity between two witnesses.
    };

    Verifier() = default;
    Verifier(const Verifier&) = delete;
    Verifier& operator=(const Verifier&) = delete;

    Witness& add_witness(std::int64_t self, protocol::Encoding encoding) {
        return witnesses_.emplace_back(*this, self, encoding);
    }

    /// Until this, messages are held to the protocol but no view is judged.
    void open() { open_ = true; }

    /// A server that sheds load may show distant things late, which is then no fault.
    [[nodiscard]] Faults verdict(bool may_have_shed) const;

    [[nodiscard]] const Census& census() const { return census_; }

    /// The latest that any witness has heard of.
    [[nodiscard]] std::int64_t tick() const;

private:
    friend class Witness;

    /// The faults by one standard: positions may be `lateness` ticks old.
    struct Standard {
        std::int64_t lateness = 0;
        Faults faults;
        std::map<std::array<EntityId, 3>, std::int64_t> doubts; ///< The round, by both witnesses and the entity.
    };

    void submit(View now);
    void count(const View& view);
    void check_range(const View& view, Standard& standard) const;
    void compare(const View& one, const View& other, Standard& standard) const;

    /// How far off something may be that was last heard of so long ago.
    [[nodiscard]] double slack(std::int64_t ticks) const;

    std::deque<Witness> witnesses_;
    bool open_ = false;
    double fastest_ = 0;
    std::map<std::int64_t, std::vector<View>> rounds_;
    Faults breaches_;
    Standard exact_;
    Standard lenient_{.lateness = 45};
    Census census_;
};

} // namespace wildkeep::bench
