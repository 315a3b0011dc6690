using System;

namespace Wildkeep
{
    /// <summary>When to try the server again. Times are milliseconds.</summary>
    internal sealed class BackOff
    {
        const int MaxDoublings = 4;

        // Mono would seed it from the clock, alike for all the bots that start together.
        readonly Random random = new Random(Guid.NewGuid().GetHashCode());
        readonly double firstDelay;
        int doublings;
        double dueAt = double.PositiveInfinity;

        internal BackOff(TimeSpan firstDelay) { this.firstDelay = firstDelay.TotalMilliseconds; }

        internal void Schedule(double now)
        {
            // Jitter keeps a restarted server from meeting all its players at once.
            dueAt = now + firstDelay * (1 << doublings) * (0.5 + random.NextDouble() / 2);
            doublings = Math.Min(doublings + 1, MaxDoublings);
        }

        /// <summary>True once for each <see cref="Schedule"/>.</summary>
        internal bool TakeDue(double now)
        {
            bool isDue = now >= dueAt;
            dueAt = isDue ? double.PositiveInfinity : dueAt;
            return isDue;
        }

        internal void Reset()
        {
            doublings = 0;
            dueAt = double.PositiveInfinity;
        }
    }
}
