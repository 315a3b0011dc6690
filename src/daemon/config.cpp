#include "wildkeep/daemon/config.hpp"

#include "wildkeep/core/overloaded.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/document/reader.hpp"
#include "wildkeep/document/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wildkeep::daemon {

namespace {

namespace fs = std::filesystem;
using document::Fields;
using document::Value;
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
    visit("input_bytes_per_second", net.input_bytes_per_second, kibibyte, 1024 * mebibyte);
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
    visit("says_per_minute", host.says_per_minute, 1, million);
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

std::optional<fs::path> read_path(const Value& value, const fs::path& config_file, std::string_view kind = "folder") {
    const std::optional<std::string> text = value.text();
    if (text && (text->empty() || text->contains('\0'))) {
        value.must_be(fmt::format("the path of a {}", kind));
    }
    return text ? std::optional{config_file.parent_path() / *text} : std::nullopt;
}

/// For a setting that a flag gives too, so that both take the same text.
template <typename Target, typename Parse>
void read_parsed(const Value& value, Target& target, Parse parse) {
    if (const std::optional<std::string> text = value.text()) {
        if (const auto parsed = parse(*text)) {
            target = *parsed;
        } else {
            value.error("{}", parsed.error().message);
        }
    }
}

template <typename Element, typename Parse>
void read_list(const Value& value, std::vector<Element>& target, Parse parse) {
    for (const Value& element : value.list()) {
        read_parsed(element, target.emplace_back(), parse);
    }
}

void read_security(Fields& fields, net::Security& security, const fs::path& file) {
    read_list(fields["trusted_proxies"], security.trusted_proxies, net::parse_address_range);
    read_list(fields["allowed_origins"], security.allowed_origins, net::parse_allowed_origin);
    Fields tls{fields["tls"]};
    security.certificate_file = read_path(tls["certificate"], file, "file").value_or("");
    security.key_file = read_path(tls["key"], file, "file").value_or("");
    tls.finish();
}

void read_metrics(Fields fields, Config& config, const fs::path& file) {
    read_list(fields["allow"], config.metrics_allowed, net::parse_address_range);
    config.metrics_token_file = read_path(fields["token_file"], file, "file");
    fields.finish();
}

void read_backup(Fields fields, BackupPlan& plan, const fs::path& file) {
    constexpr int most_kept = 10'000;
    constexpr int minutes_in_a_year = 525'600;
    const std::chrono::duration<double, std::ratio<60>> every{
        fields["every_minutes"].number(0, minutes_in_a_year).value_or(0)};
    plan.every = std::chrono::ceil<std::chrono::seconds>(every);
    plan.folder = read_path(fields["folder"], file);
    plan.keep = fields["keep"].int32(1, most_kept).value_or(plan.keep);
    plan.keep_days = fields["keep_days"].int32(0, most_kept).value_or(plan.keep_days);
    fields.finish();
}

void read_history(Fields& fields, Config& config, const fs::path& file) {
    if (const Value record = fields["record"]; record.is(document::Node::Kind::boolean)) {
        config.record = *record.flag();
    } else {
        config.record_folder = read_path(record, file);
        config.record = config.record_folder.has_value();
    }
    config.record_megabytes = fields["record_megabytes"].int32(1, 1'000'000).value_or(config.record_megabytes);
    config.ledger.days = fields["ledger_days"].int32(1, 36'500).value_or(config.ledger.days);
    config.ledger.entries =
        fields["ledger_max_entries"].integer(1000, 1'000'000'000'000).value_or(config.ledger.entries);
    read_backup(Fields{fields["backup"]}, config.backup, file);
}

Webhook read_webhook(Fields fields, const fs::path& file) {
    Webhook webhook;
    read_parsed(fields.require("url"), webhook.url, parse_webhook_url);
    webhook.secret_file = read_path(fields.require("secret_file"), file, "file").value_or("");
    webhook.ca_file = read_path(fields["ca_file"], file, "file");
    const Value events = fields["events"];
    for (const Value& event : events.list()) {
        const std::string& name = webhook.events.emplace_back(event.text().value_or(""));
        if (name != "*" && !is_word(name)) {
            event.must_be(fmt::format(R"("*" or an event's name, which is {})", word_rule));
        }
    }
    if (events.is(document::Node::Kind::list) && webhook.events.empty()) {
        events.error("this webhook would get no events; leave \"events\" out for all of them");
    }
    if (std::ranges::count(webhook.events, "*") > 0) {
        webhook.events.clear();
    }
    fields.finish();
    return webhook;
}

void read_webhooks(Fields& fields, Config& config, const fs::path& file) {
    constexpr std::size_t most_webhooks = 32;
    for (const Value& table : fields["webhook"].list()) {
        Webhook webhook = read_webhook(Fields{table}, file);
        if (!webhook.url.empty() && std::ranges::count(config.webhooks, webhook.url, &Webhook::url) > 0) {
            table.error("an earlier webhook has this url; list all its events there");
        } else if (config.webhooks.size() == most_webhooks) {
            table.error("there may be {} webhooks at most", most_webhooks);
        }
        config.webhooks.push_back(std::move(webhook));
    }
    config.outbox_megabytes = fields["outbox_megabytes"].int32(1, 1'000'000).value_or(config.outbox_megabytes);
}

Config read_config(Fields fields, const fs::path& file) {
    Config config;
    config.content = read_path(fields["content"], file).value_or(config.content);
    config.data = read_path(fields["data"], file).value_or(config.data);
    config.web = read_path(fields["web"], file);
    config.seed_sample = fields["seed_sample"].flag().value_or(config.seed_sample);
    read_parsed(fields["listen"], config.listen, net::parse_address);
    read_parsed(fields["telnet"], config.telnet, net::parse_address);
    read_parsed(fields["telnet_tls"], config.telnet_tls, net::parse_address);
    read_parsed(fields["frame_rate"], config.frame_rate, parse_frame_rate);
    config.guests = fields["guests"].flag().value_or(config.guests);
    config.registration = fields["registration"].flag().value_or(config.registration);
    config.passwords = fields["passwords"].flag().value_or(config.passwords);
    read_parsed(fields["log_level"], config.log_level, parse_log_level);
    read_parsed(fields["log_format"], config.log_format, parse_log_format);
    read_security(fields, config.security, file);
    read_metrics(Fields{fields["metrics"]}, config, file);
    read_history(fields, config, file);
    read_webhooks(fields, config, file);
    read_limits(Fields{fields["limits"]}, config);
    fields.finish();
    return config;
}

Result<std::size_t> position_among(std::span<const std::string_view> names, std::string_view text,
                                   std::string_view what) {
    const auto found = std::ranges::find(names, lower_case(text));
    if (found == names.end()) {
        return fail(Code::bad_request, "{} must be one of {}, not {}", what, fmt::join(names, ", "),
                    document::in_quotes(text));
    }
    return found - names.begin();
}

} // namespace

std::expected<Config, document::Diagnostics> load_config(const fs::path& file) {
    document::Diagnostics diagnostics;
    const document::Report report{file.string(), diagnostics};
    const std::optional<std::string> bytes = document::read_file(file, report);
    const std::optional<document::Node> root =
        bytes ? document::parse_document(*bytes, document::Format::toml, report) : std::nullopt;
    Config config = root ? read_config(Fields{Value{*root, report}}, file) : Config{};
    if (document::has_errors(diagnostics)) {
        document::sort_diagnostics(diagnostics);
        return std::unexpected{std::move(diagnostics)};
    }
    return config;
}

Result<int> parse_frame_rate(std::string_view text) {
    const auto found = std::ranges::find(frame_rates, parse_integer(text).value_or(0));
    if (found == frame_rates.end()) {
        return fail(Code::bad_request, "the frame rate must be one of {}, not {}", fmt::join(frame_rates, ", "),
                    document::in_quotes(text));
    }
    return *found;
}

Result<LogFormat> parse_log_format(std::string_view text) {
    constexpr std::array<std::string_view, 4> names{"auto", "text", "journal", "json"};
    const std::size_t position = TRY(position_among(names, text, "the log format"));
    return static_cast<LogFormat>(position);
}

Result<std::string> parse_log_level(std::string_view text) {
    constexpr std::array<std::string_view, 4> names{"debug", "info", "warning", "error"};
    const std::size_t position = TRY(position_among(names, text, "the log level"));
    return std::string{names.at(position)};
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

} // namespace wildkeep::daemon
