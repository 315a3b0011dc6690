#include "scenario/play.hpp"
#include "wildkeep/document/tree.hpp"
#include "wildkeep/world/world.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <date/date.h>
#include <nlohmann/json.hpp>
#include <sstream>

namespace wildkeep::scenario {

namespace {

bool is_part_of(const nlohmann::json& expected, const nlohmann::json& actual) {
    if (expected.is_object() && actual.is_object()) {
        return std::ranges::all_of(expected.get_ref<const nlohmann::json::object_t&>(), [&](const auto& member) {
            return is_part_of(member.second, actual.value(member.first, nlohmann::json{}));
        });
    }
    // Lua has one empty table for both.
    const bool are_lists = expected.is_array() && (actual.is_array() || actual == nlohmann::json::object());
    return are_lists ? std::ranges::equal(expected, actual, is_part_of) : expected == actual;
}

} // namespace

Run as_player(std::string name, PlayerRun run) {
    return [name = std::move(name), run = std::move(run)](Play& play) -> Checked<> {
        const auto found = play.players.find(lower_case(name));
        if (found == play.players.end() || found->second->closed) {
            return mismatch(fmt::format("{} to be in the world", name),
                            found == play.players.end() ? "no step has made that player join"
                                                        : fmt::format("gone ({})", *found->second->closed));
        }
        return run(play, *found->second);
    };
}

void ScriptOutput::gather(const World& world) {
    constexpr std::size_t most_lines = 20;
    for (const Event& event : world.events) {
        if (const auto* failure = std::get_if<event::ScriptFailed>(&event)) {
            errors.push_back(failure->report);
            for (const std::string& call : failure->traceback) {
                errors.back() += "\n  " + call;
            }
        } else if (const auto* logged = std::get_if<event::ScriptLogged>(&event)) {
            log.push_back(logged->line);
        }
    }
    log.erase(log.begin(), log.end() - static_cast<std::ptrdiff_t>(std::min(log.size(), most_lines)));
}

std::optional<Ticks> read_duration(const document::Value& value) {
    using namespace std::chrono_literals;
    static constexpr std::array<std::pair<std::string_view, Ticks>, 11> units{{{"tick", Ticks{1}},
                                                                               {"ticks", Ticks{1}},
                                                                               {"s", 1s},
                                                                               {"second", 1s},
                                                                               {"seconds", 1s},
                                                                               {"min", 1min},
                                                                               {"minute", 1min},
                                                                               {"minutes", 1min},
                                                                               {"h", 1h},
                                                                               {"hour", 1h},
                                                                               {"hours", 1h}}};
    constexpr Ticks longest = 24h * 7;
    const std::optional<std::string> text = value.text();
    if (!text) {
        return std::nullopt;
    }
    const std::size_t split = std::min(text->find_first_not_of("0123456789."), text->size());
    const std::optional<double> count = parse_number(text->substr(0, split));
    const auto* unit = std::ranges::find(units, trimmed(std::string_view{*text}.substr(split)),
                                         &std::pair<std::string_view, Ticks>::first);
    const double ticks = count && unit != units.end() ? *count * static_cast<double>(unit->second.count()) : -1;
    if (ticks < 0 || ticks > static_cast<double>(longest.count())) {
        value.must_be("a time with its unit, such as 90 ticks, 2.5 s, 3 min or 1 h, of at most a week");
        return std::nullopt;
    }
    return Ticks{std::llround(ticks)};
}

std::optional<std::int64_t> read_real_time(const document::Value& value) {
    std::optional<std::string> text = value.text();
    if (!text) {
        return std::nullopt;
    }
    std::ranges::replace(*text, 'T', ' ');
    for (const char* form : {"%F %T%Ez", "%F %R%Ez", "%F %TZ", "%F %RZ", "%F %T", "%F %R", "%F"}) {
        std::istringstream stream{*text};
        date::sys_seconds time;
        if (date::from_stream(stream, form, time) && stream.peek() == EOF && time >= date::sys_seconds{}) {
            return time.time_since_epoch().count();
        }
    }
    value.must_be("a time from 1970 on, such as 2027-03-28 01:30 in UTC, or 2027-03-28T02:30:00+01:00");
    return std::nullopt;
}

std::string json_of(const document::Value& value) {
    std::string text;
    JsonWriter json{text};
    value ? document::write_json(json, *value.node()) : void(json.raw("null"));
    return text;
}

bool json_matches(std::string_view expected, std::string_view actual) {
    return is_part_of(nlohmann::json::parse(expected), nlohmann::json::parse(actual));
}

ExpectedReply ExpectedReply::read(document::Fields& step) {
    return {step["fails"].text(), step["says"].text(),
            step["returns"] ? std::optional{json_of(step["returns"])} : std::nullopt};
}

Checked<> ExpectedReply::check(const Reply& reply) const {
    if (reply.code != code.value_or("")) {
        return mismatch(code ? fmt::format("the error {}", *code) : "ok", describe(reply));
    }
    if (part && !reply.text.contains(*part)) {
        return mismatch(fmt::format("a reply that says \"{}\"", *part), describe(reply));
    }
    if (data) {
        const std::string actual = reply.ok && !reply.json.empty()
                                       ? nlohmann::json::parse(reply.json).value("data", nlohmann::json{}).dump()
                                       : "null";
        return json_matches(*data, actual) ? Checked<>{} : mismatch("the data " + *data, actual);
    }
    return {};
}

} // namespace wildkeep::scenario
