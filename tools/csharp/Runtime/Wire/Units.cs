using System;

namespace Wildkeep
{
    /// <summary>The whole numbers in which the server keeps lengths and angles.</summary>
    internal static class Units
    {
        internal const int PerMetre = 1500;
        const double PerRadian = 10000;

        /// <summary>To the millimetre, as in JSON. No length in units falls on half of one.</summary>
        internal static double Metres(long units) => Math.Round(units * 1000.0 / PerMetre) / 1000;

        internal static double MetresPerSecond(long unitsPerTick) =>
            (double)unitsPerTick * Protocol.TickRate / PerMetre;

        internal static double Radians(long units) => units / PerRadian;

        /// <summary>The direction of a step, in radians from 0 to 2 pi.</summary>
        internal static double YawOf(long x, long y) => (Math.Atan2(y, x) + 2 * Math.PI) % (2 * Math.PI);
    }
}
