#include "wildkeep/protocol/request.hpp"

#include "wildkeep/core/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace wildkeep::protocol {

namespace {

using Json = nlohmann::json;

constexpr std::int64_t largest_id = (std::int64_t{1} << 53) - 1;
constexpr std::int64_t furthest_level = 1000;
constexpr int deepest_nesting = 8;

/// Reads a request's fields and remembers the first thing wrong with them. A null counts as left out.
class Fields {
public:
    explicit Fields(const Json& object) : object_(object) {}

    [[nodiscard]] const std::string& problem() const { return problem_; }

    std::optional<std::string> text(const char* key) {
        const Json* value = find(key);
        if (value != nullptr && !value->is_string()) {
            return refuse(key, "must be a string");
        }
        return value != nullptr ? std::optional{value->get<std::string>()} : std::nullopt;
    }

    std::optional<double> number(const char* key, double limit) {
        const Json* value = find(key);
        if (value != nullptr && (!value->is_number() || std::abs(value->get<double>()) > limit)) {
            return refuse(key, fmt::format("must be a number from -{0} to {0}", limit));
        }
        return value != nullptr ? std::optional{value->get<double>()} : std::nullopt;
    }

    /// 3.0 is an integer too, since some languages cannot write it any other way.
    template <typename Integer>
    std::optional<Integer> integer(const char* key, std::int64_t low, std::int64_t high) {
        const Json* value = find(key);
        if (value == nullptr) {
            return std::nullopt;
        }
        const double number = value->is_number() ? value->get<double>() : std::nan("");
        if (number != std::floor(number) || number < static_cast<double>(low) || number > static_cast<double>(high)) {
            return refuse(key, fmt::format("must be an integer from {} to {}", low, high));
        }
        return static_cast<Integer>(static_cast<std::int64_t>(number));
    }

    template <typename Id>
    std::optional<Id> id(const char* key) {
        return integer<Id>(key, 0, largest_id);
    }

    /// The position in `choices` of the field's value.
    std::optional<std::size_t> choice(const char* key, std::initializer_list<std::string_view> choices) {
        const std::optional<std::string> given = text(key);
        if (!given) {
            return std::nullopt;
        }
        const auto* found = std::ranges::find(choices, *given);
        if (found == choices.end()) {
            return refuse(key, fmt::format("must be one of {}", fmt::join(choices, ", ")));
        }
        return static_cast<std::size_t>(found - choices.begin());
    }

    template <typename T>
    T need(const char* key, std::optional<T> value) {
        if (!value) {
            refuse(key, "is missing");
        }
        return std::move(value).value_or(T{});
    }

    std::string needed_text(const char* key) { return need(key, text(key)); }
    double needed_number(const char* key, double limit) { return need(key, number(key, limit)); }

private:
    const Json* find(const char* key) const {
        const auto found = object_.find(key);
        return found != object_.end() && !found->is_null() ? &*found : nullptr;
    }

    std::nullopt_t refuse(const char* key, std::string_view reason) {
        if (problem_.empty()) {
            problem_ = fmt::format("The field \"{}\" {}.", key, reason);
        }
        return std::nullopt;
    }

