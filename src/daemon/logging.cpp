#include "wildkeep/daemon/logging.hpp"

#include "wildkeep/core/exit_status.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/daemon/terminal.hpp"

#include <fmt/chrono.h>
#include <spdlog/formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

namespace wildkeep::daemon {

namespace {

bool logs_are_for_a_person = true;

/// The variable is inherited, so it counts only if it names the stream that we write to.
bool standard_error_is_journal() {
    const char* journal = std::getenv("JOURNAL_STREAM");
    struct stat stream{};
    return journal != nullptr && fstat(STDERR_FILENO, &stream) == 0 &&
           fmt::format("{}:{}", stream.st_dev, stream.st_ino) == journal;
}

/// The journal takes this off the line, and keeps it as the line's priority.
std::string_view priority_prefix(spdlog::level::level_enum level) {
    constexpr std::array prefixes{"<7>", "<7>", "<6>", "<4>", "<3>", "<2>"};
    return prefixes.at(level);
}

std::string as_json(const spdlog::details::log_msg& message) {
    const auto whole = std::chrono::floor<std::chrono::seconds>(message.time);
    const std::string time =
        fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(std::chrono::system_clock::to_time_t(whole)),
                    (message.time - whole) / std::chrono::milliseconds{1});
    const spdlog::string_view_t level = spdlog::level::to_string_view(message.level);
    std::string line;
    JsonWriter{line}
        .begin_object()
        .field("time", time)
        .field("level", std::string_view{level.data(), level.size()})
        .field("message", std::string_view{message.payload.data(), message.payload.size()})
        .end_object();
    return line;
}

/// One line to a message, so that no text in one can pass for another message or choose its own priority.
class LineFormatter final : public spdlog::formatter {
public:
    LineFormatter(bool json, bool with_priority) : json_(json), with_priority_(with_priority) {}

    void format(const spdlog::details::log_msg& message, spdlog::memory_buf_t& out) override {
        fmt::format_to(std::back_inserter(out), "{}{}\n", with_priority_ ? priority_prefix(message.level) : "",
                       json_ ? as_json(message) : plain_text({message.payload.data(), message.payload.size()}));
    }

    [[nodiscard]] std::unique_ptr<formatter> clone() const override {
        return std::make_unique<LineFormatter>(json_, with_priority_);
    }

private:
    bool json_;
    bool with_priority_;
};

} // namespace

void set_up_logging(LogFormat format, const std::string& level) {
    const bool to_journal = format == LogFormat::journal || standard_error_is_journal();
    logs_are_for_a_person = format == LogFormat::text || (format == LogFormat::automatic && !to_journal);

    auto logger = std::make_shared<spdlog::logger>("wildkeep", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    if (logs_are_for_a_person) {
        logger->set_pattern("%Y-%m-%dT%H:%M:%S.%e%z %^%l%$ %v");
    } else {
        logger->set_formatter(std::make_unique<LineFormatter>(format == LogFormat::json, to_journal));
    }
    logger->set_level(spdlog::level::from_str(level));
    spdlog::set_default_logger(std::move(logger));
}

int log_failure(std::string_view reason) {
    if (logs_are_for_a_person) {
        return report_failure(reason);
    }
    spdlog::error("{}", reason);
    return exit_failure;
}

void log_diagnostics(const document::Diagnostics& diagnostics) {
    for (const document::Diagnostic& diagnostic : diagnostics) {
        if (logs_are_for_a_person) {
            print_plainly(stderr, document::describe(diagnostic));
        } else {
            const bool error = diagnostic.severity == document::Severity::error;
            spdlog::log(error ? spdlog::level::err : spdlog::level::warn, "{}", document::describe(diagnostic));
        }
    }
}

} // namespace wildkeep::daemon
