#include "system/process.hpp"

#include "system/scratch.hpp"
#include "wildkeep/core/to_vector.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace wildkeep::bench {

namespace {

/// Unlike a pipe it never fills, so the child never waits for us.
Descriptor memory_file() {
    Descriptor file{memfd_create("output", MFD_CLOEXEC)};
    if (!file.is_open()) {
        throw_errno("cannot make a file for a process's output");
    }
    return file;
}

std::string contents_of(const Descriptor& file) {
    return read_text(fmt::format("/proc/self/fd/{}", file.get()));
}

} // namespace

Process::Process(std::vector<std::string> words)
    : name_(fmt::format("`{}`", fmt::join(words, " "))), output_(memory_file()), errors_(memory_file()) {
    auto arguments = to_vector<char*>(words, [](std::string& word) { return word.data(); });
    arguments.push_back(nullptr);

    const pid_t parent = getpid();
    id_ = fork();
    if (id_ < 0) {
        throw_errno("cannot start " + name_);
    }
    if (id_ == 0) {
        constexpr int not_run = 127;
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent) {
            dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
            dup2(output_.get(), STDOUT_FILENO);
            dup2(errors_.get(), STDERR_FILENO);
            execvp(arguments.front(), arguments.data());
            perror(arguments.front());
        }
        _exit(not_run);
    }
}

Process::~Process() {
    if (!status()) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

void Process::signal(int number) {
    if (!status()) {
        kill(id_, number);
    }
}

std::optional<int> Process::status() {
    if (int outcome = 0; !status_ && waitpid(id_, &outcome, WNOHANG) == id_) {
        status_ = WIFEXITED(outcome) ? WEXITSTATUS(outcome) : 128 + WTERMSIG(outcome);
    }
    return status_;
}

void Process::expect_running() {
    if (status()) {
        throw_ended();
    }
}

void Process::finish(Seconds limit, const IdleTask& pastime) {
    wait_for(name_, limit, [&] { return status().has_value(); }, pastime);
    if (status_ != 0) {
        throw_ended();
    }
}

std::string Process::await_line(std::string_view prefix, Seconds limit, const IdleTask& pastime) {
    std::string rest;
    const auto has_come = [&] {
        expect_running();
        const std::string text = '\n' + output();
        const std::size_t start = text.find(fmt::format("\n{}", prefix));
        const std::size_t end = start == std::string::npos ? start : text.find('\n', start + 1);
        if (end == std::string::npos) {
            return false;
        }
        rest = text.substr(start + 1, end - start - 1).substr(prefix.size());
        return true;
    };
    wait_for(fmt::format("{} to print \"{}\"", name_, prefix), limit, has_come, pastime);
    return rest;
}

std::string Process::output() const {
    return contents_of(output_);
}

std::string Process::errors() const {
    return contents_of(errors_);
}

Seconds Process::cpu() const {
    clockid_t clock{};
    if (clock_getcpuclockid(id_, &clock) != 0) {
        throw_ended();
    }
    return cpu_time(clock);
}

std::map<std::string, Seconds> Process::cpu_by_thread() const {
    std::map<std::string, Seconds> times;
    std::error_code ignored;
    for (const auto& task : std::filesystem::directory_iterator{fmt::format("/proc/{}/task", id_), ignored}) {
        const std::string name = read_text(task.path() / "comm");
        const std::chrono::nanoseconds time{std::strtoll(read_text(task.path() / "schedstat").c_str(), nullptr, 10)};
        times[fmt::format("{}/{}", name.substr(0, name.find('\n')), task.path().filename().string())] = time;
    }
    return times;
}

double Process::megabytes(std::string_view key) const {
    const std::string text = read_text(fmt::format("/proc/{}/status", id_));
    const std::size_t at = text.find(fmt::format("\n{}:", key));
    if (at == std::string::npos) {
        throw_ended();
    }
    return std::strtod(&text[at + key.size() + 2], nullptr) * 1024 / 1e6;
}

void Process::throw_ended() const {
    constexpr std::size_t shown = 6000;
    const std::string text = errors();
    throw std::runtime_error{fmt::format("{} ended{}:\n{}", name_,
                                         status_ ? fmt::format(" with status {}", *status_) : "",
                                         text.substr(text.size() - std::min(shown, text.size())))};
}

void allow_sockets(int count) {
    constexpr int other_files = 128;
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &files) != 0 || std::cmp_less(files.rlim_max, count + other_files)) {
        throw std::runtime_error{fmt::format("this run needs {} open files, and the limit (ulimit -Hn) is {}",
                                             count + other_files, files.rlim_max)};
    }
}

} // namespace wildkeep::bench
