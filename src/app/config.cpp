#include "wildkeep/app/config.hpp"

#include "wildkeep/content/reader.hpp"
#include "wildkeep/content/text_file.hpp"
#include "wildkeep/core/overloaded.hpp"

namespace wildkeep::app {

namespace {

namespace fs = std::filesystem;
using content::Fields;
using content::Value;
using std::chrono::milliseconds;

/// Calls `visit(key, setting, least, most)` for each limit. Times are written in seconds.
template <typename AnyConfig, typename Visit>
void for_each_limit(AnyConfig& config, Visit visit) {
    constexpr int million = 1'000'000;
    constexpr int kibibyte = 1024;
    constexpr int mebibyte = 1024 * kibibyte;
    constexpr int day = 86'400;

    auto& net = config.net_limits;
    visit("connections", net.connections, 1, million);
    visit("connections_per_address", net.connections_per_address, 1, million);
    visit("message_bytes", net.message_bytes, kibibyte, mebibyte);
    visit("waiting_requests", net.waiting_requests, 1, million);
    visit("output_queue_bytes", net.output_queue_bytes, 16 * kibibyte, 1024 * mebibyte);
    visit("send_buffer_bytes", net.send_buffer_bytes, 4 * kibibyte, 64 * mebibyte);
    visit("request_seconds", net.request_time, 1, day);
    visit("response_seconds", net.response_time, 1, day);
    visit("idle_seconds", net.idle_time, 1, day);
    visit("close_seconds", net.close_time, 1, 60);

    auto& host = config.host_limits;
    visit("requests_per_second", host.requests_per_second, 1, million);
    visit("request_burst", host.request_burst, 1, million);
    visit("failed_logins_per_minute", host.failed_logins_per_minute, 1, million);
    visit("logins_per_minute", host.logins_per_minute, 1, million);
    visit("new_accounts_per_minute", host.new_accounts_per_minute, 1, million);
    visit("pending_logins", host.pending_logins, 1, million);
    visit("login_seconds", host.login_seconds, 1, day);
    visit("token_days", host.token_days, 1, 3650);
}

void read_limits(Fields fields, Config& config) {
    const Overloaded assign{
        [](int& setting, std::int32_t number) { setting = number; },
        [](milliseconds& setting, std::int32_t number) { setting = std::chrono::seconds{number}; },
    };
    for_each_limit(config, [&](std::string_view key, auto& setting, int least, int most) {
        if (const std::optional<std::int32_t> number = fields[key].int32(least, most)) {
            assign(setting, *number);
        }
    });
    fields.finish();
}

std::optional<fs::path> read_path(const Value& value, const fs::path& config_file) {
    const std::optional<std::string> text = value.text();
    if (text && (text->empty() || text->contains('\0'))) {
        value.must_be("the path of a folder");
    }
    return text ? std::optional{config_file.parent_path() / *text} : std::nullopt;
}

void read_address(const Value& value, net::Address& target) {
    if (const std::optional<std::string> text = value.text()) {
        if (const Result<net::Address> address = net::parse_address(*text)) {
            target = *address;
        } else {
            value.error("{}", address.error().message);
        }
    }
}

Config read_config(Fields fields, const fs::path& file) {
    Config config;
    config.content = read_path(fields["content"], file).value_or(config.content);
    config.data = read_path(fields["data"], file).value_or(config.data);
    config.web = read_path(fields["web"], file);
    read_address(fields["listen"], config.listen);
    config.guests = fields["guests"].flag().value_or(config.guests);

    const std::initializer_list<std::string_view> levels{"debug", "info", "warning", "error"};
    if (const std::optional<std::size_t> level = fields["log_level"].choice(levels)) {
        config.log_level = std::data(levels)[*level];
    }
    read_limits(Fields{fields["limits"]}, config);
    fields.finish();
    return config;
}

} // namespace

std::expected<Config, content::Diagnostics> load_config(const fs::path& file) {
    content::Diagnostics diagnostics;
    const content::Report report{file.string(), diagnostics};
    const std::optional<std::string> bytes = content::read_file(file, report);
    const std::optional<content::Node> root =
        bytes ? content::parse_document(*bytes, content::Format::toml, report) : std::nullopt;
    Config config = root ? read_config(Fields{Value{*root, report}}, file) : Config{};
    if (content::has_errors(diagnostics)) {
        content::sort_diagnostics(diagnostics);
        return std::unexpected{std::move(diagnostics)};
    }
    return config;
}

std::map<std::string_view, std::int64_t> limits_by_key(const Config& config) {
    const Overloaded as_written{
        [](int setting) -> std::int64_t { return setting; },
        [](milliseconds setting) -> std::int64_t { return setting / std::chrono::seconds{1}; },
    };
    std::map<std::string_view, std::int64_t> values;
    for_each_limit(config, [&](std::string_view key, auto setting, int, int) { values[key] = as_written(setting); });
    return values;
}

} // namespace wildkeep::app
