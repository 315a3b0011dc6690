#include "api/backend/fields.hpp"

#include "wildkeep/core/text.hpp"
#include "wildkeep/protocol/json_depth.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace wildkeep::api {

Result<Fields> Fields::of(nlohmann::json object, std::string path, std::initializer_list<std::string_view> known) {
    for (const auto& [name, value] : object.items()) {
        if (std::ranges::count(known, name) == 0) {
            return fail(Code::bad_request, R"(The field "{}{}" is unknown. The known ones are {}.)", path,
                        plain_text(truncated(name, longest_text)), fmt::join(known, ", "));
        }
        if (protocol::nests_deeper_than(value, deepest_json)) {
            return fail(Code::bad_request, R"(The field "{}{}" is nested more than {} deep.)", path, name,
                        deepest_json);
        }
    }
    return Fields{std::move(object), std::move(path)};
}

Result<Fields> Fields::of_body(const net::HttpRequest& request, std::initializer_list<std::string_view> known) {
    constexpr std::size_t most_bytes = std::size_t{32} << 10U;
    nlohmann::json body = TRY(small_body(request, most_bytes));
    return of(std::move(body), "", known);
}

Result<Fields> Fields::of_query(const Call& call, std::initializer_list<std::string_view> known) {
    nlohmann::json object = nlohmann::json::object();
    // It stops at the first that is unknown, since looking each up would take time by the square of their number.
    for (std::string_view rest = call.request.query; !rest.empty() && object.size() <= known.size();) {
        std::string_view pair = take_until(rest, "&");
        if (const std::string name{take_until(pair, "=")}; !name.empty() && !object.contains(name)) {
            const std::string value = call.parameter(name);
            object[name] = value.empty() ? nlohmann::json() : nlohmann::json(value);
        }
    }
    return of(std::move(object), "", known);
}

const nlohmann::json* Fields::find(std::string_view name) const {
    const auto found = object_.find(name);
    return found != object_.end() && !found->is_null() ? &*found : nullptr;
}

std::unexpected<Failure> Fields::wrong(std::string_view name, std::string_view must_be) const {
    return fail(Code::bad_request, R"(The field "{}{}" {}must be {}.)", path_, name,
                has(name) ? "" : "is missing, and ", must_be);
}

Result<std::string> Fields::text(std::string_view name) const {
    const nlohmann::json* value = find(name);
    std::string text = value != nullptr && value->is_string() ? value->get<std::string>() : "";
    if (text.empty() || text.size() > longest_text || plain_text(text) != text) {
        return wrong(name, fmt::format("a string of 1 to {} bytes, with no control characters", longest_text));
    }
    return text;
}

Result<std::optional<std::string>> Fields::optional_text(std::string_view name) const {
    if (!has(name)) {
        return std::nullopt;
    }
    std::string given = TRY(text(name));
    return given;
}

Result<std::optional<std::string>> Fields::any_text(std::string_view name) const {
    const nlohmann::json* value = find(name);
    if (value != nullptr && !value->is_string()) {
        return wrong(name, "a string");
    }
    return value != nullptr ? std::optional{value->get<std::string>()} : std::nullopt;
}

Result<std::int32_t> Fields::integer(std::string_view name, std::int32_t min, std::int32_t max) const {
    const nlohmann::json* value = find(name);
    const double number = value != nullptr && value->is_number() ? value->get<double>() : std::nan("");
    if (number != std::floor(number) || number < min || number > max) {
        return wrong(name, fmt::format("a whole number from {} to {}", min, max));
    }
    return static_cast<std::int32_t>(number);
}

Result<JsonText> Fields::json(std::string_view name) const {
    constexpr std::size_t most_bytes = std::size_t{16} << 10U;
    JsonText value{has(name) ? find(name)->dump() : "null"};
    if (value.text.size() > most_bytes) {
        return wrong(name, fmt::format("at most {} bytes as JSON", most_bytes));
    }
    return value;
}

Result<std::vector<Fields>> Fields::objects(std::string_view name, std::size_t most,
                                            std::initializer_list<std::string_view> known) const {
    const nlohmann::json* list = find(name);
    if (list == nullptr || !list->is_array() || list->empty() || list->size() > most ||
        !std::ranges::all_of(*list, &nlohmann::json::is_object)) {
        return wrong(name, fmt::format("a list of 1 to {} objects", most));
    }
    std::vector<Fields> all;
    all.reserve(list->size());
    for (const nlohmann::json& object : *list) {
        Fields one = TRY(of(object, fmt::format("{}{}[{}].", path_, name, all.size()), known));
        all.push_back(std::move(one));
    }
    return all;
}

Result<PlayerName> Fields::player() const {
    PlayerName player{.is_external = has("external_id")};
    if (has("player") == player.is_external) {
        return fail(Code::bad_request, R"(Give either the field "player" or the field "external_id".)");
    }
    player.text = TRY(text(player.field()));
    return player;
}

} // namespace wildkeep::api
