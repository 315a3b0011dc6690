// The check that the bots saw a correct world. A few witnesses decode every message and hold it to the protocol, and
// twice a second the verifier compares what they see with each other.
#pragma once

#include "wildkeep/protocol/binary_reader.hpp"

#include <nlohmann/json_fwd.hpp>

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

/// An entity as one witness knows it, in metres and seconds.
struct Sighting {
    std::string kind;
    std::string name;
    std::int64_t quantity = 0;
    std::int64_t tick = 0;
    double x = 0;
    double y = 0;
    double vx = 0;
    double vy = 0;

    [[nodiscard]] Sighting at(std::int64_t later) const;
    [[nodiscard]] double distance_to(const Sighting& other) const;
};

struct View {
    std::int64_t self = 0;
    std::string space;
    std::int64_t tick = 0;
    std::map<std::int64_t, Sighting> entities;
};

class Verifier;

class ClientModel {
public:
    ClientModel(Verifier& verifier, std::int64_t self, protocol::Encoding encoding)
        : verifier_(&verifier), encoding_(encoding), view_{.self = self} {}

    /// Takes every message of its connection, from the first.
    void hear(std::string_view message);

    [[nodiscard]] const View& view() const { return view_; }

    /// The other players that it sees, nearest first.
    [[nodiscard]] std::vector<std::int64_t> neighbours() const;

private:
    void apply(const nlohmann::json& frame);
    void complain(std::string_view fault);

    Verifier* verifier_;
    protocol::Encoding encoding_;
    View view_;
    protocol::BinaryReader reader_;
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

    ClientModel& swear_in(std::int64_t self, protocol::Encoding encoding) {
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
    friend class ClientModel;

    /// The faults by one standard: positions may be `lateness` ticks old.
    struct Standard {
        std::int64_t lateness = 0;
        Faults faults;
        std::map<std::array<std::int64_t, 3>, std::int64_t> doubts; ///< The round, by both witnesses and the entity.
    };

    void submit(const View& view);
    void count(const View& view);
    void check_range(const View& view, Standard& standard) const;
    void compare(const View& one, const View& other, Standard& standard) const;

    /// How far off something may be that was last heard of so long ago.
    [[nodiscard]] double slack(std::int64_t ticks) const;

    std::deque<ClientModel> witnesses_;
    bool open_ = false;
    double fastest_ = 0;
    std::map<std::int64_t, std::vector<View>> rounds_;
    Faults breaches_;
    Standard exact_;
    Standard lenient_{.lateness = 45};
    Census census_;
};

} // namespace wildkeep::bench
