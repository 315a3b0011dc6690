// What the generated types work out from their fields.

using System;

namespace Wildkeep
{
    /// <summary>A point on one floor, in metres. X grows east and Y south.</summary>
    public partial struct Place
    {
        public Place(double x, double y, int level) : this()
        {
            X = x;
            Y = y;
            Level = level;
        }

        /// <summary>Along the ground, whatever the levels.</summary>
        public double DistanceTo(Place other) =>
            Math.Sqrt((X - other.X) * (X - other.X) + (Y - other.Y) * (Y - other.Y));

        public override string ToString() => FormattableString.Invariant($"({X:F3}, {Y:F3}) on level {Level}");
    }

    /// <summary>A copy of how an entity was moving at one tick.</summary>
    internal struct Course
    {
        internal readonly long Tick;
        internal readonly double Yaw;
        readonly Place place;
        readonly double vx, vy;

        internal Course(Entity entity)
        {
            Tick = entity.Tick;
            Yaw = entity.Yaw;
            place = new Place(entity.X, entity.Y, entity.Level);
            vx = entity.Vx;
            vy = entity.Vy;
        }

        internal bool IsMoving => vx != 0 || vy != 0;

        internal Place PlaceAt(double tick)
        {
            double seconds = (tick - Tick) / Protocol.TickRate;
            return new Place(place.X + vx * seconds, place.Y + vy * seconds, place.Level);
        }
    }

    public sealed partial class Entity
    {
        /// <summary>The tick that its position is for. An update changes this object in place.</summary>
        public long Tick { get; internal set; }

        /// <summary>Where it is at a tick, if it has kept its velocity.</summary>
        public Place PlaceAt(double tick) => new Course(this).PlaceAt(tick);

        internal void Apply(EntityUpdate update)
        {
            X = update.X;
            Y = update.Y;
            Z = update.Z;
            Level = update.Level;
            Vx = update.Vx;
            Vy = update.Vy;
            Yaw = update.Yaw;
            Health = update.Health ?? Health;
            MaxHealth = update.MaxHealth ?? MaxHealth;
            CharacterLevel = update.CharacterLevel ?? CharacterLevel;
            Quantity = update.Quantity ?? Quantity;
        }
    }

    public sealed partial class ShotEvent
    {
        /// <summary>Where the projectile is at a tick, if it has kept its course.</summary>
        public Place PlaceAt(double tick) => new Place(X + Vx * SecondsUntil(tick), Y + Vy * SecondsUntil(tick), Level);

        /// <summary>How high it is then.</summary>
        public double HeightAt(double tick) => Z + (Vz - Gravity * SecondsUntil(tick) / 2) * SecondsUntil(tick);

        double SecondsUntil(double tick) => (tick - Tick) / Protocol.TickRate;
    }

    public sealed partial class ResourceState
    {
        /// <summary>The tick that its value is for.</summary>
        public long Tick { get; internal set; }

        /// <summary>How much there is at a tick, with its fraction, if none has been spent since.</summary>
        public double ValueAt(double tick)
        {
            double seconds = Math.Max(0, tick - Tick) / Protocol.TickRate;
            return Math.Min(Max, Math.Max(0, Value + PerSecond * seconds));
        }
    }
}
