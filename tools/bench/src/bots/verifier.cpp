#include "bots/verifier.hpp"

#include "wildkeep/core/tick.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace wildkeep::bench {

namespace {

constexpr std::int64_t ticks_per_round = 15;
constexpr std::size_t most_shown_faults = 10;
constexpr double always_seen = 32;
constexpr double never_seen = 64;
constexpr double rounding = 0.005;

using scenario::Sighting;

std::string describe(const Sighting& seen) {
    return fmt::format("{} \"{}\" x{} at ({:.3f}, {:.3f}) going ({:.2f}, {:.2f})", seen.kind, seen.name, seen.quantity,
                       seen.x, seen.y, seen.vx, seen.vy);
}

bool is_same(const Sighting& one, const Sighting& other, double slack) {
    const bool exact = slack <= rounding;
    return one.kind == other.kind && one.name == other.name && one.distance_to(other) <= slack &&
           (!exact || (one.quantity == other.quantity && std::hypot(one.vx - other.vx, one.vy - other.vy) <= slack));
}

} // namespace

void Faults::add(std::string fault) {
    add(Faults{.count = 1, .first = {std::move(fault)}});
}

void Faults::add(const Faults& others) {
    count += others.count;
    first.insert(first.end(), others.first.begin(), others.first.end());
    first.resize(std::min(first.size(), most_shown_faults));
}

void Witness::hear(std::string_view message) {
    const std::int64_t tick_before = tick();
    try {
        client_.receive(std::string{message});
    } catch (const nlohmann::json::exception& error) {
        complain(fmt::format("a message is malformed: {}", error.what()));
    }
    for (const std::string& violation : std::exchange(client_.violations, {})) {
        complain(violation);
    }
    client_.replies.clear();
    client_.heard.clear();
    if (std::exchange(client_.frames, 0) > 0) {
        judge_frame(tick_before, protocol::is_binary(message));
    }
}

void Witness::judge_frame(std::int64_t tick_before, bool is_binary) {
    if (tick() < tick_before) {
        complain(fmt::format("the frame before was of tick {}", tick_before));
    }
    if (is_binary != (encoding_ == protocol::Encoding::binary)) {
        complain("a frame is not in the encoding that it asked for");
    }
    for (const auto& [id, seen] : client_.seen) {
        verifier_->fastest_ = std::max(verifier_->fastest_, seen.tick == tick() ? std::hypot(seen.vx, seen.vy) : 0);
    }
    if (!client_.seen.contains(client_.self)) {
        complain("it does not see itself");
    } else if (tick() / ticks_per_round > tick_before / ticks_per_round) {
        verifier_->submit({client_.self, client_.space, tick(), client_.seen});
    }
}

void Witness::complain(std::string_view fault) {
    verifier_->breaches_.add(fmt::format("tick {}, player {}: {}", tick(), fmt::underlying(client_.self), fault));
}

std::vector<std::int64_t> Witness::neighbours() const {
    std::vector<std::int64_t> ids;
    const auto self = client_.seen.find(client_.self);
    for (const auto& [id, seen] : client_.seen) {
        if (self != client_.seen.end() && seen.kind == "player" && id != client_.self) {
            ids.push_back(static_cast<std::int64_t>(id));
        }
    }
    std::ranges::sort(
        ids, {}, [&](std::int64_t id) { return client_.seen.at(static_cast<EntityId>(id)).distance_to(self->second); });
    return ids;
}

Faults Verifier::verdict(bool may_have_shed) const {
    Faults all = breaches_;
    all.add(may_have_shed ? lenient_.faults : exact_.faults);
    return all;
}

std::int64_t Verifier::tick() const {
    std::int64_t latest = 0;
    for (const Witness& witness : witnesses_) {
        latest = std::max(latest, witness.tick());
    }
    return latest;
}

double Verifier::slack(std::int64_t ticks) const {
    return rounding + 2 * fastest_ * static_cast<double>(ticks) / ticks_per_second;
}

void Verifier::submit(View now) {
    constexpr std::size_t kept_rounds = 20;
    if (!open_) {
        return;
    }

    for (auto& [id, seen] : now.entities) {
        seen = seen.at(now.tick);
    }
    count(now);
    std::vector<View>& round = rounds_[now.tick / ticks_per_round];
    for (Standard* standard : {&exact_, &lenient_}) {
        check_range(now, *standard);
    }
    for (const View& other : round) {
        if (other.space != now.space) {
            continue;
        }
        census_.comparisons +=
            std::ranges::count_if(now.entities, [&](const auto& seen) { return other.entities.contains(seen.first); });
        for (Standard* standard : {&exact_, &lenient_}) {
            compare(now, other, *standard);
            compare(other, now, *standard);
        }
    }
    round.push_back(std::move(now));
    if (rounds_.size() > kept_rounds) {
        rounds_.erase(rounds_.begin());
    }
}

void Verifier::count(const View& view) {
    const Sighting& self = view.entities.at(view.self);
    ++census_.views;
    for (const auto& [id, seen] : view.entities) {
        const int walking = seen.vx != 0 || seen.vy != 0 ? 1 : 0;
        census_.within_32_m += seen.distance_to(self) <= always_seen ? 1 : 0;
        if (seen.kind == "player") {
            ++census_.players;
            census_.walking_players += walking;
        } else if (seen.kind == "npc") {
            ++census_.npcs;
            census_.walking_npcs += walking;
        }
    }
}

void Verifier::check_range(const View& view, Standard& standard) const {
    for (const auto& [id, seen] : view.entities) {
        const double distance = seen.distance_to(view.entities.at(view.self));
        if (distance > never_seen + slack(standard.lateness)) {
            standard.faults.add(fmt::format("tick {}, player {}: it sees {}, {:.1f} m away", view.tick,
                                            fmt::underlying(view.self), fmt::underlying(id), distance));
        }
    }
}

/// Holds `other` to what `one` sees.
void Verifier::compare(const View& one, const View& other, Standard& standard) const {
    const std::int64_t apart = std::abs(one.tick - other.tick) + standard.lateness;
    const std::int64_t round = one.tick / ticks_per_round;
    for (const auto& [id, seen] : one.entities) {
        const auto found = other.entities.find(id);
        const bool is_seen = found != other.entities.end();
        const double distance = seen.distance_to(other.entities.at(other.self));
        if (is_seen ? is_same(seen, found->second, slack(apart)) : distance > always_seen - slack(apart)) {
            continue;
        }
        // Between views of two ticks it may have appeared, gone or jumped, but not in two rounds running.
        const auto [doubt, is_first] = standard.doubts.try_emplace({one.self, other.self, id}, round);
        const bool is_repeated = !is_first && std::exchange(doubt->second, round) == round - 1;
        if (apart == 0 || is_repeated) {
            standard.faults.add(fmt::format(
                "tick {}, player {}: {} is {}, but at tick {} player {} {}", one.tick, fmt::underlying(one.self),
                fmt::underlying(id), describe(seen), other.tick, fmt::underlying(other.self),
                is_seen ? "sees " + describe(found->second) : fmt::format("misses it from {:.1f} m", distance)));
        }
    }
}

} // namespace wildkeep::bench
