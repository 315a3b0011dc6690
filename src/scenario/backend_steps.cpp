// The steps that play a studio's backend, and the check of what its webhooks would get.
#include "scenario/checks.hpp"
#include "scenario/steps.hpp"
#include "wildkeep/host/backend.hpp"

#include <fmt/ranges.h>

namespace wildkeep::scenario {

namespace {

Run as_backend(document::Fields& step, std::function<void(Backend&, const ServiceKey&, Answer)> ask) {
    return [ask = std::move(ask), expected = ExpectedReply::read(step)](Play& play) {
        Reply reply = play.server.await(
            [&](Answer answer) { ask(play.server.host().backend(), {.name = "scenario"}, std::move(answer)); });
        reply.json = reply.text;
        return expected.check(reply);
    };
}

} // namespace

Run read_grant(const document::Value& value, document::Fields& step) {
    document::Fields fields{value};
    GrantRequest request{.key = fields.require("key").text().value_or(""),
                         .player = {fields.require("player").text().value_or("")}};
    for (const document::Value& item : fields.require("items").members()) {
        request.items.emplace_back(item.key(), item.int32(1, max_quantity).value_or(1));
    }
    if (fields.finish() && request.items.empty()) {
        value.error(
            "\"grant\" needs a key, a player and items, as in {{key: order-1, player: ada, items: {{apple: 2}}}}");
    }
    return as_backend(step, [request](Backend& backend, const ServiceKey& key, Answer answer) {
        backend.grant(key, request, std::move(answer));
    });
}

Run read_service_call(const document::Value& value, document::Fields& step) {
    document::Fields fields{value};
    const ServiceCallRequest request{.key = fields["key"].text(),
                                     .name = fields.require("name").text().value_or(""),
                                     .data = {fields["data"] ? json_of(fields["data"]) : "null"}};
    if (fields.finish() && request.name.empty()) {
        value.error("\"service_call\" needs a name, as in {{name: start_sale, data: {{hours: 2}}}}");
    }
    return as_backend(step, [request](Backend& backend, const ServiceKey& key, Answer answer) {
        backend.call(key, request, std::move(answer));
    });
}

void read_emitted_checks(const document::Value& events, std::vector<Run>& checks) {
    for_each_id(events, checks, [](const std::string& name, const document::Value& value) {
        return [name, expected = json_of(value)](Play& play) -> Checked<> {
            const auto found = play.server.emitted().find(name);
            const std::string wanted = fmt::format("the event {} with {}", name, expected);
            if (found == play.server.emitted().end()) {
                return mismatch(wanted, "none was emitted");
            }
            const auto matches = [&](const std::string& data) { return json_matches(expected, data); };
            return std::ranges::any_of(found->second, matches)
                       ? Checked<>{}
                       : mismatch(wanted, fmt::format("{}", fmt::join(found->second, ", ")));
        };
    });
}

} // namespace wildkeep::scenario
