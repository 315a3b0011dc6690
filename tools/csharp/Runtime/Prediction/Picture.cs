using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>One instant on both clocks.</summary>
    internal struct Moment
    {
        /// <summary>The tick of the frames that are arriving.</summary>
        internal double Tick;

        /// <summary>
        /// The tick at which a request that is sent now arrives. Nothing is predicted until that is known.
        /// </summary>
        internal double? Ahead;
    }

    /// <summary>
    /// Where to draw everything in view: your own character as predicted, and the rest as interpolated.
    /// A method that returns a double gives the metres by which it has corrected your own position.
    /// </summary>
    internal sealed class Picture
    {
        readonly View view;
        readonly Predictor predictor;

        /// <summary>Only of those that have been drawn, so that a bot pays nothing.</summary>
        readonly Dictionary<EntityId, Track> tracks = new Dictionary<EntityId, Track>();

        Blend ownBlend = new Blend();
        string spaceId;
        bool isInNewSpace;

        internal Picture(View view)
        {
            this.view = view;
            predictor = new Predictor(view);
        }

        /// <summary>Whether the server sends what prediction needs.</summary>
        internal bool Predicts => predictor.IsReady;

        internal Drawn Draw(Entity entity, Moment now)
        {
            if (entity.Id != view.SelfId)
                return Interpolate(entity, now);
            Drawn own = Own(entity, now);
            return new Drawn(ownBlend.Apply(own.Place, now.Tick), own.Yaw, own.Moving);
        }

        /// <summary>Your own character with no correction blended in, if it is being predicted.</summary>
        internal Drawn? Predict(Moment now) =>
            now.Ahead == null ? null : predictor.At(now.Ahead.Value, view.Self?.Yaw ?? 0);

        /// <summary>Gives the tick for a steer that is about to be sent, if it can be predicted.</summary>
        internal long? Steer(long request, double dx, double dy, Moment now)
        {
            if (now.Ahead == null || !Predicts)
                return null;
            Place? from = OwnPlace(now);
            long tick = predictor.Steer(request, dx, dy, now.Ahead.Value);
            BlendFrom(from, now);
            return tick;
        }

        internal double Cancel(long request, Moment now)
        {
            Place? from = OwnPlace(now);
            predictor.Cancel(request);
            return BlendFrom(from, now);
        }

        /// <summary>
        /// For a pong, which may have set the clocks from <paramref name="before"/> to <paramref name="now"/>.
        /// </summary>
        internal double Confirm(long tick, Moment before, Moment now)
        {
            BlendFrom(OwnPlace(before), now);
            Place? from = OwnPlace(now);
            predictor.Reconcile(tick, null, null);
            return BlendFrom(from, now);
        }

        /// <summary>Call it once the view has taken the message in.</summary>
        internal double Follow(ServerMessage message, Moment now)
        {
            if (message is Frame frame)
                return isInNewSpace ? StartAfresh(frame) : FollowFrame(frame, now);
            if (message is SpaceMessage space)
            {
                isInNewSpace |= space.Id != spaceId;
                spaceId = space.Id;
            }
            if (isInNewSpace || !(message is TerrainMessage || message is DoorMessage))
                return 0;
            Place? from = OwnPlace(now);
            predictor.Replay();
            return BlendFrom(from, now);
        }

        double StartAfresh(Frame frame)
        {
            isInNewSpace = false;
            tracks.Clear();
            ownBlend = new Blend();
            predictor.Reconcile(frame.Tick, frame.Ack, frame.Motion);
            return 0;
        }

        double FollowFrame(Frame frame, Moment now)
        {
            for (int i = 0; i < frame.Leave.Count; i++)
            {
                if (view.Entities.Find(frame.Leave[i]) == null)
                    tracks.Remove(frame.Leave[i]);
            }
            Place? from = OwnPlace(now);
            double overshoot = 0;
            for (int i = 0; i < frame.Enter.Count; i++)
                FollowEntity(frame.Enter[i].Id, now, ref overshoot);
            for (int i = 0; i < frame.Update.Count; i++)
                FollowEntity(frame.Update[i].Id, now, ref overshoot);
            predictor.Reconcile(frame.Tick, frame.Ack, frame.Motion);
            double correction = BlendFrom(from, now);
            return Predict(now) != null ? correction : overshoot;
        }

        void FollowEntity(EntityId id, Moment now, ref double ownOvershoot)
        {
            Entity entity = view.Entities.Find(id);
            if (entity == null || !tracks.TryGetValue(id, out Track track))
                return;
            double overshoot = track.Follow(entity, now.Tick - Track.TrailTicks);
            ownOvershoot = id == view.SelfId ? overshoot : ownOvershoot;
        }

        Place? OwnPlace(Moment now) => view.Self == null ? (Place?)null : Own(view.Self, now).Place;

        /// <summary>Hides a change that may have moved your own character.</summary>
        double BlendFrom(Place? from, Moment now) =>
            from == null ? 0 : ownBlend.Absorb(from.Value, OwnPlace(now).Value, now.Tick);

        Drawn Own(Entity self, Moment now)
        {
            Drawn interpolated = Interpolate(self, now); // Always, so that its track is ready for a route.
            return Predict(now) ?? interpolated;
        }

        Drawn Interpolate(Entity entity, Moment now)
        {
            if (!tracks.TryGetValue(entity.Id, out Track track))
            {
                track = new Track(entity);
                // One that has left is drawn from its last state, and is not kept.
                if (view.Entities.Find(entity.Id) != null)
                    tracks[entity.Id] = track;
            }
            return track.At(now.Tick - Track.TrailTicks);
        }
    }
}
