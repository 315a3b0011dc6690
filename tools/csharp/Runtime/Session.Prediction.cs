// The part of a session that tells the time, and shows your own actions before the server has answered.

using System;
using System.Linq;

namespace Wildkeep
{
    public sealed partial class Session
    {
        /// <summary>Less than this is rounding, not a correction.</summary>
        const double NegligibleMetres = 1e-6;

        /// <summary>
        /// Follows the least delayed message of 1.5 s: a short time, so that it follows a server that falls behind.
        /// </summary>
        readonly TickClock clock = new TickClock(window: 1500, spread: double.PositiveInfinity);

        /// <summary>
        /// Follows the second slowest ping of 10 s, so that one hiccup delays nothing. It stays near the quickest, as
        /// the server holds a steer for only 15 ticks.
        /// </summary>
        readonly TickClock arrivals = new TickClock(window: 10000, spread: 8, skipsOutlier: true);

        Picture picture;
        Moment lostAt;

        /// <summary><see cref="Pending"/> has changed.</summary>
        public event Action<PendingActions> PendingChanged;

        /// <summary>
        /// The server has reported your own movement, and the picture of it was wrong by this many metres.
        /// </summary>
        public event Action<double> Reconciled;

        /// <summary>The casts and pickups to show while they await their answers.</summary>
        public PendingActions Pending { get; } = new PendingActions();

        /// <summary>
        /// The server's tick as of the last poll, with its fraction. It stands still unless the server is heard.
        /// </summary>
        public double Tick => Now.Tick;

        /// <summary>The tick at which <see cref="Draw"/> shows others. Draw projectiles and areas at it too.</summary>
        public double DrawnTick => Tick - Track.TrailTicks;

        Moment Now => Status != SessionStatus.Online || Stalled
            ? lostAt
            : new Moment { Tick = clock.TickAt(time), Ahead = arrivals.IsSet ? arrivals.TickAt(time) : (double?)null };

        /// <summary>
        /// Where an entity is now, for judging reach. Your own character is where it is predicted to be.
        /// </summary>
        public Place PlaceOf(Entity entity)
        {
            Drawn? predicted = entity.Id == View.SelfId ? picture.Predict(Now) : null;
            return predicted?.Place ?? entity.PlaceAt(Math.Max(Tick, entity.Tick));
        }

        /// <summary>Where to draw an entity now. Unlike <see cref="PlaceOf"/>, it jumps only at a teleport.</summary>
        public Drawn Draw(Entity entity) => picture.Draw(entity, Now);

        void ForgetPast()
        {
            clock.Reset();
            arrivals.Reset();
            lostAt.Ahead = null;
            picture = new Picture(View);
        }

        /// <summary>
        /// Shows a request that is about to be sent, and gives a steer its tick. Gives whether Pending changed.
        /// </summary>
        bool Anticipate(long request, string op, JsonObject fields)
        {
            // The last poll's time lets a steer show in this very frame, and a steer has one tick to spare for that.
            time = Math.Max(time, ReadClock() - 1 / TickClock.TicksPerMillisecond);
            if (op == "steer" && !fields.ContainsKey("tick"))
            {
                long? tick = picture.Steer(request, fields["dx"].AsDouble(), fields["dy"].AsDouble(), Now);
                if (tick != null)
                    fields["tick"] = tick.Value;
            }
            if (op == "cast")
            {
                Ability ability = View.Abilities.FirstOrDefault(known => known.Id == fields["ability"].AsString());
                double arrival = Now.Ahead ?? Tick;
                return ability != null && View.CanAfford(ability, arrival) &&
                    Pending.TryAddCast(request, ability, (long)Math.Floor(arrival));
            }
            bool takes = op == "pickup" && fields.ContainsKey("target");
            if (takes)
                Pending.AddPickup(request, new EntityId(fields["target"].AsLong()));
            return takes;
        }

        void TakeBack(long request)
        {
            double correction = picture.Cancel(request, Now);
            SettlePending(request, request);
            Report(correction);
        }

        void TakePong(long tick, double sentAt)
        {
            Moment before = Now;
            clock.Observe(tick, time, time);
            arrivals.Observe(tick, time, sentAt);
            Report(picture.Confirm(tick, before, Now));
        }

        void SettlePending(long first, long last)
        {
            if (Pending.Settle(first, last))
                listeners.Raise(PendingChanged, Pending);
        }

        void Report(double correction, bool isNews = false)
        {
            if (isNews || correction > NegligibleMetres)
                listeners.Raise(Reconciled, correction);
        }
    }
}
