using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

namespace Wildkeep.Tests
{
    /// <summary>Both transports, against a socket on loopback that the test writes to byte by byte.</summary>
    static class TransportTests
    {
        internal static readonly Dictionary<string, TransportFactory> Factories = new Dictionary<string,
            TransportFactory>
        {
            { nameof(WebSocketTransport), (url, subprotocol) => new WebSocketTransport(url, subprotocol) },
            { nameof(TcpTransport), new SessionOptions().Transport },
        };

        internal static Suite All()
        {
            var suite =
                new Suite { { "TcpTransport allocates nothing to receive a message", ReceivesWithoutAllocating } };
            suite.Add("a logout over HTTP believes only the server's own answer", JudgesLogoutAnswers);
            foreach (var factory in Factories)
            {
                suite.Add($"{factory.Key} joins fragments, answers a ping, and sends all before it closes",
                    () => Talks(factory.Value));
                suite.Add($"{factory.Key} ends with an error at a bad handshake or a bad frame",
                    () => RefusesNonsense(factory.Value));
            }
            return suite;
        }

        sealed class Peer : IDisposable
        {
            const string Upgrade = "101 Switching Protocols";

            readonly TcpClient client;

            internal Peer(TransportFactory factory, string status = Upgrade, string accept = null)
            {
                var listener = new TcpListener(IPAddress.Loopback, 0);
                listener.Start();
                Transport = factory(new Uri($"ws://{listener.LocalEndpoint}/ws"), "test");
                Until(listener.Pending);
                client = listener.AcceptTcpClient();
                client.ReceiveTimeout = 60000;
                client.NoDelay = true;
                listener.Stop();
                string request = ReadUntil(client, "\r\n\r\n");
                accept = accept ?? WebSocketStream.AcceptFor(Regex.Match(request, @"Sec-WebSocket-Key: (\S+)")
                    .Groups[1].Value);
                Write(Encoding.ASCII.GetBytes($"HTTP/1.1 {status}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
                                              $"Sec-WebSocket-Protocol: test\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"));
            }

            internal ITransport Transport { get; }

            internal void Write(byte[] bytes) => client.GetStream().Write(bytes, 0, bytes.Length);

            /// <summary>The next frame's first byte, and its payload as text.</summary>
            internal string ReadFrame()
            {
                byte[] head = Read(2);
                int length = head[1] - 0x80;
                length = length < 126
                    ? length : Read(length == 126 ? 2
                    : 8).Aggregate(0, (sum, next) => sum << 8 | next);
                byte[] mask = Read(4);
                return $"{head[0]:x} {Encoding.UTF8.GetString(Read(length).Select((next, i) => (byte)(next ^ mask[i % 4])).ToArray())}";
            }

            public void Dispose()
            {
                Transport.Dispose();
                client.Close();
            }

            byte[] Read(int count) => new BinaryReader(client.GetStream()).ReadBytes(count);
        }

        static void Until(Func<bool> holds) =>
            Check.That(SpinWait.SpinUntil(holds, 60000), "It did not happen in time.");

        static string ReadUntil(TcpClient client, string ending)
        {
            string text = "";
            while (!text.EndsWith(ending, StringComparison.Ordinal))
                text += (char)new BinaryReader(client.GetStream()).ReadByte();
            return text;
        }

        static void JudgesLogoutAnswers()
        {
            Check.Equal(Revokes("200 OK", "application/json", "{}"), true);
            Check.Equal(Revokes("401 Unauthorized", "application/json", "{\"error\":{\"code\":\"unauthorized\"}}"), true);
            Check.Equal(Revokes("401 Unauthorized", "text/plain", "Ask the proxy"), false);
            Check.Equal(Revokes("200 OK", "text/html", "<p>Free Wi-Fi"), false);
            Check.Equal(Revokes("307 Temporary Redirect\r\nLocation: /elsewhere", "text/plain", ""), false);
            Check.Equal(Revokes("503 Service Unavailable", "application/json", "{}"), false);
        }

