// A studio's backend on a headless server, with no sockets.
#pragma once

#include "api/openapi.hpp"
#include "support/game.hpp"
#include "wildkeep/api/api.hpp"

namespace wildkeep::test {

class Site {
public:
    using Pending = std::shared_ptr<std::optional<net::HttpResponse>>;

    explicit Site(const SourceFiles& changes = {}, HostOptions options = {.guests = true})
        : game(changes, std::move(options)),
          key(game->console(".add_key site sessions grants read calls erase").text) {}

    /// The host has it when this returns. A body that is a string is sent as it is.
    Pending send(std::string_view method, const std::string& target, const Json& body = {}) {
        net::HttpRequest request = net::parse_target(method, "/api/" + target).value();
        request.authorization = "Bearer " + key;
        request.content_type = "application/json";
        request.body = body.is_null() ? "" : body.is_string() ? body.get<std::string>() : body.dump();
        auto response = std::make_shared<std::optional<net::HttpResponse>>();
        api_.take(std::move(request), [response](net::HttpResponse given) { *response = std::move(given); });
        api_.serve(game->host());
        return response;
    }

    Json ask(std::string_view method, const std::string& target, const Json& body = {}) {
        const Pending response = send(method, target, body);
        REQUIRE(game->run_until([&] { return response->has_value(); }, 5s));
        status = (*response)->status;
        return described_answer(method, "/api/" + target.substr(0, target.find('?')), **response);
    }

    Json get(const std::string& target) { return ask("GET", target); }
    Json post(const std::string& target, const Json& body) { return ask("POST", target, body); }

    /// The status, and then the message.
    std::string refusal(const Json& answer) const {
        return fmt::format("{} {}", status, answer.value("/error/message"_json_pointer, ""));
    }

    Json sign_in(const std::string& id, const std::string& name) {
        return post("sessions", {{"external_id", id}, {"name", name}});
    }

    Client& resume(const std::string& token) {
        Client& client = game->connect();
        game.ok(client, Json{{"op", "resume"}, {"token", token}}.dump());
        return client;
    }

    Client& guest() {
        Client& client = game->connect();
        game.ok(client, R"({"op": "guest"})");
        return client;
    }

    static Json grant_of(const std::string& grant_key, const std::string& player, const std::string& item,
                         int quantity) {
        return {{"key", grant_key},
                {"player", player},
                {"items", Json::array({{{"template_id", item}, {"quantity", quantity}}})}};
    }

    /// In the pack and all storages.
    std::int64_t owned(const std::string& player, std::string_view item) {
        const Json character = get("character?player=" + player).at("character");
        if (character.is_null()) {
            return 0;
        }
        Json lists = character["storages"];
        lists["pack"] = character["pack"];
        std::int64_t count = 0;
        for (const Json& stacks : lists) {
            for (const Json& stack : stacks) {
                count += stack["template_id"] == item ? stack["quantity"].get<std::int64_t>() : 0;
            }
        }
        return count;
    }

    std::vector<std::string> audit_problems() { return game->store().audit().value().problems; }

    Game game;
    std::string key;
    unsigned status = 0;

private:
    api::Api api_;
};

} // namespace wildkeep::test
