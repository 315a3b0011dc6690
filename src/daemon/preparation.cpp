#include "daemon/preparation.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/daemon/installation.hpp"
#include "wildkeep/daemon/logging.hpp"
#include "wildkeep/daemon/new_world.hpp"
#include "wildkeep/script/scripted_content.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/storage/sqlite_backup.hpp"

#include <spdlog/spdlog.h>

namespace wildkeep::daemon {

namespace {

namespace fs = std::filesystem;

/// What a backup must leave free, since a full disk stops the world's own saving.
constexpr std::uintmax_t backup_headroom = std::uintmax_t{64} << 20U;

fs::path database_in(const fs::path& data) {
    return data / "world.db";
}

/// A saved world whose content is missing is a mistyped path or a half-done move, and the sample is no cure for those.
Result<> seed_content(const Config& config) {
    if (std::error_code ignored; fs::exists(database_in(config.data), ignored) ||
                                 fs::exists(config.data / sqlite::counters_file_name, ignored)) {
        const std::unique_ptr<Store> store = TRY(open_store(config));
        const std::optional<Snapshot> saved = TRY(store->load_world());
        if (saved) {
            return fail(Code::not_found,
                        "{0} holds a saved world, but its content is not in {1}. Put it there; if it was the sample "
                        "world, run `wildkeep init --sample {1}`",
                        config.data.string(), config.content.string());
        }
    }
    spdlog::info("filling {} with the sample world", plain_text(config.content.string()));
    return make_world(config.content, Pattern::sample);
}

Result<WebFiles> load_client(const Config& config) {
    const fs::path folder = config.web.value_or(shared_path("web"));
    if (std::error_code ignored; !config.web && !fs::is_directory(folder, ignored)) {
        spdlog::warn("there is no browser client in {}", plain_text(folder.string()));
        return WebFiles{};
    }
    return read_web_files(folder);
}

Result<std::size_t> back_up_if_room(const fs::path& data, const fs::path& file, const std::stop_token& stop) {
    std::error_code no_size;
    std::error_code no_space;
    const std::uintmax_t needed = fs::file_size(database_in(data), no_size) + backup_headroom;
    const std::uintmax_t room = fs::space(file.parent_path(), no_space).available;
    if (!no_size && !no_space && room < needed) {
        return fail(Code::unavailable, "it needs {} MiB free in {}, which has {}", needed >> 20U,
                    file.parent_path().string(), room >> 20U);
    }
    const Audit audit = TRY(sqlite::back_up(data, file, {.cancelled = [stop] { return stop.stop_requested(); }}));
    for (const std::string& problem : audit.problems) {
        spdlog::error("the backup's audit: {}", plain_text(problem));
    }
    return audit.problems.size();
}

} // namespace

Result<std::shared_ptr<const Catalog>> prepare_content(const Config& config) {
    if (config.seed_sample && is_vacant(config.content)) {
        TRY(seed_content(config));
    }
    const ScriptedContent loaded = with_scripts(content::load_world(config.content));
    log_diagnostics(loaded.diagnostics);
    if (!loaded.catalog) {
        return fail(Code::bad_request, "the world in {} has errors, so the server did not start",
                    config.content.string());
    }
    return loaded.catalog;
}

Result<std::unique_ptr<Routes>> prepare_routes(const Config& config) {
    WebFiles client = TRY(load_client(config));
    const std::string token = TRY(config.metrics_token_file ? read_metrics_token(*config.metrics_token_file) : "");
    return std::make_unique<Routes>(std::move(client), MetricsAccess{config.metrics_allowed, token}, config.data);
}

Result<std::unique_ptr<Store>> open_store(const Config& config, std::function<void()> repaired) {
    Result<std::unique_ptr<Store>> store = sqlite::open(
        config.data,
        [then = std::move(repaired)](const std::string& what) {
            spdlog::warn("{}", plain_text(what));
            if (then) {
                then();
            }
        },
        [](const fs::path& backup) {
            spdlog::info("migrated the database; the old one is kept as {}", plain_text(backup.string()));
        });
    if (store) {
        (*store)->keep_ledger(config.ledger);
    }
    return store;
}

Result<std::unique_ptr<replay::Recorder>> start_recording(const Config& config) {
    if (!config.record) {
        return nullptr;
    }
    replay::flush_on_crash();
    return replay::Recorder::open({.folder = config.record_folder.value_or(config.data / "recording"),
                                   .version = WILDKEEP_VERSION,
                                   .most_bytes = static_cast<std::uint64_t>(config.record_megabytes) << 20U});
}

std::unique_ptr<BackupSchedule> start_backups(const Config& config) {
    if (config.backup.every.count() == 0) {
        return nullptr;
    }
    BackupPlan plan = config.backup;
    plan.folder = plan.folder.value_or(config.data / "backups");
    return std::make_unique<BackupSchedule>(std::move(plan), std::bind_front(back_up_if_room, config.data));
}

void log_exposure(const net::Server& server, const net::Security& security) {
    if (const std::optional<net::CertificateFacts> certificate = server.certificate()) {
        spdlog::info("TLS is on, with the certificate for {}", net::describe(*certificate));
    } else if (!net::origin_of(server.address().host).loopback) {
        spdlog::warn("{} has no TLS, so passwords and tokens cross the network in the clear{}",
                     net::describe(server.address()),
                     security.trusted_proxies.empty() ? "; set [tls], or listen on loopback behind a proxy that has it"
                                                      : " between the proxy and here");
    }
}

Result<std::vector<std::string>> open_telnet(net::Server& server, const Config& config) {
    std::vector<std::string> urls;
    for (const bool with_tls : {false, true}) {
        const std::optional<net::Address>& wanted = with_tls ? config.telnet_tls : config.telnet;
        if (!wanted) {
            continue;
        }
        const net::Address address = TRY(server.listen_for_telnet(*wanted, with_tls));
        if (!with_tls && !net::origin_of(address.host).loopback) {
            spdlog::warn("telnet on {} has no TLS, so passwords cross the network in the clear; telnet_tls has it",
                         net::describe(address));
        }
        urls.push_back(fmt::format("{}://{}", with_tls ? "telnets" : "telnet", net::describe(address)));
    }
    return urls;
}

void renew_certificate(net::Server& server, const net::Security& security, content::LoadResult& reload) {
    if (!security.has_tls()) {
        return;
    }
    const Result<net::CertificateFacts> certificate = server.reload_certificate();
    if (certificate) {
        spdlog::info("read the certificate for {}", net::describe(*certificate));
        return;
    }
    reload.catalog = nullptr;
    reload.diagnostics.push_back({.file = security.certificate_file.string(),
                                  .message = "the old certificate stays in use: " + certificate.error().message});
}

} // namespace wildkeep::daemon
