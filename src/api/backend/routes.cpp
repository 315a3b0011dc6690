// The routes of a studio's backend. One that reads copies a page on the tick, and makes its JSON off it.
#include "api/backend/fields.hpp"
#include "api/backend/player_json.hpp"
#include "wildkeep/authoring/publishing.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/world/stores.hpp"

namespace wildkeep::api {

namespace {

constexpr std::size_t most_granted_templates = 100;
constexpr std::int32_t usual_page = 100;
constexpr std::int32_t largest_page = 1000;
constexpr std::size_t most_page_bytes = std::size_t{1} << 20U;

/// Answers the call with what `describe` makes of a value, off the tick.
template <typename T>
Backend::Then<T> described_by(Call& call, std::function<std::string(const Catalog&, const T&)> describe) {
    return [&host = call.host, describe = std::move(describe),
            answer = replying_by(std::move(call.answer))](Result<T> value) mutable {
        if (!value) {
            answer(std::unexpected{value.error()});
            return;
        }
        auto work = [catalog = host.catalog(), describe, value = std::move(*value)]() -> Result<std::string> {
            return describe(*catalog, value);
        };
        host.publishing().compute(0, std::move(work), std::move(answer));
    };
}

Result<> make_session(Call& call, const ServiceKey& key) {
    const Fields body = TRY(Fields::of_body(call.request, {"external_id", "name", "link_token"}));
    SignInRequest request;
    request.external_id = TRY(body.text("external_id"));
    request.name = TRY(body.any_text("name")); // It is checked only if it is needed.
    request.link_token = TRY(body.optional_text("link_token"));
    auto on_answer = [answer = replying_by(std::move(call.answer))](const Result<SignInAnswer>& made) mutable {
        if (!made) {
            answer(std::unexpected{made.error()});
            return;
        }
        std::string text;
        JsonWriter json{text};
        json.begin_object().field("token", made->token).field("name", made->signed_in.account.name);
        json.field("created", made->signed_in.is_new).end_object();
        answer(std::move(text));
    };
    call.host.backend().sign_in(key, std::move(request), std::move(on_answer));
    return {};
}

Result<> make_grant(Call& call, const ServiceKey& key) {
    const Fields body = TRY(Fields::of_body(call.request, {"key", "player", "external_id", "items"}));
    GrantRequest request;
    request.key = TRY(body.text("key"));
    request.player = TRY(body.player());
    const std::vector<Fields> items = TRY(body.objects("items", most_granted_templates, {"template_id", "quantity"}));
    for (const Fields& item : items) {
        std::string id = TRY(item.text("template_id"));
        const std::int32_t quantity = TRY(item.integer("quantity", 1, max_quantity));
        request.items.emplace_back(std::move(id), quantity);
    }
    call.host.backend().grant(key, std::move(request), replying_by(std::move(call.answer)));
    return {};
}

Result<> make_call(Call& call, const ServiceKey& key) {
    const Fields body = TRY(Fields::of_body(call.request, {"name", "data", "key"}));
    ServiceCallRequest request;
    request.name = TRY(body.text("name"));
    request.data = TRY(body.json("data"));
    request.key = TRY(body.optional_text("key"));
    call.host.backend().call(key, std::move(request), replying_by(std::move(call.answer)));
    return {};
}

Result<PlayerName> player_in_query(const Call& call) {
    const Fields query = TRY(Fields::of_query(call, {"player", "external_id"}));
    return query.player();
}

Result<> show_character(Call& call, const ServiceKey& /*key*/) {
    PlayerName player = TRY(player_in_query(call));
    call.host.backend().read_player(std::move(player), described_by<PlayerState>(call, describe_player));
    return {};
}

Result<> export_account(Call& call, const ServiceKey& key) {
    PlayerName player = TRY(player_in_query(call));
    call.host.backend().export_account(key, std::move(player), described_by<AccountExport>(call, describe_export));
    return {};
}

Result<> erase_account(Call& call, const ServiceKey& key) {
    const Fields body = TRY(Fields::of_body(call.request, {"player", "external_id"}));
    PlayerName player = TRY(body.player());
    call.host.backend().erase_account(key, std::move(player),
                                      [answer = replying_by(std::move(call.answer))](const Result<>& erased) mutable {
                                          answer(erased ? Result<std::string>{"{}"} : std::unexpected{erased.error()});
                                      });
    return {};
}

Result<> list_players(Call& call, const ServiceKey& /*key*/) {
    const Fields query = TRY(Fields::of_query(call, {"after", "limit"}));
    const std::size_t limit = TRY(call.integer("limit", 1, largest_page, usual_page));
    const std::optional<std::int64_t> after = query.has("after") ? parse_integer(call.parameter("after")) : 0;
    if (!after || *after < 0) {
        return fail(Code::bad_request, R"(The field "after" must be the "next" of the page before.)");
    }
    std::vector<OnlinePlayer> players = call.host.backend().players_online(static_cast<AccountId>(*after), limit + 1);
    std::string next;
    if (players.size() > limit) {
        players.pop_back();
        next = std::to_string(std::to_underlying(players.back().account));
    }
    call.compute([players = std::move(players), next] { return describe_online(players, next); });
    return {};
}

struct StorePage {
    std::vector<StoreEntry> entries;
    std::string next; ///< Empty on the last page.
};

std::string describe_store_page(const Catalog& /*catalog*/, const StorePage& page) {
    std::string text;
    JsonWriter json{text};
    json.begin_object().key("entries").begin_array();
    for (const StoreEntry& entry : page.entries) {
        json.begin_object().field("key", entry.id.key).key("value").raw(entry.value).end_object();
    }
    json.end_array().key("next");
    page.next.empty() ? json.raw("null") : json.value(page.next);
    json.end_object();
    return text;
}

StorePage copy_by_key(const Call& call, ContentId store, std::size_t limit) {
    StorePage page;
    std::size_t bytes = 0;
    // No key has a zero byte, so this is the first text that comes after.
    const std::string first = call.parameter("after") + '\0';
    for (const StoreEntry& entry : entries_of(call.host.world(), store, call.parameter("prefix"), first)) {
        if (page.entries.size() == limit || bytes >= most_page_bytes) {
            page.next = page.entries.back().id.key;
            break;
        }
        bytes += page.entries.emplace_back(entry).value.size();
    }
    return page;
}

/// Here `after` is a rank. The tick passes over all that come before it, so it has a limit.
Result<StorePage> copy_by_rank(const Call& call, ContentId store, RankingEnd from, std::size_t limit) {
    constexpr std::int32_t deepest_rank = 10'000;
    if (!call.parameter("prefix").empty()) {
        return fail(Code::bad_request, R"(The field "prefix" does not work with order=highest or order=lowest.)");
    }
    const std::size_t after = TRY(call.integer("after", 0, deepest_rank, 0));
    const std::vector<const StoreEntry*> ranked = ranked_entries(call.host.world(), store, from, after + limit + 1);
    StorePage page{.next = ranked.size() > after + limit ? std::to_string(after + limit) : ""};
    for (const StoreEntry* entry : ranked | std::views::drop(after) | std::views::take(limit)) {
        page.entries.push_back(*entry);
    }
    return page;
}

Result<StorePage> copy_store_page(const Call& call) {
    const Fields query = TRY(Fields::of_query(call, {"name", "prefix", "after", "limit", "order"}));
    const std::string name = TRY(query.text("name"));
    const std::size_t limit = TRY(call.integer("limit", 1, largest_page, usual_page));
    const std::string order = call.parameter("order");
    if (order.empty() || order == "key") {
        return copy_by_key(call, ContentId::find(name), limit);
    }
    if (order != "highest" && order != "lowest") {
        return fail(Code::bad_request, R"(The field "order" must be key, highest or lowest.)");
    }
    return copy_by_rank(call, ContentId::find(name), order == "highest" ? RankingEnd::top : RankingEnd::bottom, limit);
}

Result<> show_store(Call& call, const ServiceKey& /*key*/) {
    StorePage page = TRY(copy_store_page(call));
    call.host.backend().when_saved([page = std::move(page), then = described_by<StorePage>(call, describe_store_page)](
                                       const Result<>& saved) mutable {
        then(saved ? Result<StorePage>{std::move(page)} : std::unexpected{saved.error()});
    });
    return {};
}

} // namespace

std::span<const ServiceRoute> service_routes() {
    static constexpr auto all = std::to_array<ServiceRoute>({
        {"POST", "sessions", Scope::sessions, make_session},
        {"POST", "grants", Scope::grants, make_grant},
        {"POST", "calls", Scope::calls, make_call},
        {"GET", "players", Scope::read, list_players},
        {"GET", "character", Scope::read, show_character},
        {"GET", "store", Scope::read, show_store},
        {"GET", "account/export", Scope::read, export_account},
        {"POST", "account/erase", Scope::erase, erase_account},
    });
    return all;
}

} // namespace wildkeep::api
