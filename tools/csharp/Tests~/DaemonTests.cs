using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Wildkeep.Tests
{
    /// <summary>The SDK, with its own transports, against the real server.</summary>
    static class DaemonTests
    {
        const string Echo =
            "return { calls = { echo = function(player, data) player:send('heard', data) return data.n + 1 end } }";

        const string Pebble = "Zoë’s \"very\" round pebble of the north";
        const int Pebbles = 1500;

        internal static readonly Suite All = new Suite
        {
            { "daemon: two players walk, talk, trade and call a script, all on the polling thread",
                () => Daemon.Play(PlayTogether, AddEcho) },
            { "daemon: a session resumes after SIGTERM and after SIGKILL, with its pack",
                () => Daemon.Play(ResumeAfterRestarts) },
            { "daemon: a guest becomes a full account, and resumes as that", () => Daemon.Play(Upgrade) },
            { "daemon: a token ends by logout, also while the server is away", () => Daemon.Play(EndTokens) },
            { "daemon: over TLS, a certificate that is not trusted is refused",
                () => Daemon.Play(UseTls, daemon => daemon.UseTls()) },
            { "daemon: a crowded view comes in parts of at most 60 kB", () => Daemon.Play(EnterInParts, AddBeach) },
            { "daemon: at 150 ms, steering shows at once and is seldom corrected",
                () => Daemon.Play(Predict, AddCourse) },
            { "daemon: a Tiled map's layers come with its chunks", () => Daemon.Play(SeeArt) },
            { "daemon: the bot of the manual runs as it is printed there", () => Daemon.Play(RunBot) },
        };

        static SessionOptions OverClientWebSocket =>
            new SessionOptions { Transport = TransportTests.Factories[nameof(WebSocketTransport)] };

        static void AddEcho(Daemon daemon) => daemon.WriteContent("scripts/rules/echo.lua", Echo);

        static void AddBeach(Daemon daemon)
        {
            var spawns = new JsonArray();
            for (int i = 0; i < Pebbles; i++)
                spawns.Add(new JsonObject { ["id"] = $"pebble_{i}", ["item_template"] = "round_pebble",
                    ["x"] = i % 16 + 0.5, ["y"] = 8.5 });
            daemon.WriteContent("items/round_pebble.toml", $"name = '{Pebble}'");
            daemon.AddMap("beach",
                new JsonObject { ["width"] = 16, ["height"] = 16, ["fill"] = "grass", ["world_item_spawns"] = spawns });
        }

        /// <summary>Rooms so small that random steering is always at a wall, a door or the mud.</summary>
        static void AddCourse(Daemon daemon) => daemon.AddMap("course", new JsonObject
        {
            ["legend"] = new JsonObject { ["."] = "grass", ["#"] = "wall", [","] = "mud" },
            ["tiles"] = new JsonArray { "#######", "#.,#..#", "#....,#", "#,.#.,#", "#######" },
            ["doors"] = new JsonArray { new JsonObject { ["id"] = "course_door", ["x"] = 3, ["y"] = 2 } },
        });

        static async Task<ErrorCode> Refusal(Task request)
        {
            try
            {
                await request;
            }
            catch (RequestException error)
            {
                return error.Code;
            }
            throw new Exception("The request succeeded.");
        }

        static async Task Upgrade(Daemon daemon)
        {
            Session guest = daemon.NewSession(new SessionOptions());
            Welcome first = await guest.GuestAsync();
            string oldToken = first.Token, kept = null;
            guest.TokenChanged += token => kept = token;
            await guest.UpgradeAsync("wren", "a long password");
            Check.Equal("wren", guest.Welcome.Name);
            Check.Equal(ErrorCode.Unauthorized,
                await Refusal(daemon.NewSession(new SessionOptions()).ResumeAsync(oldToken)));
            Check.Equal(first.Entity, (await daemon.NewSession(new SessionOptions()).ResumeAsync(kept)).Entity);
        }

        static async Task PlayTogether(Daemon daemon)
        {
            var threads = new HashSet<Thread> { Thread.CurrentThread };
            Session admin = await daemon.EnterAsAdmin();
            Session guest = daemon.NewSession(new SessionOptions { BinaryFrames = false });
            guest.FrameReceived += frame => threads.Add(Thread.CurrentThread);
            await guest.GuestAsync();
            Place start = admin.PlaceOf(admin.Self);
            Check.Equal(admin.View.Terrain.RoomAt(start).Name, "Market Square");

            await admin.MoveAsync(start.X + 1, start.Y);
            await daemon.Until(() => admin.Self.Vx == 0 && guest.View.Entities.Find(admin.Self.Id).Vx == 0);
            Check.Equal(admin.Self.X, start.X + 1);
            Check.Equal(guest.View.Entities.Find(admin.Self.Id).X, start.X + 1);
            Check.Equal(await Refusal(admin.AttackAsync(new EntityId(999999))), ErrorCode.NotFound);

            string said = null;
            guest.MessageReceived += message =>
                said = message.Channel == MessageChannel.Say && message.Speaker == admin.Self.Id ? message.Said : said;
            await admin.SayAsync("Grüß \"dich\" 🙂");
            await daemon.Until(() => said != null);
            Check.Equal(said, "Grüß \"dich\" 🙂");

            await admin.CommandAsync(".give apple 5");
            await Task.WhenAll(admin.TradeAsync(guest.Self.Id), guest.TradeAsync(admin.Self.Id));
            await admin.OfferAsync(admin.View.Pack.Single(stack => stack.TemplateId == "apple").Id, quantity: 2);
            long offer = admin.Dealings.Trade.Offer.Value;
            await Task.WhenAll(admin.AcceptAsync(offer), guest.AcceptAsync(offer));
            Check.Equal((await guest.InventoryAsync()).Items.Single(stack => stack.TemplateId == "apple").Quantity, 2);
            Check.Equal(guest.Dealings.Trade, null);

            CustomMessage heard = null;
            admin.CustomReceived += custom => heard = custom;
            CallReply reply =
                await admin.CallAsync("echo", new JsonObject { ["n"] = 41, ["list"] = new JsonArray { "a", true } });
            Check.Equal(reply.Data.AsInt(), 42);
            Check.Equal(heard.Data["list"].ToString(), "[\"a\",true]");

            threads.Add(Thread.CurrentThread);
            Check.Equal(threads.Count, 1);
        }

        static async Task ResumeAfterRestarts(Daemon daemon)
        {
            Session admin = await daemon.EnterAsAdmin();
            Session guest = daemon.NewSession(OverClientWebSocket);
            await guest.GuestAsync();
            int apples = 0;
            foreach (string signal in new[] { "TERM", "KILL" })
            {
                await admin.CommandAsync(".give apple 3");
                apples += 3;
                RequestException earlier = admin.LastError;
                daemon.Stop(signal);
                await daemon.Until(() => admin.LastError != earlier &&
                    admin.LastError.Message == "The server cannot be reached.");
                Check.Equal(admin.Status, SessionStatus.Reconnecting);
                daemon.Start();
                await daemon.Until(() => admin.Status == SessionStatus.Online && guest.Status == SessionStatus.Online);
                Check.Equal(admin.View.Pack.Single(stack => stack.TemplateId == "apple").Quantity, apples);
                await guest.SayAsync("Still here.");
            }

            Ending ending = null;
            admin.Ended += ended => ending = ended;
            await daemon.EnterAsAdmin();
            await daemon.Until(() => ending != null);
            Check.Equal(ending.Reason, Closing.Replaced);
        }

        static async Task EndTokens(Daemon daemon)
        {
            Session session = daemon.NewSession();
            string token = (await session.RegisterAsync("wren", Daemon.Password)).Token;
            session.Close();
            Check.Equal((await session.ResumeAsync(token)).Name, "wren");
            await session.LogoutAsync();
            Check.Equal(await Refusal(session.ResumeAsync(token)), ErrorCode.Unauthorized);

            token = (await session.LoginAsync("wren", Daemon.Password)).Token;
            daemon.Stop("TERM");
            await daemon.Until(() => session.Status == SessionStatus.Reconnecting);
            Task logout = session.LogoutAsync();
            daemon.Start();
            await logout;
            Check.Equal(await Refusal(session.ResumeAsync(token)), ErrorCode.Unauthorized);
        }

        static async Task UseTls(Daemon daemon)
        {
            foreach (TransportFactory factory in TransportTests.Factories.Values)
                Check.Equal(await Refusal(daemon.NewSession(new SessionOptions { Transport = factory }).GuestAsync()),
                    ErrorCode.Disconnected);
            Session trusting = await daemon.EnterAsAdmin(new SessionOptions
            {
                Transport = (url, subprotocol) =>
                    new TcpTransport(url, subprotocol,
                        (sender, certificate, chain, errors) => certificate.Subject == "CN=localhost"),
            });
            Check.That((await trusting.CommandAsync("look")).Text.Contains("Market Square"), "It is elsewhere.");
        }

        static async Task EnterInParts(Daemon daemon)
        {
            await (await daemon.EnterAsAdmin()).CommandAsync(".tp 2.5 2.5 beach");
            foreach (bool isBinary in new[] { true, false })
            {
                foreach (bool inParts in new[] { true, false })
                {
                    SlowTransport transport = null;
                    Session admin = await daemon.EnterAsAdmin(new SessionOptions
                    {
                        BinaryFrames = isBinary,
                        LongMessagesInParts = inParts,
                        Transport = (url, subprotocol) =>
                            transport = new SlowTransport(new WebSocketTransport(url, subprotocol), 0, 0),
                    });
                    Check.Equal(admin.View.Entities.Count(entity => entity.DisplayName == Pebble), Pebbles);
                    Check.Equal(transport.Sizes.Max() <= 60000, inParts);
                }
            }
        }

        static async Task SeeArt(Daemon daemon)
        {
            await (await daemon.EnterAsAdmin()).CommandAsync(".tp 12.5 14.5 orchard");
            TerrainMap terrain = (await daemon.EnterAsAdmin()).View.Terrain;
            Check.Equal(string.Join(" ", terrain.Art.Layers.Select(layer => layer.Depth)), "Under Under Sorted Above");

            PlacedTile pear = terrain.Art.Placed(terrain.ChunkAt(8, 5), 2).First(tile => tile.SourceX == 48 && tile.Width == 48);
            Check.Equal($"{pear.X} {pear.Y} {pear.Height} {pear.SortY}", "112 48 48 5");
            Check.Equal(pear.Tileset.Image.StartsWith("art/"), true);

            PlacedTile water = terrain.Art.Placed(terrain.ChunkAt(17, 10), 0, 2100).First(tile => tile.Until < 1e9);
            Check.Equal($"{water.X} {water.Y} {water.SourceX} {water.Until}", "272 160 96 2400");
        }

        static async Task Predict(Daemon daemon)
        {
            Session player = await daemon.EnterAsAdmin(new SessionOptions
            {
                Transport = (url, subprotocol) => new SlowTransport(new TcpTransport(url, subprotocol), 150, 30),
            });
            await player.CommandAsync(".tp 2.5 2.5 course");
            await daemon.Pause(300);
            var corrections = new List<double>();
            player.Reconciled += corrections.Add;

            var steers = new List<Task> { player.SteerAsync(1, 0) };
            await daemon.Pause(1);
            Check.That(player.Draw(player.Self).Place.X > 2.5 && player.Self.X == 2.5,
                "It did not move ahead of the server.");

            var random = new Random(1);
            int keys = int.Parse(Environment.GetEnvironmentVariable("WILDKEEP_STEERS") ?? "15");
            for (int key = keys; key >= 0; key--)
            {
                await daemon.Pause(random.Next(100, 400));
                steers.Add(key > 0
                    ? player.SteerAsync(random.Next(-1, 2), random.Next(-1, 2))
                    : player.SteerAsync(0, 0));
            }
            await Task.WhenAll(steers);
            await daemon.Pause(300);
            Check.That(player.PlaceOf(player.Self).DistanceTo(player.Self.PlaceAt(player.Tick)) < 0.001,
                "It came to rest elsewhere.");

            int small = corrections.Count(metres => metres < 0.1);
            Console.WriteLine($"        {small} of {corrections.Count} corrections are under 10 cm; the largest is {corrections.Max():F3} m");
            // A busy machine makes steers late, so this asks far less than an idle one gives.
            Check.That(small > corrections.Count / 2, "Most corrections are large.");
        }

        static Task RunBot(Daemon daemon)
        {
            string source = File.ReadAllText(TestRunner.SourcePath("tools/csharp/Samples~/Bot/Bot.cs"));
            Check.That(File.ReadAllText(TestRunner.SourcePath("docs/csharp.md")).Contains(source),
                "docs/csharp.md has another bot.");
            string output = Daemon.Run("mono", $"\"{AppDomain.CurrentDomain.BaseDirectory}/Bot.exe\" {daemon.Url}");
            Check.That(output.Contains("Took 3 Apple") && output.Contains("says: Mine!"), output);
            return Task.CompletedTask;
        }
    }
}