    const Json& object_;
    std::string problem_;
};

template <typename Bare>
Op decode_bare(Fields& /*fields*/) {
    return Bare{};
}

template <typename Credentials>
Op decode_credentials(Fields& fields) {
    return Credentials{fields.needed_text("name"), fields.needed_text("password")};
}

Op decode_move(Fields& fields) {
    return Move{{from_metres(fields.needed_number("x", max_coordinate)),
                 from_metres(fields.needed_number("y", max_coordinate))},
                fields.integer<std::int32_t>("level", -furthest_level, furthest_level)};
}

Op decode_steer(Fields& fields) {
    const double dx = fields.needed_number("dx", std::numeric_limits<double>::max());
    const double dy = fields.needed_number("dy", std::numeric_limits<double>::max());
    const double longer = std::max(std::abs(dx), std::abs(dy));
    if (longer == 0) {
        return Steer{};
    }
    return Steer{scaled_to({from_metres(dx / longer), from_metres(dy / longer)}, metre)};
}

Op decode_drop(Fields& fields) {
    return Drop{fields.need("item", fields.id<ItemId>("item")),
                fields.integer<std::int32_t>("quantity", 1, std::numeric_limits<std::int32_t>::max())};
}

template <bool IntoContainer>
Op decode_transfer(Fields& fields) {
    const EntityId target = fields.need("target", fields.id<EntityId>("target"));
    const Drop stack = std::get<Drop>(decode_drop(fields));
    return Transfer{target, stack.item, stack.quantity, IntoContainer};
}

template <typename Targeted>
Op decode_any_target(Fields& fields) {
    return Targeted{fields.id<EntityId>("target")};
}

template <typename Targeted>
Op decode_target(Fields& fields) {
    return Targeted{fields.need("target", fields.id<EntityId>("target"))};
}

Op decode_climb(Fields& fields) {
    const std::optional<std::size_t> direction = fields.choice("direction", {"up", "down"});
    return direction ? Climb{*direction == 0} : Climb{};
}

Op decode_door(Fields& fields) {
    const std::size_t action = fields.need("action", fields.choice("action", {"open", "close", "lock", "unlock"}));
    return Door{static_cast<Door::Action>(action), fields.text("door")};
}

Op decode_cast(Fields& fields) {
    Cast cast{fields.needed_text("ability"), fields.id<EntityId>("target")};
    if (fields.number("x", max_coordinate) || fields.number("y", max_coordinate)) {
        cast.point = {from_metres(fields.needed_number("x", max_coordinate)),
                      from_metres(fields.needed_number("y", max_coordinate))};
    }
    return cast;
}

template <bool On>
Op decode_wear(Fields& fields) {
    return Wear{fields.need("item", fields.id<ItemId>("item")), On};
}

Op decode_give(Fields& fields) {
    const Transfer transfer = std::get<Transfer>(decode_transfer<true>(fields));
    return Give{transfer.target, transfer.item, transfer.quantity};
}

Op decode_party(Fields& fields) {
    const std::size_t action =
        fields.need("action", fields.choice("action", {"invite", "join", "decline", "leave", "kick"}));
    return Party{static_cast<Party::Action>(action), fields.id<EntityId>("target"), fields.text("name").value_or("")};
}

struct OpEntry {
    std::string_view name;
    Op (*decode)(Fields&);
};

constexpr auto ops = std::to_array<OpEntry>({
    {"register", decode_credentials<Register>},
    {"login", decode_credentials<Login>},
    {"guest", decode_bare<Guest>},
    {"resume", [](Fields& fields) -> Op { return Resume{fields.needed_text("token")}; }},
    {"logout", decode_bare<Logout>},
    {"change_password",
     [](Fields& fields) -> Op {
         return ChangePassword{fields.needed_text("old_password"), fields.needed_text("new_password")};
     }},
    {"ping", decode_bare<Ping>},
    {"move", decode_move},
    {"steer", decode_steer},
    {"stop", decode_bare<Stop>},
    {"pickup", decode_any_target<Pickup>},
    {"drop", decode_drop},
    {"inventory", decode_bare<Inventory>},
    {"enter", decode_bare<Enter>},
    {"exit", decode_bare<Exit>},
    {"go", [](Fields& fields) -> Op { return Go{fields.needed_text("name")}; }},
    {"climb", decode_climb},
    {"door", decode_door},
    {"attack", decode_target<Attack>},
    {"cast", decode_cast},
    {"equip", decode_wear<true>},
    {"unequip", decode_wear<false>},
    {"give", decode_give},
    {"party", decode_party},
    {"reclaim", [](Fields& fields) -> Op { return Reclaim{fields.id<ItemId>("item")}; }},
    {"open", decode_any_target<Open>},
    {"take", decode_transfer<false>},
    {"put", decode_transfer<true>},
    {"use", [](Fields& fields) -> Op { return Use{fields.need("item", fields.id<ItemId>("item"))}; }},
    {"harvest", decode_any_target<Harvest>},
    {"hire", decode_target<Hire>},
    {"dismiss", decode_any_target<Dismiss>},
    {"say", [](Fields& fields) -> Op { return Say{fields.needed_text("text")}; }},
    {"command", [](Fields& fields) -> Op { return Command{fields.needed_text("text")}; }},
});

Op decode_op(Fields& fields) {
    const std::string name = fields.needed_text("op");
    const auto* entry = std::ranges::find(ops, name, &OpEntry::name);
    if (entry != ops.end()) {
        return entry->decode(fields);
    }
    constexpr std::size_t longest_quote = 40;
    return Malformed{fmt::format("There is no op \"{}\"{}", plain_text(name.substr(0, longest_quote)),
                                 did_you_mean(name, op_names()))};
}

} // namespace

std::vector<std::string_view> op_names() {
    std::vector<std::string_view> names(ops.size());
    std::ranges::transform(ops, names.begin(), &OpEntry::name);
    return names;
}

Request decode_request(std::string_view json) {
    // No field is nested, so what lies deep is never built.
    const auto keep_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        return depth <= deepest_nesting;
    };
    Json object;
    try {
        object = Json::parse(json, keep_shallow);
    } catch (const Json::parse_error& error) {
        return {.op = Malformed{fmt::format("The message is not JSON: it goes wrong at byte {}.", error.byte)}};
    } catch (const Json::exception&) {
        return {.op = Malformed{"The message holds a number that is too large."}};
    }
    if (!object.is_object()) {
        return {.op = Malformed{"A request is one JSON object."}};
    }
    Fields fields{object};
    Request request{.id = fields.integer<RequestId>("id", -largest_id, largest_id), .op = decode_op(fields)};
    if (!fields.problem().empty()) {
        request.op = Malformed{fields.problem()};
    }
    return request;
}

} // namespace wildkeep::protocol
