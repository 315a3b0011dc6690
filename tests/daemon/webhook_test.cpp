// The real daemon's service keys and webhooks, against a receiver of the test's own on loopback.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"
#include "wildkeep/core/text.hpp"
#include "wildkeep/net/server.hpp"

#include <atomic>
#include <csignal>
#include <mutex>

namespace wildkeep::test::webhooks {
namespace {

/// Answers with `status`, or with 0 never.
class Receiver final : public net::HttpHandler {
public:
    explicit Receiver(net::Security security = {})
        : server_(net::Server::listen({"127.0.0.1", 0}, {.message_bytes = 1 << 16, .input_bytes_per_second = 1 << 30},
                                      *this, std::move(security))
                      .value()) {
        server_->start();
    }

    net::HttpResponse respond(const net::HttpRequest& /*request*/) override {
        return {.status = status, .headers = {{"Location", "/elsewhere"}}};
    }

    void take(net::HttpRequest&& request, net::HttpAnswer answer) override {
        const std::scoped_lock lock{mutex_};
        const net::HttpResponse response = respond(request);
        paths_.push_back(request.path);
        if (response.status == 200) {
            numbers_.push_back(Json::parse(request.body).at("data").at("number"));
        }
        if (response.status == 0) {
            unanswered_.push_back(std::move(answer));
        } else {
            answer(response);
        }
    }

    [[nodiscard]] std::string config(std::string_view more = "", std::string_view origin = "http://127.0.0.1") const {
        return fmt::format("[[webhook]]\nurl = \"{}:{}/events\"\nsecret_file = \"secret\"\n{}\n", origin,
                           server_->address().port, more);
    }

    std::vector<int> numbers() {
        const std::scoped_lock lock{mutex_};
        return numbers_;
    }

    std::vector<std::string> paths() {
        const std::scoped_lock lock{mutex_};
        return paths_;
    }

    std::atomic<unsigned> status = 200;

private:
    std::mutex mutex_;
    std::vector<int> numbers_; ///< Of the events that it took.
    std::vector<std::string> paths_;
    std::vector<net::HttpAnswer> unanswered_;
    std::unique_ptr<net::Server> server_;
};

struct Studio {
    GameFolder folder;
    std::string key;
    std::optional<Daemon> daemon;

    Studio() {
        folder.write("secret", "a shared secret\n");
        folder.write("content/scripts/rules/site.lua", R"(return { service_calls = { emit = function(data)
            for number = data.first, data.last do
                world.emit(number % 2 == 0 and "even" or "odd", { number = number, padding = ("x"):rep(data.padding) })
            end
        end } })");
        key = trimmed(run(folder.command({"key", "add", "site"})).out);
    }

    void start(const std::string& config, const Words& more = {}) {
        folder.write("wildkeep.toml", config);
        Words flags{"--config", "wildkeep.toml"};
        flags.insert(flags.end(), more.begin(), more.end());
        daemon.reset();
        daemon.emplace(folder.serve(flags));
    }

    [[nodiscard]] unsigned emit(int first, int last, int padding = 0) const {
        const Json body{{"name", "emit"}, {"data", {{"first", first}, {"last", last}, {"padding", padding}}}};
        const Headers headers{{"Authorization", "Bearer " + key}, {"Content-Type", "application/json"}};
        return WebClient{daemon->port()}.request("POST", "/api/calls", headers, body.dump()).status;
    }

    [[nodiscard]] bool shows(std::string_view metric) const {
        return eventually([&] { return http_get(daemon->port(), "/metrics").body.contains(metric); });
    }
};

} // namespace

TEST_CASE("keys are made, listed and revoked whether or not the daemon runs, and are stored only as hashes") {
    Studio studio;
    studio.start("");
    CHECK(studio.emit(1, 1) == 200);
    const std::string first_key = studio.key;
    const Outcome made = run(studio.folder.command({"key", "add", "--scope", "read,grants", "shop"}));
    studio.key = trimmed(made.out);
    CHECK(made.out == studio.key + "\n");
    CHECK(studio.emit(1, 1) == 403);
    CHECK(run(studio.folder.command({"key", "add", "shop"})).status == 1);
    CHECK(run(studio.folder.command({"key", "add", "two words"})).status == 1);

    CHECK(run(studio.folder.command({"key", "revoke", "site"})).status == 0);
    studio.key = first_key;
    CHECK(studio.emit(1, 1) == 401);
    const Outcome stopped = studio.daemon->stop();
    CHECK_THAT(stopped.err, mentions("Staff: site (service key) called emit") && !mentions("wk_"));
    CHECK_THAT(run(studio.folder.command({"key", "list"})).out, mentions(": read, grants") && !mentions("site"));
    CHECK_FALSE(read_bytes(studio.folder.path() / "data/world.db").contains(trimmed(made.out)));
}

