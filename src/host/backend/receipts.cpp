// Grants and calls, each carried out once for its key.
//
// A request's receipt goes into the commit that holds what it did, so after any crash there are both or neither. Until
// that commit is on disk, other requests with the key wait. Then they find the receipt. One that is refused leaves
// none.
#include "host/auth/credentials.hpp"
#include "host/backend/backend.hpp"
#include "host/log.hpp"
#include "wildkeep/core/json_writer.hpp"

namespace wildkeep::host {

namespace {

std::string digest_of(const GrantRequest& grant) {
    std::string text;
    JsonWriter json{text};
    json.begin_array().value(grant.player.field());
    json.value(grant.player.is_external ? grant.player.text : lower_case(grant.player.text));
    for (const auto& [item, quantity] : grant.items) {
        json.value(item).value(quantity);
    }
    return hash_token(text);
}

std::string answer_to_grant(std::string_view key, const Done& done) {
    std::string text;
    JsonWriter{text}.begin_object().field("key", key).key("items").raw(done.data->text).end_object();
    return text;
}

std::string answer_to_call(const Done& done) {
    std::string text;
    JsonWriter{text}.begin_object().key("data").raw(done.data.value_or(JsonText{}).text).end_object();
    return text;
}

std::string describe_grant(const order::GrantItems& grant) {
    std::string text = "grant";
    for (const auto& [item, quantity] : grant.items) {
        text += fmt::format(" {} {},", quantity, item);
    }
    text.pop_back();
    return fmt::format("{} to {}", text, grant.name);
}

/// `deed` begins with "grant" or "call".
std::string describe_outcome(std::string_view deed, const Outcome& outcome) {
    const std::string_view verb = take_until(deed, " ");
    return outcome ? fmt::format("{}ed {}", verb, deed)
                   : fmt::format("failed to {} {}: {}", verb, deed, name_of(outcome.error().code));
}

} // namespace

void ServiceBackend::grant(const ServiceKey& by, GrantRequest request, Then<std::string> then) {
    if (admit(then)) {
        Receipt receipt{request.key, digest_of(request)};
        begin_once({by.name, std::move(request), std::move(receipt), std::move(then)});
    }
}

void ServiceBackend::call(const ServiceKey& by, ServiceCallRequest request, Then<std::string> then) {
    if (!admit(then)) {
        return;
    }
    if (request.key) {
        Receipt receipt{*request.key, hash_token(fmt::format("call {} {}", request.name, request.data.text))};
        begin_once({by.name, std::move(request), std::move(receipt), std::move(then)});
        return;
    }
    auto on_outcome = [this, by = by.name, name = request.name,
                       then = std::move(then)](const Outcome& outcome) mutable {
        log_deed(by, describe_outcome("call " + name, outcome));
        Result<std::string> answer =
            outcome ? Result<std::string>{answer_to_call(*outcome)} : std::unexpected{outcome.error()};
        services_.saver.after_commit(
            outcome ? services_.world.now() : Tick{},
            [answer = std::move(answer), then = std::move(then)]() mutable { then(std::move(answer)); });
    };
    services_.inputs.submit(order::CallService{std::move(request.name), std::move(request.data)},
                            std::move(on_outcome));
}

void ServiceBackend::begin_once(KeyedRequest request) {
    const std::string key = request.receipt.key;
    std::deque<KeyedRequest>& line = by_key_[key];
    line.push_back(std::move(request));
    if (line.size() == 1) {
        look_for_receipt(key);
    }
}

void ServiceBackend::look_for_receipt(const std::string& key) {
    take_turn(read_weight, [this, key] {
        const auto* grant = std::get_if<GrantRequest>(&by_key_.at(key).front().what);
        // The player is read behind the receipt and not after it, which saves a trip to the storage queue.
        const auto earlier = std::make_shared<Result<std::optional<Receipt>>>();
        const auto go_on = [this, key, earlier](const Result<LoadedAccount>& player) {
            end_turn(read_weight);
            carry_out(key, *earlier, player);
        };
        services_.with_store([key](Store& store) { return for_client(store.find_receipt(key)); },
                             [earlier, go_on, is_last = grant == nullptr](Result<std::optional<Receipt>> found) {
                                 *earlier = std::move(found);
                                 if (is_last) {
                                     go_on(LoadedAccount{});
                                 }
                             });
        if (grant != nullptr) {
            find_player(grant->player, go_on);
        }
    });
}

void ServiceBackend::carry_out(const std::string& key, const Result<std::optional<Receipt>>& earlier,
                               const Result<LoadedAccount>& player) {
    KeyedRequest& request = by_key_.at(key).front();
    if (earlier && *earlier) {
        finish_once(key,
                    (*earlier)->digest == request.receipt.digest
                        ? Result<std::string>{(*earlier)->answer}
                        : fail(Code::conflict,
                               R"(The field "key" is "{}", which has been carried out with other fields than these.)",
                               key));
        return;
    }
    if (!earlier || !player) {
        finish_once(key, std::unexpected{earlier ? player.error() : earlier.error()});
        return;
    }
    Order order;
    std::string deed;
    if (const auto* grant = std::get_if<GrantRequest>(&request.what)) {
        const Account& account = player->account;
        // One that is in the world does not need the copy, which a recording would hold.
        order::GrantItems items{account.id, account.name,
                                services_.world.players.contains(account.id) ? nullptr : player->character,
                                fmt::format("the service {}, key {}", request.by, key), grant->items};
        deed = describe_grant(items);
        order = std::move(items);
        request.receipt.account = account.id;
    } else {
        const auto& call = std::get<ServiceCallRequest>(request.what);
        deed = "call " + call.name;
        order = order::CallService{call.name, call.data};
    }
    services_.inputs.submit(std::move(order), [this, key, &request, deed = std::move(deed)](const Outcome& outcome) {
        log_deed(request.by, describe_outcome(fmt::format("{}, key {}", deed, key), outcome));
        if (!outcome) {
            finish_once(key, std::unexpected{outcome.error()});
            return;
        }
        request.receipt.answer = std::holds_alternative<GrantRequest>(request.what) ? answer_to_grant(key, *outcome)
                                                                                    : answer_to_call(*outcome);
        services_.saver.keep_receipt(request.receipt);
        services_.saver.after_commit(services_.world.now(),
                                     [this, key, &request] { finish_once(key, request.receipt.answer); });
    });
}

void ServiceBackend::finish_once(const std::string& key, Result<std::string> answer) {
    const auto line = by_key_.find(key);
    Then<std::string> then = std::move(line->second.front().then);
    line->second.pop_front();
    if (line->second.empty()) {
        by_key_.erase(line);
    } else {
        look_for_receipt(key);
    }
    then(std::move(answer));
}

} // namespace wildkeep::host
