// A child process that cannot outlive this one, and what it costs.
#pragma once

#include "system/clock.hpp"
#include "wildkeep/core/descriptor.hpp"

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wildkeep::bench {

class Process {
public:
    /// The first word is a path, or a name to look for in PATH.
    explicit Process(std::vector<std::string> words);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Kills it, if it still runs.
    ~Process();

    [[nodiscard]] pid_t id() const { return id_; }
    void signal(int number);

    /// Empty while it runs. A signal gives 128 plus its number.
    std::optional<int> status();

    /// These throw, with the end of its standard error, if it has ended; or has ended with a status other than 0.
    void expect_running();
    void finish(Seconds limit, const IdleTask& pastime = doze);

    /// Waits for a line of standard output that starts with `prefix`, and returns the rest of it.
    std::string await_line(std::string_view prefix, Seconds limit, const IdleTask& pastime = doze);

    /// All that it has written so far.
    [[nodiscard]] std::string output() const;
    [[nodiscard]] std::string errors() const;

    [[nodiscard]] Seconds cpu() const;

    /// By "NAME/ID", which sorts a thread beside its like.
    [[nodiscard]] std::map<std::string, Seconds> cpu_by_thread() const;

    /// A line of /proc/PID/status, such as VmRSS, in millions of bytes.
    [[nodiscard]] double megabytes(std::string_view key) const;

private:
    [[noreturn]] void throw_ended() const;

    std::string name_;
    Descriptor output_;
    Descriptor errors_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

/// Raises this process's limit on open files, and throws if `count` sockets would still not fit.
void allow_sockets(int count);

} // namespace wildkeep::bench