TEST_CASE("a receiver that hangs or redirects holds up no other, and gets all its events in order once it is well") {
    Receiver healthy;
    Receiver ailing;
    ailing.status = GENERATE(0U, 307U);
    Studio studio;
    const std::string config = ailing.config() + healthy.config(R"(events = ["even"])");
    studio.start(config, {"--record", "recording"});
    REQUIRE(studio.emit(1, 5) == 200);
    REQUIRE(studio.emit(6, 6) == 200);
    CHECK(eventually([&] { return healthy.numbers() == std::vector{2, 4, 6}; }));
    CHECK(studio.shows("wildkeep_webhook_waiting_events{webhook=\"1\"} 6"));
    CHECK(eventually([&] { return ailing.paths().size() >= (ailing.status == 0 ? 1 : 2); }));
    CHECK(studio.daemon->stop().status == 0);
    CHECK(std::ranges::count(ailing.paths(), "/elsewhere") == 0);

    ailing.status = 200;
    CHECK(run(studio.folder.command({"replay", "recording"})).status == 0);
    CHECK(ailing.numbers().empty());
    studio.start(config);
    CHECK(eventually([&] { return ailing.numbers() == std::vector{1, 2, 3, 4, 5, 6}; }));
    CHECK(studio.shows("wildkeep_webhook_waiting_events{webhook=\"1\"} 0"));
    CHECK(healthy.numbers() == std::vector{2, 4, 6});
}

TEST_CASE("the outbox is bounded, and says what it has dropped") {
    Receiver receiver;
    receiver.status = 500;
    Studio studio;
    studio.start("outbox_megabytes = 1\n" + receiver.config());
    for (int first = 1; first <= 200; first += 20) {
        REQUIRE(studio.emit(first, first + 19, 10'000) == 200);
    }
    receiver.status = 200;
    REQUIRE(eventually([&] { return std::ranges::count(receiver.numbers(), 200) == 1; }));
    const std::vector<int> numbers = receiver.numbers();
    CHECK(std::ranges::is_sorted(numbers));
    CHECK((numbers.size() > 90 && numbers.size() < 110));
    CHECK(studio.shows(fmt::format("wildkeep_webhook_dropped_total{{webhook=\"1\"}} {}\n", 200 - numbers.size())));
    CHECK(studio.daemon->logs("since the outbox is full"));
}

TEST_CASE("an https receiver's certificate is checked") {
    Studio studio;
    const std::filesystem::path& folder = studio.folder.path();
    write_certificate(folder / "certificate.pem", folder / "key.pem", "localhost");
    Receiver receiver{{.certificate_file = folder / "certificate.pem", .key_file = folder / "key.pem"}};
    studio.start(receiver.config("", "https://localhost"));
    REQUIRE(studio.emit(1, 1) == 200);
    CHECK(studio.daemon->logs("Webhook 1 (localhost) did not take an event"));
    CHECK(receiver.paths().empty());
    studio.daemon->signal(SIGKILL);
    studio.start(receiver.config(R"(ca_file = "certificate.pem")", "https://localhost"));
    CHECK(eventually([&] { return receiver.numbers() == std::vector{1}; }));
}

TEST_CASE("a webhook that cannot work stops the start, with its cause") {
    const auto [settings, cause] = GENERATE(table<std::string, std::string>({
        {R"({ url = "file:///etc/hostname", secret_file = "secret" })", "wildkeep.toml:1: error: a webhook's url"},
        {R"({ url = "http://127.0.0.1:1/" })", "secret_file"},
        {R"({ url = "http://127.0.0.1:1/", secret_file = "absent" })", "cannot read a webhook's secret from absent"},
        {R"({ url = "http://127.0.0.1:1/", secret_file = "blank" })", "blank must hold"},
        {R"({ url = "http://127.0.0.1:1/", secret_file = "secret", events = ["boss died"] })", "boss died"},
        {R"({ url = "http://127.0.0.1:1/", secret_file = "secret", events = [] })", "no events"},
    }));
    const GameFolder folder;
    folder.write("secret", "a shared secret");
    folder.write("blank", " \n");
    folder.write("wildkeep.toml", fmt::format("webhook = [{}]", settings));
    const Outcome outcome = run(folder.serve({"--config", "wildkeep.toml"}));
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, mentions(cause));
}

} // namespace wildkeep::test::webhooks
