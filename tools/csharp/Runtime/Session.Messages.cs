// The part of a session that takes in the server's messages and tells the game of them.

using System;
using System.Collections.Generic;

namespace Wildkeep
{
    public sealed partial class Session
    {
        readonly List<Chunk> forgotten = new List<Chunk>();

        /// <summary>An entity has come into view. Those of the first view come before entering completes.</summary>
        public event Action<Entity> EntityEntered;

        /// <summary>An entity's motion, health or quantity has changed.</summary>
        public event Action<Entity> EntityUpdated;

        /// <summary>An entity has gone from view. On reconnecting all do, and enter again as new objects.</summary>
        public event Action<Entity> EntityLeft;

        /// <summary>
        /// A far chunk has been dropped from the terrain. <see cref="SpaceReceived"/> drops all without this.
        /// </summary>
        public event Action<Chunk> ChunkForgotten;

        void Receive(ServerMessage message)
        {
            Dealings = link.Dealings;
            // The old view is kept until now, so that there is something to draw while reconnecting.
            if (!link.HasSpace && message is SpaceMessage)
            {
                link.HasSpace = true;
                View.Clear();
                ForgetPast();
            }
            if (message is TextMessage text && text.Closing != null)
                link.Farewell = text;
            View.Apply(message);
            Dealings.Apply(message);
            var frame = message as Frame;
            if (frame != null)
                FollowFrame(frame);
            double correction = picture.Follow(message, Now);

            // Handlers come last, as one may close the session.
            Hear();
            if (frame != null)
                SettlePending(0, frame.Ack ?? 0);
            Report(correction, isNews: frame != null && (frame.Motion != null || Self?.Tick == frame.Tick));
            foreach (Entity entity in View.Departed)
                listeners.Raise(EntityLeft, entity);
            View.Departed.Clear();
            if (frame != null)
                AnnounceParts(frame);
            Announce(message);
        }

        void FollowFrame(Frame frame)
        {
            clock.Observe(frame.Tick, time, time);
            // Not when chunks arrive: after a teleport they may come ahead of the frame that moves us.
            Entity self = Self;
            if (self != null && self.Tick == frame.Tick)
                View.Terrain?.ForgetFarFrom(self.PlaceAt(frame.Tick), forgotten);
        }

        void AnnounceParts(Frame frame)
        {
            foreach (Chunk chunk in forgotten)
                listeners.Raise(ChunkForgotten, chunk);
            forgotten.Clear();
            for (int i = 0; i < frame.Enter.Count; i++)
                listeners.Raise(EntityEntered, frame.Enter[i]);
            for (int i = 0; i < frame.Update.Count; i++)
            {
                Entity entity = View.Entities.Find(frame.Update[i].Id);
                if (entity != null)
                    listeners.Raise(EntityUpdated, entity);
            }
            for (int i = 0; i < frame.Events.Count; i++)
                Announce(frame.Events[i]);
        }
    }
}
