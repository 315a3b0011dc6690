#include "wildkeep/daemon/routes.hpp"

#include "daemon/http/metrics.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"

#include <fstream>

namespace wildkeep::daemon {

namespace {

namespace fs = std::filesystem;
using net::HttpResponse;

constexpr std::uintmax_t most_web_mebibytes = 64;

constexpr std::string_view client_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self' ws: wss:; img-src 'self' data: blob:; "
    "font-src 'self'; media-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

// An SVG may hold a script, which must not run with the client's origin if someone opens the sprite as a page.
constexpr std::string_view sprite_policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

constexpr std::string_view no_client_page =
    "This is a Wildkeep server, and its WebSocket is at /ws.\n\n"
    "The browser client is not installed. Build it with `tools/dev build`, or set `web` in the configuration to a "
    "folder that holds an index.html, and start the server again.\n";

std::string media_type_of(const fs::path& file) {
    static const std::map<std::string_view, std::string_view> types{
        {".css", "text/css; charset=utf-8"},
        {".gif", "image/gif"},
        {".html", "text/html; charset=utf-8"},
        {".ico", "image/x-icon"},
        {".jpeg", "image/jpeg"},
        {".jpg", "image/jpeg"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".map", "application/json"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".mp3", "audio/mpeg"},
        {".ogg", "audio/ogg"},
        {".png", "image/png"},
        {".svg", "image/svg+xml"},
        {".txt", "text/plain; charset=utf-8"},
        {".webp", "image/webp"},
        {".woff2", "font/woff2"},
    };
    const auto found = types.find(lower_case(file.extension().string()));
    return std::string{found == types.end() ? "application/octet-stream" : found->second};
}

HttpResponse page(std::string media_type, std::string body, std::string_view policy) {
    // Sprites change with a reload and the client with a restart, under the same names.
    return {.media_type = std::move(media_type),
            .body = std::move(body),
            .headers = {{"Content-Security-Policy", std::string{policy}}, {"Cache-Control", "no-cache"}}};
}

HttpResponse not_found() {
    return {.status = 404, .body = "There is nothing here.\n"};
}

HttpResponse health(const Heartbeat& heartbeat) {
    const bool ok = heartbeat.saving && std::chrono::steady_clock::now() - heartbeat.taken < Routes::stuck_after;
    HttpResponse response{
        .status = ok ? 200U : 503U, .media_type = "application/json", .headers = {{"Cache-Control", "no-store"}}};
    JsonWriter{response.body}
        .begin_object()
        .field("ok", ok)
        .field("tick", tick_number(heartbeat.tick))
        .field("players", heartbeat.players)
        .field("saving", heartbeat.saving)
        .end_object();
    return response;
}

HttpResponse metrics_refusal(const MetricsAccess& access) {
    HttpResponse response{.status = 403, .body = "The metrics are not public. See [metrics] in the configuration.\n"};
    if (!access.token.empty()) {
        response.status = 401;
        response.headers = {{"WWW-Authenticate", "Bearer"}};
    }
    return response;
}

/// Among the sprites, a sheet's description has its picture's name and then this.
constexpr std::string_view sheet_suffix = "/sheet";

HttpResponse sprite_list(const Catalog& catalog) {
    std::string names;
    JsonWriter json{names};
    json.begin_array();
    for (const auto& [name, sprite] : catalog.sprites) {
        if (!name.ends_with(sheet_suffix)) {
            json.value(name);
        }
    }
    json.end_array();
    return page("application/json", std::move(names), sprite_policy);
}

HttpResponse sprite_sheets(const Catalog& catalog) {
    std::string sheets;
    JsonWriter json{sheets};
    json.begin_object();
    for (const auto& [name, sheet] : catalog.sprites) {
        if (name.ends_with(sheet_suffix)) {
            json.key(std::string_view{name}.substr(0, name.size() - sheet_suffix.size())).raw(sheet.bytes);
        }
    }
    json.end_object();
    return page("application/json", std::move(sheets), sprite_policy);
}

HttpResponse sprite_named(const Catalog& catalog, std::string_view name) {
    const auto found = catalog.sprites.find(name);
    return found == catalog.sprites.end() ? not_found()
                                          : page(found->second.media_type, found->second.bytes, sprite_policy);
}

HttpResponse art_image(const Catalog& catalog, std::string_view path) {
    const auto found = catalog.art_images.find(path);
    if (found == catalog.art_images.end()) {
        return not_found();
    }
    // The path is a hash of the bytes. Any page may read them, since a studio's own client may be on another host.
    return {.media_type = found->second.media_type,
            .body = found->second.bytes,
            .headers = {{"Content-Security-Policy", std::string{sprite_policy}},
                        {"Cache-Control", "public, max-age=31536000, immutable"},
                        {"Access-Control-Allow-Origin", "*"}}};
}

HttpResponse web_file(const WebFiles& files, const std::string& path) {
    const auto found = files.find(path.ends_with('/') ? path + "index.html" : path);
    if (found != files.end()) {
        return page(media_type_of(found->first), found->second, client_policy);
    }
    return path == "/" ? HttpResponse{.body = std::string{no_client_page}} : not_found();
}

} // namespace

Result<WebFiles> read_web_files(const fs::path& folder) try {
    WebFiles files;
    std::uintmax_t total = 0;
    for (fs::recursive_directory_iterator entry{folder}; entry != fs::end(entry); ++entry) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file()) {
            const std::uintmax_t size = entry->file_size();
            total += size;
            if (total > most_web_mebibytes << 20U) {
                return fail(Code::bad_request, "the web folder {} holds more than {} MiB", folder.string(),
                            most_web_mebibytes);
            }
            std::string bytes(size, '\0');
            if (!std::ifstream{entry->path(), std::ios::binary}.read(bytes.data(), std::ssize(bytes))) {
                return fail(Code::unavailable, "cannot read {}", entry->path().string());
            }
            files["/" + entry->path().lexically_relative(folder).generic_string()] = std::move(bytes);
        }
    }
    return files;
} catch (const fs::filesystem_error& error) {
    return fail(Code::not_found, "cannot read the web folder {}: {}", folder.string(), error.code().message());
}

