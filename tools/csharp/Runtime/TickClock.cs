using System;
using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>An estimate of the server's tick between its messages. Times are milliseconds.</summary>
    internal sealed class TickClock
    {
        internal const double TicksPerMillisecond = Protocol.TickRate / 1000.0;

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
        readonly double window;
        readonly double spread;
        readonly bool skipsOutlier;
        double lowest;
        double highest;
        double secondHighest;
        double? slewedOffset;
        double offset;
        double target;
        double adjustedAt;

        /// <summary>
        /// A sample counts for a window of time. The highest is followed, but to at most a spread above the lowest.
        /// With <paramref name="skipsOutlier"/> it is the second highest, once there are three.
        /// </summary>
        internal TickClock(double window, double spread, bool skipsOutlier = false)
        {
            this.skipsOutlier = skipsOutlier;
            this.window = window;
            this.spread = spread;
        }

        /// <summary>Whether it has had a sample since it was last reset.</summary>
        internal bool IsSet => samples.Count > 0;

        /// <summary>Forgets the past, since a restarted server may be at an earlier tick.</summary>
        internal void Reset() => samples.Clear();

        /// <summary>
        /// Notes that a message for a tick was read at a time. The tick is taken to be that of
        /// <paramref name="sampledAt"/>.
        /// </summary>
        internal void Observe(long tick, double time, double sampledAt)
        {
            // The backlog after a long frame is read at one time, and only its newest may cause a jump.
            if (!IsSet || time != adjustedAt)
                AdvanceTo(time);
            var sample = new Sample { Time = time, Offset = tick - sampledAt * TicksPerMillisecond };
            samples.Enqueue(sample);
            Include(sample);
            target = Math.Min(skipsOutlier && samples.Count >= 3 ? secondHighest : highest, lowest + spread);
            offset = slewedOffset != null && Math.Abs(target - slewedOffset.Value) <= JumpTicks
                ? slewedOffset.Value
                : target;
        }

        /// <summary>The tick, with its fraction, at a time.</summary>
        internal double TickAt(double time) => time * TicksPerMillisecond + OffsetAt(time);

        void AdvanceTo(double time)
        {
            slewedOffset = IsSet ? OffsetAt(time) : (double?)null;
            adjustedAt = time;
            while (samples.Count > 0 && time - samples.Peek().Time >= window)
                samples.Dequeue();
            lowest = double.PositiveInfinity;
            highest = secondHighest = double.NegativeInfinity;
            foreach (Sample sample in samples)
                Include(sample);
        }

        void Include(Sample sample)
        {
            lowest = Math.Min(lowest, sample.Offset);
            secondHighest = Math.Max(secondHighest, Math.Min(highest, sample.Offset));
            highest = Math.Max(highest, sample.Offset);
        }

        double OffsetAt(double time)
        {
            double most = Math.Max(0, time - adjustedAt) * TicksPerMillisecond * Slew;
            return offset + Math.Min(most, Math.Max(-most, target - offset));
        }
    }
}
