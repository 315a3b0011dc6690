using System;

namespace Wildkeep
{
    /// <summary>A position or a direction in the server's whole units of 1/1500 m.</summary>
    internal struct Vector
    {
        internal readonly long X, Y;

        internal Vector(long x, long y)
        {
            X = x;
            Y = y;
        }

        internal bool IsZero => X == 0 && Y == 0;
    }

    /// <summary>
    /// The server's rule of steering. docs/prediction.md states it, and tests/data/steering_vectors.json holds this
    /// port to it.
    /// </summary>
    internal static class Steering
    {
        /// <summary>How far short of a wall a character stops.</summary>
        const int BodyRadius = Units.PerMetre / 4;

        const int LongestStep = Units.PerMetre - BodyRadius - 1;

        /// <summary>The cost of plain ground, in the thousandths that the server counts.</summary>
        const long UnitCost = 1000;

        /// <summary>In tenths of a metre.</summary>
        const int MaxClimb = 10;

        /// <summary>What the server makes of a steer's dx and dy: a vector that is 1500 units long, or zero.</summary>
        internal static Vector DirectionOf(double dx, double dy)
        {
            double longer = Math.Max(Math.Abs(dx), Math.Abs(dy));
            if (longer == 0)
                return default(Vector);
            return ScaledTo(new Vector(ToUnits(dx / longer), ToUnits(dy / longer)), Units.PerMetre);
        }

        /// <summary>
        /// Where a player is after one tick. <paramref name="speed"/> is units a tick on plain ground.
        /// </summary>
        internal static Vector Step(TerrainMap terrain, Vector from, int level, Vector direction, int speed)
        {
            Vector step = ScaledTo(direction, PaceOn(terrain.CellAt(CellOf(from.X), CellOf(from.Y), level), speed));
            // One axis at a time, so that a wall stops only the part of the step that runs into it.
            Vector at = from;
            if (MayTouch(terrain, at, level, at.X + step.X + Math.Sign(step.X) * BodyRadius, at.Y))
                at = new Vector(at.X + step.X, at.Y);
            if (MayTouch(terrain, at, level, at.X, at.Y + step.Y + Math.Sign(step.Y) * BodyRadius))
                at = new Vector(at.X, at.Y + step.Y);
            return at;
        }

        static bool MayTouch(TerrainMap terrain, Vector from, int level, long touchedX, long touchedY)
        {
            double x = CellOf(touchedX), y = CellOf(touchedY);
            if (x == CellOf(from.X) && y == CellOf(from.Y))
                return true;
            Cell? here = terrain.CellAt(CellOf(from.X), CellOf(from.Y), level);
            Cell? there = terrain.CellAt(x, y, level);
            if (there == null || terrain.IsBarred(x, y, level))
                return false;
            TerrainMovement movement = there.Value.Terrain.Movement;
            bool crosses = movement == TerrainMovement.Water
                ? terrain.Space.Swimming
                : movement != TerrainMovement.None;
            return crosses && (here == null || Math.Abs(TenthsOf(here.Value) - TenthsOf(there.Value)) <= MaxClimb);
        }

        static long PaceOn(Cell? cell, int speed)
        {
            long cost = cell == null ? UnitCost : Math.Max(1, Rounded(cell.Value.Terrain.Cost * UnitCost));
            return speed == 0 ? 0 : Math.Min(LongestStep, Math.Max(1, (speed * UnitCost + cost / 2) / cost));
        }

        static Vector ScaledTo(Vector vector, long length)
        {
            if (vector.IsZero)
                return vector;
            double scale = length / Math.Sqrt(vector.X * vector.X + vector.Y * vector.Y);
            return new Vector(Rounded(vector.X * scale), Rounded(vector.Y * scale));
        }

        static long TenthsOf(Cell cell) => Rounded(cell.Height * 10);

        static long ToUnits(double metres) => (long)(metres * Units.PerMetre + (metres < 0 ? -0.5 : 0.5));

        static long Rounded(double value) => (long)Math.Round(value, MidpointRounding.AwayFromZero);

        static double CellOf(long units) => Math.Floor((double)units / Units.PerMetre);
    }
}
