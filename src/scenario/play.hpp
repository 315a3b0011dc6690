// A scenario as it runs, and the form that each of its steps is read into.
#pragma once

#include "wildkeep/document/reader.hpp"
#include "wildkeep/scenario/headless.hpp"

#include <deque>
#include <expected>
#include <functional>
#include <map>
#include <string>

namespace wildkeep::scenario {

struct Mismatch {
    std::string expected;
    std::string actual;
};

template <typename T = void>
using Checked = std::expected<T, Mismatch>;

inline std::unexpected<Mismatch> mismatch(std::string expected, std::string actual) {
    return std::unexpected{Mismatch{std::move(expected), std::move(actual)}};
}

struct Play {
    Headless& server;
    std::map<std::string, Client*> players;
};

/// What scripts have reported as a scenario runs.
struct ScriptOutput {
    std::vector<std::string> errors; ///< Each with its traceback.
    std::deque<std::string> log;     ///< The latest lines.

    void gather(const World& world);
};

using Run = std::function<Checked<>(Play&)>;

/// Runs with the client of the player whose step it is.
using PlayerRun = std::function<Checked<>(Play&, Client&)>;

/// Fails unless that player has joined and is still connected.
Run as_player(std::string name, PlayerRun run);

/// "90 ticks", "2.5 s", "3 min" or "1 h".
std::optional<Ticks> read_duration(const document::Value& value);

/// "2027-03-28 01:30", with seconds and an offset if need be, as Unix seconds.
std::optional<std::int64_t> read_real_time(const document::Value& value);

std::string json_of(const document::Value& value);
/// Whether `actual` is `expected`, but for members of objects that `expected` leaves out. Both are JSON.
bool json_matches(std::string_view expected, std::string_view actual);

/// How a step should be answered, from its `fails`, `says` and `returns`.
struct ExpectedReply {
    std::optional<std::string> code;
    std::optional<std::string> part;
    std::optional<std::string> data; ///< JSON.

    static ExpectedReply read(document::Fields& step);
    [[nodiscard]] Checked<> check(const Reply& reply) const;
};

} // namespace wildkeep::scenario