        static bool Revokes(string status, string mediaType, string body)
        {
            var listener = new TcpListener(IPAddress.Loopback, 0);
            listener.Start();
            var revoking = HttpLogout.RevokeAsync(new Uri($"http://{listener.LocalEndpoint}/api/logout"), "secret");
            Until(listener.Pending);
            using (TcpClient client = listener.AcceptTcpClient())
            {
                Check.That(ReadUntil(client, "{}").Contains("Authorization: Bearer secret"), "No token came.");
                string fields = $"Connection: close\r\nContent-Type: {mediaType}\r\nContent-Length: {body.Length}";
                client.Client.Send(Encoding.ASCII.GetBytes($"HTTP/1.1 {status}\r\n{fields}\r\n\r\n{body}"));
                Until(() => revoking.IsCompleted);
            }
            Check.That(!listener.Pending(), "A redirection was followed.");
            listener.Stop();
            return !revoking.IsFaulted && revoking.Result;
        }

        static string Receive(ITransport transport)
        {
            var bytes = default(ArraySegment<byte>);
            bool isText = false;
            Until(() => transport.TryReceive(out bytes, out isText));
            return isText ? Encoding.UTF8.GetString(bytes.ToArray()) : $"{bytes.Count} bytes";
        }

        static void Talks(TransportFactory factory)
        {
            using (var peer = new Peer(factory))
            {
                peer.Write(FakeTransport.FromHex("01 01 61  89 02 6869  80 01 62  82 7e 0100").Concat(new byte[256])
                    .ToArray());
                peer.Write(FakeTransport.FromHex("82 7f 0000000000011170").Concat(new byte[70000]).ToArray());
                Check.Equal($"{Receive(peer.Transport)}, {Receive(peer.Transport)}, {Receive(peer.Transport)}",
                    "ab, 256 bytes, 70000 bytes");
                Check.Equal(peer.ReadFrame(), "8a hi");

                string[] texts = { "é", new string('a', 126), new string('b', 65536) };
                Array.ForEach(texts, peer.Transport.Send);
                peer.Transport.Dispose();
                foreach (string text in texts)
                    Check.Equal(peer.ReadFrame(), $"81 {text}");
                Check.That(peer.ReadFrame().StartsWith("88 "), "No close frame came.");
            }
        }

        static void RefusesNonsense(TransportFactory factory)
        {
            var peers = new List<Peer> { new Peer(factory, "403 Forbidden"), new Peer(factory, accept: "wrong") };
            foreach (string frame in new[] { "80 00", "01 00 01 00", "c1 00", "83 00", "81 80 00000000", "89 7e 0100",
                "88 00" })
            {
                peers.Add(new Peer(factory));
                peers.Last().Write(FakeTransport.FromHex(frame + new string('0', 40)));
            }
            foreach (Peer peer in peers)
            {
                using (peer)
                {
                    Until(() => peer.Transport.State == TransportState.Closed);
                    Check.That(peer.Transport.Error != null &&
                        !peer.Transport.TryReceive(out var bytes, out bool isText), "It was taken.");
                }
            }
        }

        /// <summary>Plays the server and the game too, between reads, so that one thread's count covers all.</summary>
        sealed class CountingStream : NetworkStream
        {
            const int WarmUp = 100, Count = 10000;

            readonly byte[] frame = FakeTransport.FromHex("82 0a 80 03 14 00 80 a9 71 17 00 9c");
            readonly Socket server;
            long before;

            internal CountingStream(Socket client, Socket server) : base(client,
                ownsSocket: true) { this.server = server; }

            internal Inbox Inbox { get; } = new Inbox();
            internal int Messages { get; private set; }
            internal long Allocated { get; private set; } = -1;

            public override int Read(byte[] buffer, int offset, int size)
            {
                while (Inbox.TryTake(out ArraySegment<byte> bytes, out bool isText))
                    before = ++Messages == WarmUp ? GC.GetAllocatedBytesForCurrentThread() : before;
                if (Messages == WarmUp + Count)
                {
                    Allocated = GC.GetAllocatedBytesForCurrentThread() - before;
                    return 0;
                }
                server.Send(frame);
                return base.Read(buffer, offset, size);
            }
        }

        static void ReceivesWithoutAllocating()
        {
            var listener = new TcpListener(IPAddress.Loopback, 0);
            listener.Start();
            var client = new TcpClient(AddressFamily.InterNetwork);
            client.Connect((IPEndPoint)listener.LocalEndpoint);
            using (Socket server = listener.AcceptSocket())
            using (var stream = new CountingStream(client.Client, server))
            {
                listener.Stop();
                server.NoDelay = true;
                Check.Throws<EndOfStreamException>(() => new WebSocketStream(stream).ReceiveAll(stream.Inbox, null),
                    "closed");
                Check.Equal(stream.Allocated, 0);
            }
        }
    }
}
