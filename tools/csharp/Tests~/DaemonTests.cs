using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Wildkeep.Tests
{
    /// <summary>The SDK, with its own transport, against the real server.</summary>
    static class DaemonTests
    {
        const string Echo = "return { calls = { echo = function(player, data) player:send('heard', data) return data.n + 1 end } }";

        internal static readonly Suite All = new Suite
        {
            { "daemon: two players walk, talk, trade and call a script, all on the polling thread", () => Daemon.Play(PlayTogether, Echo) },
            { "daemon: a session resumes after SIGTERM and after SIGKILL, with its pack", () => Daemon.Play(ResumeAfterRestarts) },
            { "daemon: a token ends by logout, also while the server is away", () => Daemon.Play(EndTokens) },
            { "daemon: the bot of the manual runs as it is printed there", () => Daemon.Play(RunBot) },
        };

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
            guest.MessageReceived += message => said = message.Channel == MessageChannel.Say && message.Speaker == admin.Self.Id ? message.Said : said;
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
            CallReply reply = await admin.CallAsync("echo", new JsonObject { ["n"] = 41, ["list"] = new JsonArray { "a", true } });
            Check.Equal(reply.Data.AsInt(), 42);
            Check.Equal(heard.Data["list"].ToString(), "[\"a\",true]");

            threads.Add(Thread.CurrentThread);
            Check.Equal(threads.Count, 1);
        }

        static async Task ResumeAfterRestarts(Daemon daemon)
        {
            Session admin = await daemon.EnterAsAdmin();
            int apples = 0;
            foreach (string signal in new[] { "TERM", "KILL" })
            {
                await admin.CommandAsync(".give apple 3");
                apples += 3;
                RequestException earlier = admin.LastError;
                daemon.Stop(signal);
                await daemon.Until(() => admin.LastError != earlier && admin.LastError.Message == "The server cannot be reached.");
                Check.Equal(admin.Status, SessionStatus.Reconnecting);
                daemon.Start();
                await daemon.Until(() => admin.Status == SessionStatus.Online);
                Check.Equal(admin.View.Pack.Single(stack => stack.TemplateId == "apple").Quantity, apples);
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

        static Task RunBot(Daemon daemon)
        {
            string source = File.ReadAllText(TestRunner.SourcePath("tools/csharp/Samples~/Bot/Bot.cs"));
            Check.That(File.ReadAllText(TestRunner.SourcePath("docs/csharp.md")).Contains(source), "docs/csharp.md has another bot.");
            string output = Daemon.Run("mono", $"\"{AppDomain.CurrentDomain.BaseDirectory}/Bot.exe\" {daemon.Url}");
            Check.That(output.Contains("Took 3 Apple") && output.Contains("says: Mine!"), output);
            return Task.CompletedTask;
        }
    }
}
