#include "daemon/http/metrics.hpp"

#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <limits>

namespace wildkeep::daemon {

namespace {

using prometheus::MetricType;
using Labels = std::vector<prometheus::ClientMetric::Label>;
using Seconds = std::chrono::duration<double>;

const Seconds process_start = std::chrono::system_clock::now().time_since_epoch();

class Exposition {
public:
    /// Samples of one name come one after another.
    template <typename Number>
    void gauge(const std::string& name, const std::string& help, Number value, Labels labels = {}) {
        add(name, help, MetricType::Gauge, std::move(labels)).gauge.value = static_cast<double>(value);
    }

    template <typename Number>
    void counter(const std::string& name, const std::string& help, Number value, Labels labels = {}) {
        add(name, help, MetricType::Counter, std::move(labels)).counter.value = static_cast<double>(value);
    }

    void histogram(const std::string& name, const std::string& help, const Durations& durations) {
        auto& histogram = add(name, help, MetricType::Histogram, {}).histogram;
        histogram.sample_sum = durations.sum;
        for (std::size_t i = 0; i < durations.counts.size(); ++i) {
            histogram.sample_count += durations.counts[i];
            histogram.bucket.push_back({histogram.sample_count, i < Durations::bounds.size()
                                                                    ? Durations::bounds[i]
                                                                    : std::numeric_limits<double>::infinity()});
        }
    }

    [[nodiscard]] std::string text() const { return prometheus::TextSerializer{}.Serialize(families_); }

private:
    prometheus::ClientMetric& add(const std::string& name, const std::string& help, MetricType type, Labels labels) {
        if (families_.empty() || families_.back().name != name) {
            families_.push_back({name, help, type, {}});
        }
        return families_.back().metric.emplace_back(prometheus::ClientMetric{.label = std::move(labels)});
    }

