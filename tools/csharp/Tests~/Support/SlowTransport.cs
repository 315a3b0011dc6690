using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Wildkeep.Tests
{
    /// <summary>A transport, with each way delayed by half a round trip, give or take half the jitter.</summary>
    sealed class SlowTransport : ITransport
    {
        sealed class Held
        {
            internal double DueAt;
            internal string Text;
            internal byte[] Bytes;
            internal bool IsText;
        }

        readonly ITransport inner;
        readonly Func<double> delay;
        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly Queue<Held> outgoing = new Queue<Held>(), incoming = new Queue<Held>();

        internal SlowTransport(ITransport inner, double roundTripMilliseconds, double jitterMilliseconds)
        {
            this.inner = inner;
            var random = new Random(1);
            delay = () => roundTripMilliseconds / 2 + (random.NextDouble() - 0.5) * jitterMilliseconds;
        }

        /// <summary>The length of each message that has come.</summary>
        internal List<int> Sizes { get; } = new List<int>();

        public TransportState State => inner.State;

        public Exception Error => inner.Error;

        double Now => clock.Elapsed.TotalMilliseconds;

        public void Send(string text) => outgoing.Enqueue(new Held { DueAt = Now + delay(), Text = text });

        public bool TryReceive(out ArraySegment<byte> message, out bool isText)
        {
            while (IsDue(outgoing))
                inner.Send(outgoing.Dequeue().Text);
            while (inner.TryReceive(out message, out isText))
            {
                Sizes.Add(message.Count);
                incoming.Enqueue(new Held { DueAt = Now + delay(), Bytes = message.ToArray(), IsText = isText });
            }
            if (!IsDue(incoming))
                return false;
            isText = incoming.Peek().IsText;
            message = new ArraySegment<byte>(incoming.Dequeue().Bytes);
            return true;
        }

        public void Dispose() => inner.Dispose();

        bool IsDue(Queue<Held> line) => line.Count > 0 && line.Peek().DueAt <= Now;
    }
}
