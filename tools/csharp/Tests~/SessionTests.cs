using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Wildkeep.Tests
{
    /// <summary>What the C# session promises beyond the conformance cases.</summary>
    static class SessionTests
    {
        const string Rat =
            "{\"type\":\"frame\",\"tick\":91,\"enter\":[{\"id\":8,\"kind\":\"npc\"},{\"id\":9,\"kind\":\"kraken\"}]}";

        internal static readonly Suite All = new Suite
        {
            { "a frame of movement allocates nothing", MovementAllocatesNothing },
            { "entities are announced as they come and go, also across a reconnection", AnnouncesEntities },
            { "a handler that throws costs no other event, and Poll throws its exception", SurvivesHandlers },
            { "a handler may close the session or enter again, but not poll", AllowsReentry },
            { "a long pause between polls neither drops the connection nor sets the clock back", SurvivesPause },
            { "a logout with no answer goes by HTTP until that works, or it is cancelled", LogsOutByHttp },
            { "bad arguments are named at once", NamesBadArguments },
            { "a transport that cannot be made fails the request, with its cause", ReportsTransportFault },
            { "the inbox refuses to grow without bound", BoundsInbox },
        };

        static FakeServer Entered(SessionOptions options = null) =>
            ConformanceTests.Do("enter", new FakeServer(options));

        static void MovementAllocatesNothing()
        {
            var options = new SessionOptions { PingInterval = TimeSpan.FromHours(1) };
            FakeServer server = ConformanceTests.Do("enter predicting in binary", new FakeServer(options));
            Session session = server.Session;
            // Your own motion, and then a long update, a turn and a halt for the other walker.
            byte[] motion =
                Encoding.UTF8.GetBytes("{\"motion\":{\"x\":750,\"y\":750,\"vx\":200,\"dx\":1500,\"speed\":200}}");
            byte[] frame = new byte[] { 0x91, 1, 2, (byte)motion.Length }.Concat(motion)
                .Concat(FakeTransport.FromHex(
                    "02 05 02 b817 b817 9003 00  14 00 80 a9 71 17 00 9c  15 00 c0 5d b8 0b 00 00")).ToArray();
            int updates = 0, corrections = 0, drawnMoving = 0;
            session.EntityUpdated += entity => updates++;
            session.Reconciled += metres => corrections++;
            Action play = () =>
            {
                server.Newest.Deliver(frame);
                server.Now += TimeSpan.FromTicks(TimeSpan.TicksPerSecond / Protocol.TickRate);
                session.Poll();
                foreach (Entity entity in session.View.Entities)
                    drawnMoving += session.Draw(entity).Moving && !session.Pending.IsTaken(entity.Id) ? 1 : 0;
            };

            Allocated(play, 100);
            updates = corrections = drawnMoving = 0;
            Check.Equal(Allocated(play, 10000), 0);
            Check.Equal(updates, 3 * 10000);
            Check.Equal(corrections, 10000);
            Check.Equal(drawnMoving, 10000);
            Check.That(Allocated(() => GC.KeepAlive(new object()), 1) > 0, "This runtime does not count allocations.");
        }

        static long Allocated(Action action, int times)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < times; i++)
                action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        static void AnnouncesEntities()
        {
            var server = new FakeServer();
            var log = new List<string>();
            server.Session.EntityEntered += entity => log.Add($"+{entity.Id} {entity.Kind}");
            server.Session.EntityLeft += entity => log.Add($"-{entity.Id}");
            server.Session.HitReceived += hit => log.Add($"hit {hit.Damage}");
            server.Session.TokenChanged += log.Add;
            ConformanceTests.Do("enter", server).Newest.Deliver(Rat);
            server.Newest.Deliver(
                "{\"type\":\"frame\",\"tick\":92,\"leave\":[8],\"events\":[{\"kind\":\"hit\",\"damage\":6}]}");
            server.Newest.State = TransportState.Closed;
            server.Wait(300);
            ConformanceTests.Do("first view", server);
            Check.Equal(string.Join(", ", log), "+7 Player, secret, +8 Npc, +9 Unknown, -8, hit 6, -7, -9, +7 Player");
        }

        static void SurvivesHandlers()
        {
            FakeServer server = Entered();
            int frames = 0;
            server.Session.EntityEntered += entity => throw new InvalidOperationException($"No model for {entity.Id}");
            server.Session.FrameReceived += frame => frames++;
            server.Newest.Deliver(Rat);
            Check.Throws<InvalidOperationException>(server.Session.Poll, "No model for 8");
            server.Session.Poll();
            Check.Equal(frames, 1);
            Check.Equal(server.Session.View.Entities.Count, 3);
        }

        static void AllowsReentry()
        {
            FakeServer server = Entered();
            Session session = server.Session;
            Task stop = session.StopAsync();
            session.FrameReceived += frame => session.Close();
            session.StatusChanged += status =>
                GC.KeepAlive(status == SessionStatus.Offline ? session.GuestAsync() : null);
            server.Newest.Deliver(Rat);
            server.Newest.Deliver("{\"type\":\"frame\",\"tick\":92,\"leave\":[8]}");
            session.Poll();
            Check.Equal(session.View.Tick, 91);
            Check.That(stop.IsFaulted && server.Transports[0].IsDisposed, "The old connection lives on.");
            Check.Equal(session.Status, SessionStatus.Entering);

            session.SpaceReceived += space => session.Poll();
            Check.Throws<InvalidOperationException>(() => ConformanceTests.Do("space", server), "from a handler");
        }

        static void SurvivesPause()
        {
            FakeServer server = Entered();
            server.Now += TimeSpan.FromSeconds(60);
            for (int tick = 91; tick <= 1890; tick++)
                server.Newest.Deliver($"{{\"type\":\"frame\",\"tick\":{tick}}}");
            server.Session.Poll();
            Check.Equal(server.Session.Status, SessionStatus.Online);
            Check.Equal(Math.Round(server.Session.Tick, 3), 1890);
        }

        static void LogsOutByHttp()
        {
            var posts = new List<string>();
            var options = new SessionOptions
            {
                RevokeToken = (route, token) =>
                {
                    posts.Add($"{route} {token}");
                    return posts.Count == 1 ? throw new TimeoutException() : Task.FromResult(posts.Count == 3);
                },
            };
            FakeServer server =
                ConformanceTests.Do("enter", new FakeServer(options, "wss://127.0.0.1:7777/game/ws?a=b"));
            Task logout = server.Session.LogoutAsync();
            server.Wait(1990);
            Check.Equal(posts.Count, 0);
            server.Wait(1000);
            Check.Equal(logout.Status, TaskStatus.RanToCompletion);
            Check.Equal(posts.Count, 3);
            Check.Equal(posts[2], "https://127.0.0.1:7777/game/api/logout secret");

            var cancellation = new CancellationTokenSource();
            Task other = server.Session.EndTokenAsync("kept", cancellation.Token);
            server.Wait(100);
            cancellation.Cancel();
            server.Wait(5000);
            Check.Equal(other.Status, TaskStatus.Canceled);
            Check.Equal(posts.Count, 4);
        }

        static void NamesBadArguments()
        {
            Check.Throws<ArgumentException>(() => new Session("http://127.0.0.1/ws"), "ws://");
            Check.Throws<ArgumentException>(() => new FakeServer(new SessionOptions { PingInterval = TimeSpan.Zero }),
                "PingInterval");
            Session session = Entered().Session;
            Check.Throws<ArgumentNullException>(() => session.SayAsync(null), "text");
            Check.Throws<ArgumentException>(() => session.MoveAsync(double.NaN, 0), "NaN");
            Check.Throws<ArgumentException>(() => session.DoorAsync(DoorAction.Unknown), "open, close, lock, unlock");
        }

        static void ReportsTransportFault()
        {
            var options =
                new SessionOptions { Transport = (url, subprotocol) => throw new NotSupportedException("No sockets") };
            var session = new Session("ws://127.0.0.1/ws", options);
            Task entering = session.GuestAsync();
            session.Poll();
            var error = Check.Throws<RequestException>(entering.GetAwaiter().GetResult, "cannot be reached");
            Check.Equal(error.InnerException.Message, "No sockets");
        }

        static void BoundsInbox()
        {
            var inbox = new Inbox();
            var half = new byte[Inbox.MaxWaitingBytes / 2];
            for (int i = 0; i < 3; i++)
            {
                inbox.Append(half, 0, half.Length);
                inbox.EndMessage(isText: false);
                Check.That(inbox.TryTake(out ArraySegment<byte> taken, out bool isText) && taken.Count == half.Length,
                    "It was lost.");
            }
            inbox.Append(half, 0, half.Length);
            inbox.Append(half, 0, half.Length);
            Check.Throws<System.IO.IOException>(() => inbox.Append(half, 0, 1), "waiting for Poll");
        }
    }
}
