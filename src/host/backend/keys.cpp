// Service keys. The host keeps their hashes in memory, so that checking one costs no turn on the storage queue.
#include "host/auth/credentials.hpp"
#include "host/backend/backend.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include <ranges>

namespace wildkeep {

Result<ServiceKey> plan_service_key(std::string_view name, std::span<const std::string> scopes) {
    if (!is_player_name(name)) {
        return fail(Code::bad_request, "A key's name is 1 to {} ASCII letters, digits, _ or -.", longest_name);
    }
    ServiceKey key{.name = std::string{name}};
    for (const std::string& word : scopes) {
        const std::optional<Scope> scope = enum_named<Scope>(lower_case(trimmed(word)));
        if (!scope) {
            return fail(Code::bad_request, "A scope is one of {}, not \"{}\".", fmt::join(enum_names<Scope>, ", "),
                        plain_text(word));
        }
        if (!key.has(*scope)) {
            key.scopes.push_back(*scope);
        }
    }
    if (scopes.empty()) {
        key.scopes = {Scope::sessions, Scope::grants, Scope::read, Scope::calls};
    }
    return key;
}

Result<std::string> add_service_key(Store& store, std::string_view name, std::span<const std::string> scopes) {
    ServiceKey key = TRY(plan_service_key(name, scopes));
    std::string secret = std::string{service_key_prefix} + host::new_token();
    key.hash = host::hash_token(secret);
    key.created = std::time(nullptr);
    TRY(store.add_service_key(key));
    return secret;
}

Result<std::string> revoke_service_key(Store& store, std::string_view name) {
    TRY(store.remove_service_key(name));
    return fmt::format("Revoked the service key {}.", name);
}

Result<std::string> list_service_keys(Store& store) {
    const std::vector<ServiceKey> keys = TRY(store.service_keys());
    std::string text = keys.empty() ? "There are no service keys." : "";
    for (const ServiceKey& key : keys) {
        text += fmt::format("{}{}, made {:%Y-%m-%d}: {}", text.empty() ? "" : "\n", key.name,
                            fmt::gmtime(std::time_t{key.created}),
                            fmt::join(key.scopes | std::views::transform(name_of<Scope>), ", "));
    }
    return text;
}

} // namespace wildkeep

namespace wildkeep::host {

Result<> ServiceBackend::load_keys() {
    keys_ = TRY(services_.store.service_keys());
    return {};
}

const ServiceKey* ServiceBackend::find_key(std::string_view secret) const {
    const auto found = std::ranges::find(keys_, hash_token(secret), &ServiceKey::hash);
    return found != keys_.end() ? &*found : nullptr;
}

Result<> ServiceBackend::check_scope(const ServiceKey& key, Scope scope) const {
    if (!key.has(scope)) {
        log_deed(key.name, fmt::format("was refused, for lack of the scope {}", name_of(scope)));
        return fail(Code::forbidden, R"(The service key {} lacks the scope "{}".)", key.name, name_of(scope));
    }
    return {};
}

commands::Later ServiceBackend::change_keys(commands::Call& call, std::function<Result<std::string>(Store&)> change) {
    services_.with_store(
        [change = std::move(change)](Store& store) {
            Result<std::string> output = change(store);
            return std::pair{std::move(output), store.service_keys()};
        },
        [this, answer = std::move(call.answer)](auto changed) mutable {
            auto& [output, keys] = changed;
            if (keys) {
                keys_ = std::move(*keys);
            }
            answer(keys ? std::move(output) : std::unexpected{keys.error()});
        });
    return {};
}

void ServiceBackend::add_commands(commands::Table& table) {
    using commands::Call;
    using commands::Effect;
    const auto add_key = [this](Call& call) -> Result<Effect> {
        // A key would outlast its maker's role, and pass through a chat window.
        if (call.caller.account != AccountId::none) {
            return fail(Code::forbidden, "Keys are made on the server's machine, with: wildkeep key add NAME");
        }
        std::vector<std::string> scopes;
        for (std::string_view rest = call.arguments.rest(1); !rest.empty(); rest = trimmed(rest)) {
            scopes.emplace_back(take_until(rest, " "));
        }
        return change_keys(call, [name = std::string{call.arguments.word(0)}, scopes](Store& store) {
            return add_service_key(store, name, scopes);
        });
    };
    const auto revoke_key = [this](Call& call) -> Result<Effect> {
        return change_keys(call, [name = std::string{call.arguments.word(0)}](Store& store) {
            return revoke_service_key(store, name);
        });
    };
    constexpr auto nothing = commands::Needs::nothing;
    table.add({".keys", "", Role::admin, nothing, "Lists the service keys.",
               [this](Call& call) -> Result<Effect> { return change_keys(call, list_service_keys); }});
    table.add(
        {".add_key", "NAME [SCOPES...]", Role::admin, nothing, "Makes a service key. Only the console can.", add_key});
    table.add({".revoke_key", "NAME", Role::admin, nothing, "Ends a service key at once.", revoke_key});
}

} // namespace wildkeep::host
