using System;
using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>An estimate of the server's tick between its messages. Times are milliseconds.</summary>
    internal sealed class TickClock
    {
        internal const double TicksPerMillisecond = Protocol.TickRate / 1000.0;

        /// <summary>How long a sample counts. Short, so that the estimate follows a server that has fallen behind.</summary>
        const double Window = 1500;

        /// <summary>The estimate runs at most this much fast or slow while it catches up.</summary>
        const double Slew = 0.1;

        /// <summary>An error of more ticks than this is mended at once.</summary>
        const double JumpTicks = 10;

        /// <summary>An offset is a tick less the local time at which it was heard, in ticks.</summary>
        struct Sample
        {
            internal double Time, Offset;
        }

        readonly Queue<Sample> samples = new Queue<Sample>(128);
        double? slewedOffset;
        double offset;
        double target;
        double adjustedAt;

        /// <summary>Forgets the past, since a restarted server may be at an earlier tick.</summary>
        internal void Reset() => samples.Clear();

        /// <summary>Notes that a message for a tick was read at a time.</summary>
        internal void Observe(long tick, double time)
        {
            // The backlog after a long frame is read at one time, and only its newest may cause a jump.
            if (samples.Count == 0 || time != adjustedAt)
                AdvanceTo(time);
            var sample = new Sample { Time = time, Offset = tick - time * TicksPerMillisecond };
            samples.Enqueue(sample);
            // A message can be late but never early, so the least delayed is the best guide.
            target = Math.Max(target, sample.Offset);
            offset = slewedOffset != null && Math.Abs(target - slewedOffset.Value) <= JumpTicks ? slewedOffset.Value : target;
        }

        /// <summary>The tick, with its fraction, at a time.</summary>
        internal double TickAt(double time) => time * TicksPerMillisecond + OffsetAt(time);

        void AdvanceTo(double time)
        {
            slewedOffset = samples.Count > 0 ? OffsetAt(time) : (double?)null;
            adjustedAt = time;
            while (samples.Count > 0 && time - samples.Peek().Time >= Window)
                samples.Dequeue();
            target = double.NegativeInfinity;
            foreach (Sample sample in samples)
                target = Math.Max(target, sample.Offset);
        }

        double OffsetAt(double time)
        {
            double most = Math.Max(0, time - adjustedAt) * TicksPerMillisecond * Slew;
            return offset + Math.Min(most, Math.Max(-most, target - offset));
        }
    }
}
