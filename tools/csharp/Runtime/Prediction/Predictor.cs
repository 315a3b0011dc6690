using System;
using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>
    /// Your own character, ahead of the server: its last known motion, with the inputs since then played over it.
    /// Each <c>now</c> is the tick, with its fraction, at which a request that is sent now would arrive.
    /// </summary>
    internal sealed class Predictor
    {
        /// <summary>A session stalls sooner. This bounds the work for the backlog of a game that was paused.</summary>
        const int MaxTicksAhead = 4 * Protocol.TickRate;

        /// <summary>A steer that the server has not acknowledged yet.</summary>
        struct Input
        {
            internal long Request;
            internal long Tick; // The first whose step it directs.
            internal Vector Direction;
        }

        readonly View view;
        readonly List<Input> inputs = new List<Input>();

        /// <summary>The position after each tick from <c>knownAt</c> on, as far as it has been worked out.</summary>
        readonly List<Vector> path = new List<Vector>(MaxTicksAhead + 1);

        OwnMotion known;
        Vector knownPosition;
        long knownAt;

        // An input acts from a whole tick. So that it shows at once, the way to the end of that tick is cut short.
        Place shortcutFrom;
        double shortcutSince;
        long shortcutUntil;

        internal Predictor(View view) { this.view = view; }

        /// <summary>Whether the server has sent any motion.</summary>
        internal bool IsReady { get; private set; }

        /// <summary>Notes a steer that is about to be sent, and gives the tick that it should name.</summary>
        internal long Steer(long request, double dx, double dy, double now)
        {
            // The next tick is being drawn already. Leaving it alone also gives the input a tick to spare on its way.
            long tick = Math.Max((long)Math.Floor(now) + 2, inputs.Count > 0 ? inputs[inputs.Count - 1].Tick : 0);
            shortcutFrom = PlaceAt(now);
            shortcutSince = now;
            shortcutUntil = tick;
            inputs.Add(new Input { Request = request, Tick = tick, Direction = Steering.DirectionOf(dx, dy) });
            Replay();
            return tick;
        }

        /// <summary>Takes back a steer that was refused.</summary>
        internal void Cancel(long request)
        {
            inputs.RemoveAll(input => input.Request == request);
            Replay();
        }

        /// <summary>
        /// Takes in a frame. A pong counts as an empty one, since the server sends all news up to its tick first.
        /// </summary>
        internal void Reconcile(long tick, long? ack, OwnMotion? motion)
        {
            long ticks = tick - knownAt;
            if (ticks < 0 && IsReady)
                return;
            IsReady |= motion != null;
            known = motion ?? known;
            knownPosition = motion != null
                ? new Vector(known.X, known.Y)
                : new Vector(knownPosition.X + known.Vx * ticks, knownPosition.Y + known.Vy * ticks);
            knownAt = tick;
            while (inputs.Count > 0 && inputs[0].Request <= ack)
                inputs.RemoveAt(0);
            Replay();
        }

        /// <summary>Works the path out afresh, as it must be when the terrain or a door has changed.</summary>
        internal void Replay()
        {
            path.Clear();
            path.Add(knownPosition);
        }

        /// <summary>Null while the server leads the character along a route, which only the server knows.</summary>
        internal Drawn? At(double now, double restingYaw)
        {
            if (!IsReady || (known.OnRoute && inputs.TrueForAll(input => input.Direction.IsZero)))
                return null;
            long tick = Math.Max((long)Math.Floor(now) + 1, shortcutUntil);
            long latest = Math.Min(tick, knownAt + MaxTicksAhead);
            while (latest > knownAt && StepOf(latest).IsZero)
                latest--;
            Vector step = StepOf(latest);
            return new Drawn(PlaceAt(now), step.IsZero ? restingYaw : Units.YawOf(step.X, step.Y),
                !StepOf(tick).IsZero);
        }

        Place PlaceAt(double now)
        {
            if (now < shortcutUntil)
            {
                double share = Math.Max(0, now - shortcutSince) / (shortcutUntil - shortcutSince);
                return Between(shortcutFrom, PlaceAfter(shortcutUntil), share);
            }
            long tick = (long)Math.Floor(now);
            return Between(PlaceAfter(tick), PlaceAfter(tick + 1), now - tick);
        }

        Place PlaceAfter(long tick)
        {
            Vector position = PositionAfter(tick);
            return new Place((double)position.X / Units.PerMetre, (double)position.Y / Units.PerMetre, known.Level);
        }

        Vector StepOf(long tick)
        {
            Vector from = PositionAfter(tick - 1), to = PositionAfter(tick);
            return new Vector(to.X - from.X, to.Y - from.Y);
        }

        Vector PositionAfter(long tick)
        {
            int index = view.Terrain == null ? 0 : (int)Math.Min(MaxTicksAhead, Math.Max(0, tick - knownAt));
            while (path.Count <= index)
            {
                Vector direction = DirectionAt(knownAt + path.Count);
                path.Add(Steering.Step(view.Terrain, path[path.Count - 1], known.Level, direction, known.Speed));
            }
            return path[index];
        }

        /// <summary>
        /// An input whose tick has passed unacknowledged is late, and is taken to act as soon as it still can.
        /// </summary>
        Vector DirectionAt(long tick)
        {
            Vector direction = known.OnRoute ? new Vector(known.Vx, known.Vy) : new Vector(known.Dx, known.Dy);
            foreach (Input input in inputs)
                direction = input.Tick <= tick ? input.Direction : direction;
            return direction;
        }

        static Place Between(Place from, Place to, double share) =>
            new Place(from.X + (to.X - from.X) * share, from.Y + (to.Y - from.Y) * share, to.Level);
    }
}
