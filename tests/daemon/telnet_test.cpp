// The real program, with real sockets and real clients.
#include "support/player.hpp"
#include "support/process.hpp"
#include "support/test.hpp"
#include "support/waiting.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace wildkeep::test {

namespace {

std::uint16_t port_for(const Daemon& daemon, std::string_view scheme) {
    const std::string out = daemon.out();
    const std::string start = fmt::format("listening on {}://127.0.0.1:", scheme);
    REQUIRE_THAT(out, mentions(start));
    return static_cast<std::uint16_t>(std::stoi(out.substr(out.find(start) + start.size())));
}

std::string type_and_await(WebClient& client, std::string_view line, std::string_view awaited) {
    client.send_bytes(fmt::format("{}\r\n", line));
    std::string shown = client.read_through(awaited);
    REQUIRE_THAT(shown, mentions(awaited));
    return shown;
}

/// A program on a terminal of its own.
class TerminalProgram {
public:
    TerminalProgram(Words words, const std::filesystem::path& home) {
        words.insert(words.begin(), {"/usr/bin/env", "HOME=" + home.string(), "TERM=xterm", "LANG=C.UTF-8"});
        std::vector<char*> pointers(words.size() + 1);
        std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
        const winsize window{.ws_row = 50, .ws_col = 100};
        id_ = forkpty(&terminal_, nullptr, nullptr, &window);
        if (id_ == 0) {
            execv(pointers.front(), pointers.data());
            std::_Exit(127);
        }
        REQUIRE(id_ > 0);
        fcntl(terminal_, F_SETFL, O_NONBLOCK);
    }
    TerminalProgram(const TerminalProgram&) = delete;
    TerminalProgram& operator=(const TerminalProgram&) = delete;

    ~TerminalProgram() {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
        close(terminal_);
    }

    /// Waits for `text` to be shown after whatever was last waited for.
    void await(std::string_view text) {
        const bool came = eventually([&] {
            std::array<char, 4096> bytes{};
            shown.append(bytes.data(), std::max<ssize_t>(read(terminal_, bytes.data(), bytes.size()), 0));
            return shown.find(text, seen_) != std::string::npos;
        });
        CAPTURE(text, shown);
        REQUIRE(came);
        seen_ = shown.find(text, seen_) + text.size();
    }

    void type(std::string_view line, std::string_view awaited) {
        const std::string keys = fmt::format("{}\r", line);
        REQUIRE(write(terminal_, keys.data(), keys.size()) == std::ssize(keys));
        await(awaited);
    }

    std::string shown;

private:
    pid_t id_ = -1;
    int terminal_ = -1;
    std::size_t seen_ = 0;
};

} // namespace

TEST_CASE("a telnet and a WebSocket player see each other, talk and trade") {
    const GameFolder folder;
    Daemon daemon{folder.serve({"--telnet", "127.0.0.1:0"})};
    WebClient ann{port_for(daemon, "telnet")};
    type_and_await(ann, "color off\r\nregister ann long password", "hp> ");

    Player bob{daemon.port(), {{"op", "register"}, {"name", "bob"}, {"password", "long password"}}};
    const auto sees_ann = [&] {
        return std::ranges::any_of(bob.seen, [](const auto& entry) { return entry.second["display_name"] == "ann"; });
    };
    bob.read_until(sees_ann);
    CHECK_THAT(ann.read_through("bob arrives."), mentions("bob arrives."));
    type_and_await(ann, "look", "bob");
    CHECK_THAT(http_get(daemon.port(), "/metrics").body,
               mentions("wildkeep_clients 2") && mentions("wildkeep_telnet_clients 1"));

    bob.act({{"op", "say"}, {"text", "Apples\a\x1b[31m for sale?"}});
    CHECK_THAT(ann.read_through("sale?"), mentions("bob says: Apples  [31m for sale?"));
    type_and_await(ann, "'Zwei Äpfel \a\x1b[31m<b>", "You say");
    std::optional<std::string> message;
    do {
        message = bob.socket.receive();
    } while (message && !message->contains("Zwei"));
    CHECK(Json::parse(message.value())["text"] == "ann says: Zwei Äpfel <b>");

    type_and_await(ann, "get apple\r\ngive 2 apple to bob", "You give");
    bob.read_until([&] { return bob.holdings() == Holdings{{"apple", 2}}; });
    bob.act({{"op", "command"}, {"text", "get lamp"}});
    bob.act({{"op", "command"}, {"text", "give lamp to ann"}});
    CHECK_THAT(ann.read_through("gives you Lamp"), mentions("gives you Lamp"));
    type_and_await(ann, "inventory", "Lamp");

    CHECK(daemon.stop().status == 0);
    CHECK_THAT(ann.read_through("shutting down."), mentions("shutting down."));
}

TEST_CASE("telnet over TLS is set in the configuration, and needs a certificate") {
    const GameFolder folder;
    const Outcome refused = run(folder.serve({"--telnet-tls", "127.0.0.1:0"}));
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, mentions("needs a certificate"));
    CHECK_FALSE(exists(folder.path() / "data"));

    write_certificate(folder.path() / "cert.pem", folder.path() / "key.pem", "keep");
    folder.write("keep.toml", R"(telnet_tls = "127.0.0.1:0"
tls = { certificate = "cert.pem", key = "key.pem" })");
    const Daemon daemon{folder.serve({"--config", "keep.toml"})};
    WebClient client{port_for(daemon, "telnets")};
    CHECK(client.start_tls() == "keep");
    type_and_await(client, "guest\r\nget apple", "You pick up");
}

TEST_CASE("telnet and TinTin++ log in with a hidden password, explore and pick things up") {
    const std::string program = GENERATE("/usr/bin/telnet", "/usr/games/tt++");
    if (!std::filesystem::exists(program)) {
        WARN(program + " is not installed, so it is not tried");
        return;
    }
    const GameFolder folder;
    REQUIRE(run(folder.command({"account", "add", "ann", "--role", "player"}, "open sesame\n")).status == 0);
    const Daemon daemon{folder.serve({"--telnet", "127.0.0.1:0"})};
    const std::string port = std::to_string(port_for(daemon, "telnet"));
    TerminalProgram client{program.ends_with("telnet") ? Words{program, "127.0.0.1", port}
                                                       : Words{program, "-G", "-e", "#session keep 127.0.0.1 " + port},
                           folder.path()};
    client.await("Name: ");
    client.type("ann", "Password: ");
    client.type("open sesame", "hp> ");
    CHECK_THAT(client.shown, !mentions("sesame"));
    client.type("get apple", "You pick up");
    client.type("east", "Lamp");
    client.type("get lamp", "You pick up Lamp");
    client.type("say Grüße", "You say: Grüße");
    client.type("quit", "logged out");
}

} // namespace wildkeep::test