    std::vector<prometheus::MetricFamily> families_;
};

void expose_tick(Exposition& page, const Heartbeat& heartbeat) {
    const TickMetrics& tick_metrics = heartbeat.tick_metrics;
    page.histogram("wildkeep_tick_duration_seconds", "Time that a tick took by the clock.", tick_metrics.ticks);
    page.counter("wildkeep_tick_cpu_seconds_total", "Processor time spent in ticks.", tick_metrics.tick_cpu_seconds);
    for (const auto& [name, seconds] : tick_metrics.phases) {
        if (!name.empty()) {
            page.counter("wildkeep_tick_phase_seconds_total", "Processor time spent in each phase of the tick.",
                         seconds, {{"phase", std::string{name}}});
        }
    }
    page.gauge("wildkeep_tick_age_seconds", "Time since a tick last ended.",
               Seconds{std::chrono::steady_clock::now() - heartbeat.taken}.count());
    page.counter("wildkeep_tick_lost_seconds_total", "Time that the world stood still because the tick was behind.",
                 tick_metrics.lost_seconds);
    page.gauge("wildkeep_shedding_level", "How much the views leave out under load, from 0 for nothing to 3.",
               std::to_underlying(tick_metrics.shedding));
}

void expose_world(Exposition& page, const Heartbeat& heartbeat) {
    const TickMetrics& tick_metrics = heartbeat.tick_metrics;
    page.gauge("wildkeep_players", "Characters in the world.", heartbeat.players);
    page.counter("wildkeep_script_errors_total", "Calls of scripts that failed, and were undone.",
                 tick_metrics.script_errors);
    for (const auto& [kind, count] : {std::pair{"player", heartbeat.players},
                                      {"npc", tick_metrics.npcs},
                                      {"drop", tick_metrics.drops},
                                      {"node", tick_metrics.nodes},
                                      {"dormant", tick_metrics.dormant}}) {
        page.gauge("wildkeep_entities", "Entities of each kind.", count, {{"kind", kind}});
    }
    const std::array fills{std::pair{"npc", tick_metrics.npc_regions}, std::pair{"item", tick_metrics.item_regions}};
    for (const auto& [kind, fill] : fills) {
        page.gauge("wildkeep_region_population", "What spawn regions hold, in all.", fill.live, {{"kind", kind}});
    }
    for (const auto& [kind, fill] : fills) {
        page.gauge("wildkeep_region_capacity", "The sum of the spawn regions' max.", fill.capacity, {{"kind", kind}});
    }
    for (const auto& [kind, fill] : fills) {
        for (const auto& [state, count] : {std::pair{"full", fill.full},
                                           {"filling", fill.filling},
                                           {"retrying", fill.retrying},
                                           {"off", fill.off}}) {
            page.gauge("wildkeep_regions", "Spawn regions in each state.", count, {{"kind", kind}, {"state", state}});
        }
    }
}

void expose_clients(Exposition& page, const Heartbeat& heartbeat) {
    const net::Counters& traffic = heartbeat.traffic;
    page.gauge("wildkeep_clients", "Open WebSockets and telnet connections.", traffic.websockets + traffic.telnets);
    page.gauge("wildkeep_telnet_clients", "Open telnet connections.", traffic.telnets);
    page.gauge("wildkeep_connections", "Open connections of every kind.", traffic.connections);
    page.gauge("wildkeep_connections_limit", "The most connections that the setting and the limit on open files allow.",
               heartbeat.most_connections);
    page.counter("wildkeep_connections_accepted_total", "Connections that were accepted.", traffic.accepted);
    for (std::size_t i = 0; i < enum_names<net::Refusal>.size(); ++i) {
        page.counter("wildkeep_connections_refused_total", "Connections that were turned away or dropped.",
                     traffic.refused.at(i), {{"reason", std::string{enum_names<net::Refusal>.at(i)}}});
    }
    page.counter("wildkeep_clients_cut_off_total", "Clients that left too much unread.", traffic.cut_off);
    page.counter("wildkeep_received_bytes_total", "Bytes read from connections.", traffic.bytes_in);
    page.counter("wildkeep_sent_bytes_total", "Bytes written to connections.", traffic.bytes_out);
    page.gauge("wildkeep_certificate_expiry_timestamp_seconds", "When the TLS certificate expires; 0 without TLS.",
               heartbeat.certificate_expires.value_or(std::chrono::sys_seconds{}).time_since_epoch().count());

    const HostCounters& host = heartbeat.tick_metrics.host;
    page.counter("wildkeep_requests_total", "Requests from clients.", host.requests);
    // Every code is there from the start, or a rate would miss the first refusals of each.
    std::map<Code, std::uint64_t> refusals = host.refusals;
    for (std::uint8_t code = 0; code <= std::to_underlying(Code::locked); ++code) {
        refusals.emplace(Code{code}, 0);
    }
    for (const auto& [code, count] : refusals) {
        page.counter("wildkeep_refusals_total", "Requests that were refused, by error code.", count,
                     {{"code", std::string{name_of(code)}}});
    }
}

void expose_storage(Exposition& page, const Heartbeat& heartbeat, const std::filesystem::path& data) {
    const TickMetrics& tick_metrics = heartbeat.tick_metrics;
    page.histogram("wildkeep_commit_delay_seconds", "From a tick to hearing that it is on disk, in whole ticks.",
                   tick_metrics.commits);
    page.gauge("wildkeep_unsaved_seconds", "Game time since the last tick that is on disk.",
               Seconds{heartbeat.tick - tick_metrics.host.committed}.count());
    page.gauge("wildkeep_saving_paused", "1 while the disk is stalled or failing, and no item can move.",
               !heartbeat.saving);
    std::error_code error;
    if (const std::filesystem::space_info disk = std::filesystem::space(data, error); !error) {
        page.gauge("wildkeep_disk_free_bytes", "Room on the data folder's file system.", disk.available);
    }

    page.gauge("wildkeep_recording_interrupted", "1 while a recording is asked for and cannot be written.",
               heartbeat.recording_gap);
    page.gauge("wildkeep_backup_interval_seconds", "Time between scheduled backups; 0 if there are none.",
               heartbeat.backup_interval.count());
    page.gauge("wildkeep_backup_age_seconds", "Time since the last scheduled backup, or since the start if none.",
               Seconds{std::chrono::system_clock::now().time_since_epoch() -
                       (heartbeat.backups.last ? heartbeat.backups.last->time_since_epoch() : process_start)}
                   .count());
    page.counter("wildkeep_backup_failures_total", "Scheduled backups that failed.", heartbeat.backups.failures);
    page.gauge("wildkeep_backup_audit_problems", "Differences that the last scheduled backup's audit found.",
               heartbeat.backups.audit_problems);
}

void expose_webhooks(Exposition& page, const Heartbeat& heartbeat) {
    const auto for_each = [&](auto expose) {
        for (std::size_t number = 0; const WebhookStatus& status : heartbeat.webhooks) {
            expose(status, Labels{{"webhook", std::to_string(++number)}});
        }
    };
    for_each([&](const WebhookStatus& status, const Labels& labels) {
        page.gauge("wildkeep_webhook_waiting_events", "Events in the outbox that a webhook has not come to.",
                   status.waiting, labels);
    });
    for_each([&](const WebhookStatus& status, const Labels& labels) {
        page.counter("wildkeep_webhook_delivered_total", "Events that a receiver has taken.", status.delivered, labels);
    });
    for_each([&](const WebhookStatus& status, const Labels& labels) {
        page.counter("wildkeep_webhook_failures_total", "Attempts that will be made again.", status.failures, labels);
    });
    for_each([&](const WebhookStatus& status, const Labels& labels) {
        page.counter("wildkeep_webhook_dropped_total", "Events that were lost because the outbox was full.",
                     status.dropped + heartbeat.tick_metrics.host.events_dropped, labels);
    });
}

void expose_process(Exposition& page) {
    page.gauge("wildkeep_build_info", "Always 1.", 1, {{"version", WILDKEEP_VERSION}});
    page.gauge("process_start_time_seconds", "When the process started, since 1970.", process_start.count());
    page.counter("process_cpu_seconds_total", "Processor time of all threads.",
                 static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    std::int64_t pages = 0;
    std::int64_t resident = 0;
    if (std::ifstream{"/proc/self/statm"} >> pages >> resident) {
        page.gauge("process_resident_memory_bytes", "Resident memory.", resident * sysconf(_SC_PAGESIZE));
    }
}

} // namespace

std::string metrics_page(const Heartbeat& heartbeat, const std::filesystem::path& data) {
    Exposition page;
    expose_tick(page, heartbeat);
    expose_world(page, heartbeat);
    expose_clients(page, heartbeat);
    expose_storage(page, heartbeat, data);
    expose_webhooks(page, heartbeat);
    expose_process(page);
    return page.text();
}

} // namespace wildkeep::daemon
