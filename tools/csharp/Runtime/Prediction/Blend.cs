using System;

namespace Wildkeep
{
    /// <summary>Hides a jump in a position behind an offset that fades. Time is in ticks, with fractions.</summary>
    internal sealed class Blend
    {
        /// <summary>The time in which a correction shrinks to about a third.</summary>
        const double FadeTicks = 2.7;

        /// <summary>A correction of more metres than this is a teleport.</summary>
        const double SnapMetres = 2.5;

        const double NegligibleMetres = 0.004;

        double offsetX, offsetY, since;

        /// <summary>The position has just jumped. Gives by how many metres.</summary>
        internal double Absorb(Place from, Place to, double tick)
        {
            double jump = from.DistanceTo(to);
            if (jump > 0 || from.Level != to.Level)
            {
                Place shown = Apply(from, tick);
                bool snaps = from.Level != to.Level || shown.DistanceTo(to) > SnapMetres;
                offsetX = snaps ? 0 : shown.X - to.X;
                offsetY = snaps ? 0 : shown.Y - to.Y;
                since = tick;
            }
            return jump;
        }

        internal Place Apply(Place place, double tick)
        {
            double kept = Math.Exp(-Math.Max(0, tick - since) / FadeTicks);
            var shown = new Place(place.X + offsetX * kept, place.Y + offsetY * kept, place.Level);
            return shown.DistanceTo(place) < NegligibleMetres ? place : shown;
        }
    }
}
