// Thousands of bots on one thread. They share the machine with the server, so each reads only five times a second,
// and none makes the server's `send` wake anybody.
#pragma once

#include "bots/link.hpp"
#include "system/clock.hpp"

#include <memory>
#include <vector>

namespace wildkeep::bench {

inline constexpr Seconds steering_period{0.5};

class Bot : public Listener {
public:
    explicit Bot(Link opening) : link(std::move(opening)) {}

    /// Called once in each period given to `Swarm::act_every`.
    virtual void act() {}

    Link link;
    bool joined = false;
    bool typical = true; ///< Whether its traffic counts towards the mean.
    std::uint64_t frames = 0;
};

/// Totals since the start.
struct Traffic {
    std::uint64_t frames = 0;
    std::uint64_t typical_bytes = 0;
    int typical_bots = 0;
    std::int64_t missed_turns = 0; ///< Because this thread stalled for longer than a period.
    int dropped = 0;
    std::string first_ending;
};

class Swarm {
public:
    /// Prompt bots read within two milliseconds, for timing replies. All are prompt until they have joined.
    explicit Swarm(bool prompt = false);

    /// Connects `count` bots, a few at a time, and returns when all have joined. Throws if one cannot.
    void gather(int count, const std::function<std::unique_ptr<Bot>(int)>& make);

    /// Their turns are spread evenly over the period. Zero stops them.
    void act_every(Seconds period);

    /// Waits a moment, then does the reads and turns that are due.
    void run();
    [[nodiscard]] IdleTask running() {
        return [this] { run(); };
    }

    [[nodiscard]] Traffic traffic() const;

private:
    /// Goes round the bots once in a period.
    struct Round {
        Seconds period{};
        Clock::time_point counted = Clock::now();
        double due = 0;
        std::size_t next = 0;
        std::int64_t missed = 0;
    };

    void advance(Round& round, auto visit);
    void read(Bot& bot);

    bool prompt_;
    Descriptor poll_;
    std::vector<std::unique_ptr<Bot>> bots_;
    int joining_ = 0;
    Round reads_{.period = Seconds{0.2}};
    Round turns_;
    Clock::time_point woke_ = Clock::now();
};

/// A direction, uniform over the circle.
struct Heading {
    double dx = 0;
    double dy = 0;

    static Heading pick(Random& random);
};

} // namespace wildkeep::bench
