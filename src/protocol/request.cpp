#include "wildkeep/protocol/request.hpp"

#include "protocol/decode.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/protocol/encode.hpp"

namespace wildkeep {

Vec action::direction_of(double dx, double dy) {
    const double longer = std::max(std::abs(dx), std::abs(dy));
    return longer == 0 ? Vec{} : scaled_to({from_metres(dx / longer), from_metres(dy / longer)}, metre);
}

} // namespace wildkeep

namespace wildkeep::protocol {

namespace {

template <typename... Ops>
Op decode_op(FieldReader& fields, std::type_identity<std::variant<Ops...>> /*list*/) {
    static constexpr std::array names{Ops::about.name...};
    static constexpr std::array decoders{+[](FieldReader& reader) -> Op { return reader.read<Ops>(); }...};
    std::string name;
    fields("op", name);
    if (const auto* found = std::ranges::find(names, name); found != names.end()) {
        return decoders.at(found - names.begin())(fields);
    }
    constexpr std::size_t longest_quote = 40;
    return Malformed{
        fmt::format("There is no op \"{}\"{}", plain_text(name.substr(0, longest_quote)), did_you_mean(name, names))};
}

} // namespace

Request decode_request(std::string_view json) {
    using Json = nlohmann::json;
    // What lies deeper than any field may is never built.
    constexpr int deepest_nesting = deepest_json + 2;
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

    FieldReader fields{object};
    std::optional<RequestId> id;
    fields("id", id);
    Request request{fields.problem().empty() ? id : std::nullopt, decode_op(fields, std::type_identity<ClientOp>{})};
    if (!fields.problem().empty()) {
        request.op = Malformed{fields.problem()};
    }
    return request;
}

Result<JsonText> parse_json(std::string_view text) {
    const auto json = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (json.is_discarded()) {
        return fail(Code::bad_request, R"(That is not JSON. Write a value such as 7, "text" or {{"key": [1, 2]}}.)");
    }
    if (nests_deeper_than(json, deepest_json)) {
        return fail(Code::bad_request, "That is nested more than {} deep.", deepest_json);
    }
    return JsonText{json.dump()};
}

std::string encode_reply(std::optional<RequestId> id, const Result<ReplyBody>& result) {
    std::string out;
    JsonWriter json{out};
    json.begin_object().field("type", ReplyHeader::about.name);
    write_fields(json, ReplyHeader{id, result.has_value(), result ? std::nullopt : std::optional{result.error()}});
    if (result) {
        std::visit([&](const auto& body) { write_fields(json, body); }, *result);
    }
    json.end_object();
    return out;
}

} // namespace wildkeep::protocol
