#include "bots/verifier.hpp"

#include "wildkeep/core/tick.hpp"
#include "wildkeep/protocol/delivery.hpp"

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

void take_state(Sighting& sighting, const nlohmann::json& state, std::int64_t tick) {
    sighting.tick = tick;
    sighting.x = state.at("x");
    sighting.y = state.at("y");
    sighting.vx = state.value("vx", 0.0);
    sighting.vy = state.value("vy", 0.0);
    sighting.quantity = state.value("quantity", sighting.quantity);
}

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

Sighting Sighting::at(std::int64_t later) const {
    const double seconds = static_cast<double>(later - tick) / ticks_per_second;
    Sighting moved = *this;
    moved.tick = later;
    moved.x += vx * seconds;
    moved.y += vy * seconds;
    return moved;
}

double Sighting::distance_to(const Sighting& other) const {
    return std::hypot(x - other.x, y - other.y);
}

void ClientModel::hear(std::string_view message) {
    const Result<std::string> text = reader_.to_json(message);
    if (!text) {
        complain("a binary frame is malformed: " + text.error().message);
        return;
    }
    try {
        const nlohmann::json parsed = nlohmann::json::parse(*text);
        if (parsed.at("type") == "frame") {
            apply(parsed);
            if (protocol::is_binary(message) != (encoding_ == protocol::Encoding::binary)) {
                complain("a frame is not in the encoding that it asked for");
            }
        } else if (parsed.at("type") == "space") {
            view_.space = parsed.at("id");
        }
    } catch (const nlohmann::json::exception& error) {
        complain(fmt::format("a message is malformed: {}", error.what()));
    }
}

void ClientModel::apply(const nlohmann::json& frame) {
    static const nlohmann::json none = nlohmann::json::array();
    const auto list = [&](const char* key) -> const nlohmann::json& { return frame.contains(key) ? frame[key] : none; };
    const std::int64_t before = std::exchange(view_.tick, frame.at("tick").get<std::int64_t>());
    if (view_.tick < before) {
        complain(fmt::format("the frame before was of tick {}", before));
    }
    const auto take = [&](Sighting& sighting, const nlohmann::json& state) {
        take_state(sighting, state, view_.tick);
        verifier_->fastest_ = std::max(verifier_->fastest_, std::hypot(sighting.vx, sighting.vy));
    };

    for (const std::int64_t id : list("leave")) {
        if (view_.entities.erase(id) == 0) {
            complain(fmt::format("{} left without having entered", id));
        }
    }
    for (const nlohmann::json& entry : list("enter")) {
        const auto [entered, is_new] = view_.entities.insert_or_assign(
            entry.at("id").get<std::int64_t>(), Sighting{.kind = entry.at("kind"), .name = entry.at("display_name")});
        take(entered->second, entry);
        if (!is_new) {
            complain(fmt::format("{} entered twice", entered->first));
        }
    }
    for (const nlohmann::json& update : list("update")) {
        const std::int64_t id = update.at("id");
        if (const auto known = view_.entities.find(id); known != view_.entities.end()) {
            take(known->second, update);
        } else {
            complain(fmt::format("{} was updated without having entered", id));
        }
    }

    if (!view_.entities.contains(view_.self)) {
        complain("it does not see itself");
    } else if (view_.tick / ticks_per_round > before / ticks_per_round) {
        verifier_->submit(view_);
    }
}

void ClientModel::complain(std::string_view fault) {
    verifier_->breaches_.add(fmt::format("tick {}, player {}: {}", view_.tick, view_.self, fault));
}

std::vector<std::int64_t> ClientModel::neighbours() const {
    std::vector<std::int64_t> ids;
    const auto self = view_.entities.find(view_.self);
    if (self == view_.entities.end()) {
        return ids;
    }
    for (const auto& [id, seen] : view_.entities) {
        if (seen.kind == "player" && id != view_.self) {
            ids.push_back(id);
        }
    }
    std::ranges::sort(ids, {}, [&](std::int64_t id) { return view_.entities.at(id).distance_to(self->second); });
    return ids;
}

Faults Verifier::verdict(bool may_have_shed) const {
    Faults all = breaches_;
    all.add(may_have_shed ? lenient_.faults : exact_.faults);
    return all;
}

std::int64_t Verifier::tick() const {
    std::int64_t latest = 0;
    for (const ClientModel& witness : witnesses_) {
        latest = std::max(latest, witness.view().tick);
    }
    return latest;
}

double Verifier::slack(std::int64_t ticks) const {
    return rounding + 2 * fastest_ * static_cast<double>(ticks) / ticks_per_second;
}

void Verifier::submit(const View& view) {
    constexpr std::size_t kept_rounds = 20;
    if (!open_) {
        return;
    }
    View now = view;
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
            standard.faults.add(
                fmt::format("tick {}, player {}: it sees {}, {:.1f} m away", view.tick, view.self, id, distance));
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
            standard.faults.add(fmt::format("tick {}, player {}: {} is {}, but at tick {} player {} {}", one.tick,
                                            one.self, id, describe(seen), other.tick, other.self,
                                            is_seen ? "sees " + describe(found->second)
                                                    : fmt::format("misses it from {:.1f} m", distance)));
        }
    }
}

} // namespace wildkeep::bench
