using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Wildkeep.Tests
{
    /// <summary>A transport that a test speaks through as the server.</summary>
    sealed class FakeTransport : ITransport
    {
        readonly Queue<KeyValuePair<byte[], bool>> inbox = new Queue<KeyValuePair<byte[], bool>>();
        readonly List<JsonValue> unanswered = new List<JsonValue>();

        internal string Subprotocol { get; set; }
        internal bool IsDisposed { get; private set; }

        /// <summary>The requests other than pings.</summary>
        internal Queue<JsonValue> Sent { get; } = new Queue<JsonValue>();

        public TransportState State { get; set; } = TransportState.Open;

        public Exception Error => null;

        internal static byte[] FromHex(string hex)
        {
            string digits = hex.Replace(" ", "");
            return Enumerable.Range(0, digits.Length / 2).Select(i => Convert.ToByte(digits.Substring(2 * i, 2), 16))
                .ToArray();
        }

        public void Send(string text)
        {
            JsonValue request = JsonValue.Parse(text);
            unanswered.Add(request);
            if (request["op"].AsString() != "ping")
                Sent.Enqueue(request);
        }

        public bool TryReceive(out ArraySegment<byte> message, out bool isText)
        {
            var next = inbox.Count > 0 ? inbox.Dequeue() : default(KeyValuePair<byte[], bool>);
            message = next.Key == null ? default(ArraySegment<byte>) : new ArraySegment<byte>(next.Key);
            isText = next.Value;
            return next.Key != null;
        }

        public void Dispose() => IsDisposed = true;

        internal void Deliver(string text) =>
            inbox.Enqueue(new KeyValuePair<byte[], bool>(Encoding.UTF8.GetBytes(text), true));

        internal void Deliver(byte[] frame) => inbox.Enqueue(new KeyValuePair<byte[], bool>(frame, false));

        /// <summary>Answers the oldest unanswered request with that op.</summary>
        internal void Answer(string op, bool ok, JsonValue fields)
        {
            JsonValue request = unanswered.Find(sent => sent["op"].AsString() == op);
            Check.That(unanswered.Remove(request), $"{op} was not requested.");
            var reply = new JsonObject { ["type"] = "reply", ["id"] = request["id"], ["ok"] = ok };
            foreach (var field in fields as JsonObject ?? new JsonObject())
                reply[field.Key] = field.Value;
            Deliver(reply.ToString());
        }
    }

    /// <summary>A session whose connections and clock are the test's.</summary>
    sealed class FakeServer
    {
        internal const int StepMilliseconds = 10;

        internal FakeServer(SessionOptions options = null, string url = "ws://127.0.0.1/ws")
        {
            options = options ?? new SessionOptions();
            options.Clock = () => Now;
            options.Transport = (address, subprotocol) =>
            {
                Transports.Add(new FakeTransport { Subprotocol = subprotocol });
                return Newest;
            };
            Session = new Session(url, options);
        }

        internal Session Session { get; }
        internal TimeSpan Now { get; set; }
        internal List<FakeTransport> Transports { get; } = new List<FakeTransport>();
        internal FakeTransport Newest => Transports[Transports.Count - 1];

        /// <summary>Gives the milliseconds that passed.</summary>
        internal int Wait(int most, Func<bool> isOver = null)
        {
            int waited = 0;
            for (; waited < most && isOver?.Invoke() != true; waited += StepMilliseconds)
            {
                Now += TimeSpan.FromMilliseconds(StepMilliseconds);
                Session.Poll();
            }
            return waited;
        }
    }
}