void Routes::publish(Heartbeat heartbeat) {
    const std::scoped_lock lock{mutex_};
    std::swap(heartbeat_, heartbeat); // An old catalog is freed after the lock is let go.
}

Heartbeat Routes::last_pulse() {
    const std::scoped_lock lock{mutex_};
    return heartbeat_;
}

void Routes::take(net::HttpRequest&& request, net::HttpAnswer answer) {
    if (request.path.starts_with(api::prefix)) {
        api_.take(std::move(request), std::move(answer));
    } else {
        answer(respond(request));
    }
}

HttpResponse Routes::respond(const net::HttpRequest& request) {
    constexpr std::string_view sprites = "/sprites/";
    if (request.method != "GET") {
        return {.status = 405, .body = "Only GET and HEAD work here.\n", .headers = {{"Allow", "GET, HEAD"}}};
    }
    if (request.path == "/healthz") {
        return health(last_pulse());
    }
    if (request.path == "/metrics") {
        if (!access_.admits(request)) {
            return metrics_refusal(access_);
        }
        return {.media_type = "text/plain; version=0.0.4; charset=utf-8",
                .body = metrics_page(last_pulse(), data_),
                .headers = {{"Cache-Control", "no-store"}}};
    }
    if (request.path == "/sprite-sheets") {
        return sprite_sheets(*last_pulse().catalog);
    }
    if (request.path == sprites) {
        return sprite_list(*last_pulse().catalog);
    }
    if (request.path.starts_with(sprites)) {
        return sprite_named(*last_pulse().catalog, std::string_view{request.path}.substr(sprites.size()));
    }
    if (const std::string_view path = request.path; path.starts_with("/art/") && !files_.contains(path)) {
        return art_image(*last_pulse().catalog, path.substr(1));
    }
    if (request.path == "/editor/") {
        return {.status = 308, .headers = {{"Location", "../editor"}}};
    }
    return web_file(files_, request.path == "/editor" ? "/editor.html" : request.path);
}

} // namespace wildkeep::daemon
