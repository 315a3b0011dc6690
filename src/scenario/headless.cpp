#include "wildkeep/scenario/headless.hpp"

#include "wildkeep/content/folder.hpp"
#include "wildkeep/core/json_writer.hpp"
#include "wildkeep/storage/sqlite.hpp"
#include "wildkeep/world/world.hpp"

namespace wildkeep::scenario {

namespace {

constexpr Ticks reply_limit = std::chrono::seconds{10};

Reply no_reply() {
    return {.code = "no_reply", .text = "The server did not answer."};
}

} // namespace

Result<std::unique_ptr<Headless>> Headless::start(content::SourceFiles files, HostOptions options,
                                                  std::int64_t real_time) {
    std::unique_ptr<Store> store = TRY(sqlite::open_in_memory());
    std::unique_ptr<Headless> server{new Headless};
    server->files_ = std::move(files);
    server->options_ = std::move(options);
    server->options_.quick_passwords = true;
    server->options_.load_content = [&files = server->files_] { return content::load_world(files); };
    server->options_.folder = content::folder_in_memory(server->files_);
    server->options_.real_time = [self = server.get()] { return self->real_time(); };
    server->set_real_time(real_time);
    server->store_ = std::move(store);
    TRY(server->boot());
    return server;
}

/// On failure the host that was there, if any, stays.
Result<> Headless::boot() {
    const content::LoadResult loaded = content::load_world(files_);
    if (!loaded.catalog) {
        return fail(Code::bad_request, "The content has errors:\n{}", describe_all(loaded.diagnostics));
    }
    auto executor = std::make_unique<InlineExecutor>();
    std::unique_ptr<Host> host = TRY(Host::start(options_, loaded.catalog, *store_, *executor));
    host_ = std::move(host);
    executor_ = std::move(executor);
    note_emitted();
    return {};
}

Client& Headless::connect(Peer peer) {
    Client& client = clients_.emplace_back();
    client.connection = static_cast<ConnectionId>(clients_.size());
    if (peer.encoding == protocol::Encoding::binary) {
        client.binary.emplace();
    }
    host_->connect(client.connection, std::move(peer));
    return client;
}

void Headless::disconnect(Client& client) {
    host_->disconnect(client.connection);
    client.closed = "left";
}

Result<Client*> Headless::join(const std::string& name, std::optional<Role> role, protocol::Encoding encoding) {
    Reply reply = await([&](Answer answer) {
        host_->add_account(name, std::string{password}, role.value_or(Role::player), std::move(answer));
    });
    if (reply.code == name_of(Code::name_taken)) {
        reply = role ? console(fmt::format(".role {} {}", name, name_of(*role))) : Reply{.ok = true};
    }
    Client& client = connect({"127.0.0.1", true, encoding});
    if (reply.ok) {
        std::string login;
        JsonWriter{login}
            .begin_object()
            .field("op", "login")
            .field("name", name)
            .field("password", password)
            .end_object();
        reply = ask(client, login);
    }
    if (!reply.ok) {
        disconnect(client);
        return fail(Code::unauthorized, "{}", describe(reply));
    }
    return &client;
}

std::int64_t Headless::send(Client& client, std::string_view request) {
    protocol::Request decoded = protocol::decode_request(request);
    decoded.id = protocol::RequestId{++last_request_};
    host_->receive(client.connection, std::move(decoded));
    return last_request_;
}

Reply Headless::ask(Client& client, std::string_view request) {
    const std::int64_t id = send(client, request);
    run_until([&] { return client.replies.contains(id) || client.closed; }, reply_limit);
    return client.replies.contains(id) ? client.replies.at(id) : no_reply();
}

Reply Headless::command(Client& client, std::string_view text) {
    std::string request;
    JsonWriter{request}.begin_object().field("op", "command").field("text", text).end_object();
    return ask(client, request);
}

Reply Headless::console(const std::string& text) {
    return await([&](Answer answer) { host_->run_console_command("console", text, std::move(answer)); });
}

/// The answer is shared because it may come too late.
Reply Headless::await(const std::function<void(Answer)>& begin) {
    const auto reply = std::make_shared<std::optional<Reply>>();
    begin([reply](const Result<std::string>& result) {
        *reply = result ? Reply{.ok = true, .text = *result}
                        : Reply{.code = std::string{name_of(result.error().code)}, .text = result.error().message};
    });
    run_until([&] { return reply->has_value(); }, reply_limit);
    return reply->value_or(no_reply());
}

void Headless::note_emitted() {
    constexpr std::size_t most_kept = 1000;
    for (const Event& event : host_->world().events) {
        if (const auto* one = std::get_if<event::Emitted>(&event)) {
            std::deque<std::string>& kept = emitted_[one->name];
            kept.push_back(one->data.text);
            if (kept.size() > most_kept) {
                kept.pop_front();
            }
        }
    }
}

void Headless::tick() {
    const Tick before = host_->now();
    for (const protocol::Delivery& delivery : host_->tick()) {
        Client& client = clients_.at(std::to_underlying(delivery.connection) - 1);
        for (const std::string_view message : delivery.messages) {
            client.receive(std::string{message});
        }
        client.closed = delivery.close;
    }
    if (host_->now() != before) {
        note_emitted();
    }
    ++real_ticks_;
    if (after_tick) {
        after_tick();
    }
}

void Headless::run(Ticks ticks) {
    for (; ticks > Ticks{}; --ticks) {
        tick();
    }
}

bool Headless::run_until(const std::function<bool()>& done, Ticks limit) {
    for (; !done(); --limit) {
        if (limit <= Ticks{}) {
            return false;
        }
        tick();
    }
    return true;
}

Result<> Headless::restart(Stop stop, Ticks down_for) {
    if (stop == Stop::clean) {
        host_->stop();
        run_until([&] { return host_->stopped().has_value(); }, std::chrono::minutes{1});
        TRY(*host_->stopped());
    }
    for (Client& client : clients_) {
        client.closed = client.closed.value_or("crash");
    }
    real_ticks_ += down_for.count();
    return boot();
}

std::string describe(const Reply& reply) {
    return fmt::format("{}{}{}", reply.ok ? "ok" : reply.code, reply.text.empty() ? "" : ": ", reply.text);
}

} // namespace wildkeep::scenario
