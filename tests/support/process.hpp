// The real `wildkeep` program, run as a user would run it.
#pragma once

#include "support/files.hpp"

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::test {

using Words = std::vector<std::string>;

struct Launch {
    Words arguments;
    std::filesystem::path folder;   ///< To run in; an empty scratch folder if not given.
    std::string input;              ///< All of standard input.
    std::filesystem::path terminal; ///< Standard input in place of `input`.
    Words environment;              ///< NAME=VALUE, besides the test's own.
    bool errors_to_journal = false; ///< JOURNAL_STREAM names standard error, as under systemd.
};

struct Outcome {
    int status = 0; ///< 128 and the signal's number, if one ended it.
    std::string out;
    std::string err;
};

/// Killed with this object if it still runs.
class Process {
public:
    explicit Process(const Launch& launch);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] std::string out() const { return read_bytes(streams_.path() / "out"); }
    [[nodiscard]] std::string err() const { return read_bytes(streams_.path() / "err"); }

    /// Waits until standard error holds `text`.
    [[nodiscard]] bool logs(std::string_view text) const;

    [[nodiscard]] pid_t id() const { return id_; }
    void signal(int number) const;
    bool running();
    Outcome wait();

private:
    ScratchDir streams_;
    pid_t id_ = -1;
    std::optional<int> status_;
};

Outcome run(const Launch& launch);

/// A `wildkeep serve` that has printed its ready line.
class Daemon : public Process {
public:
    explicit Daemon(const Launch& launch);

    [[nodiscard]] std::uint16_t port() const { return port_; }

    /// Sends SIGTERM and waits.
    Outcome stop();

private:
    std::uint16_t port_ = 0;
};

/// A folder to run in, with a small world in content/: a field, with the start at (10.5, 10.5), a lamp that does not
/// come back at (14.5, 10.5), and five apples at (10.5, 11.5) that are back 45 ticks after they are taken.
class GameFolder : public ScratchDir {
public:
    GameFolder();

    /// Replaces the field's item spawns with these YAML list entries.
    void place_items(const Words& spawns) const;

    [[nodiscard]] Launch command(Words arguments, std::string input = {}) const;

    /// `serve` on a free port, with guests on.
    [[nodiscard]] Launch serve(const Words& more = {}) const;
};

} // namespace wildkeep::test
