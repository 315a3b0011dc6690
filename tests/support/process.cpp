#include "support/process.hpp"

#include "support/waiting.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

namespace wildkeep::test {

namespace {

namespace fs = std::filesystem;

fs::path program() {
    const char* named = std::getenv("WILDKEEP_BINARY");
    return named != nullptr ? fs::absolute(named) : fs::read_symlink("/proc/self/exe").replace_filename("wildkeep");
}

void redirect(int stream, const fs::path& file, int mode) {
    dup2(open(file.c_str(), mode | O_CLOEXEC | O_NOCTTY), stream);
}

} // namespace

Process::Process(const Launch& launch) {
    const fs::path input = launch.terminal.empty() ? streams_.write("in", launch.input) : launch.terminal;
    const fs::path output = streams_.write("out", "");
    const fs::path errors = streams_.write("err", "");
    const fs::path folder = launch.folder.empty() ? streams_.path() : launch.folder;

    Words words{"/usr/bin/env"};
    words.insert(words.end(), launch.environment.begin(), launch.environment.end());
    if (struct stat journal{}; launch.errors_to_journal && stat(errors.c_str(), &journal) == 0) {
        words.push_back(fmt::format("JOURNAL_STREAM={}:{}", journal.st_dev, journal.st_ino));
    }
    words.push_back(program());
    words.insert(words.end(), launch.arguments.begin(), launch.arguments.end());
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

    id_ = fork();
    if (id_ < 0) {
        throw std::runtime_error("cannot start a process");
    }
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL); // A test that crashes leaves no daemon behind.
        std::signal(SIGINT, SIG_DFL);
        redirect(STDIN_FILENO, input, O_RDONLY);
        redirect(STDOUT_FILENO, output, O_WRONLY);
        redirect(STDERR_FILENO, errors, O_WRONLY);
        if (chdir(folder.c_str()) == 0) {
            execv(pointers.front(), pointers.data());
        }
        std::_Exit(127);
    }
}

Process::~Process() {
    if (running()) {
        signal(SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

bool Process::logs(std::string_view text) const {
    return eventually([&] { return err().contains(text); });
}

void Process::signal(int number) const {
    if (!status_) {
        kill(id_, number);
    }
}

bool Process::running() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

Outcome Process::wait() {
    if (!eventually([&] { return !running(); })) {
        throw std::runtime_error("the program did not end:\n" + err());
    }
    Outcome outcome{*status_, out(), err()};
    // A sanitizer exits with 1, which would pass for an ordinary refusal.
    if (outcome.err.contains("Sanitizer") || outcome.err.contains("runtime error:")) {
        throw std::runtime_error(outcome.err);
    }
    return outcome;
}

Outcome run(const Launch& launch) {
    return Process{launch}.wait();
}

Daemon::Daemon(const Launch& launch) : Process(launch) {
    if (!eventually([&] { return out().ends_with('\n') || !running(); }) || !running()) {
        throw std::runtime_error("the daemon did not start:\n" + err());
    }
    const std::string line = out().substr(0, out().find('\n'));
    port_ = static_cast<std::uint16_t>(std::stoi(line.substr(line.rfind(':') + 1)));
}

Outcome Daemon::stop() {
    signal(SIGTERM);
    return wait();
}

GameFolder::GameFolder() {
    write("content/world.toml", R"(name = "Field"
start = { map = "field", x = 10.5, y = 10.5 }
map = [{ id = "field", width = 32, height = 32, fill = "grass" }]
)");
    write("content/items/things.toml", R"(item = [
  { id = "lamp", name = "Lamp" },
  { id = "sword", name = "Sword" },
  { id = "crown", name = "Crown" },
  { id = "apple", name = "Apple", stackable = true },
  { id = "gold", name = "Gold", stackable = true },
]
)");
    place_items({"{ id: lamp, item_template: lamp, x: 14.5, y: 10.5 }",
                 "{ id: apples, item_template: apple, quantity: 5, x: 10.5, y: 11.5, respawn_ticks: 45 }"});
}

void GameFolder::place_items(const Words& spawns) const {
    const std::string row = fmt::format("  - \"{}\"\n", std::string(20, '.'));
    write("content/segments/middle.yaml",
          fmt::format("id: middle\nmap: field\norigin: {{ x: 0, y: 0 }}\nlegend: {{ \".\": grass }}\ntiles:\n{}"
                      "world_item_spawns:\n  - {}\n",
                      fmt::join(Words(20, row), ""), fmt::join(spawns, "\n  - ")));
}

Launch GameFolder::command(Words arguments, std::string input) const {
    return {.arguments = std::move(arguments), .folder = path(), .input = std::move(input)};
}

Launch GameFolder::serve(const Words& more) const {
    Words arguments{"serve", "--listen", "127.0.0.1:0", "--guests"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return command(std::move(arguments));
}

} // namespace wildkeep::test
