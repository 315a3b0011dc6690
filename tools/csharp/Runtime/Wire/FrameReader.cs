using System;
using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>
    /// Reads the frames of docs/binary-protocol.md into what JSON would have given. Each builds on those before it, so
    /// a connection has a reader of its own.
    /// </summary>
    internal sealed class FrameReader
    {
        const int HasAck = 0x01, HasLeave = 0x02, HasEnter = 0x04, HasEvents = 0x08, HasMore = 0x10, IsFrame = 0x80;
        const int HasHeight = 0x01, HasVelocity = 0x02, HasYaw = 0x04, HasVitals = 0x08, HasQuantity = 0x10;
        const int TurnForm = 0, HaltForm = 1, LongForm = 2;

        /// <summary>In the wire's whole units, which a short update is reckoned from.</summary>
        sealed class Motion
        {
            internal EntityId Id;
            internal long Tick, X, Y, Z, Level, Vx, Vy;
        }

        readonly Dictionary<long, Motion> byHandle = new Dictionary<long, Motion>();
        readonly ByteReader bytes = new ByteReader();
        readonly List<EntityId> leave = new List<EntityId>();
        readonly List<Entity> enter = new List<Entity>();
        readonly List<FrameEvent> events = new List<FrameEvent>();
        readonly List<EntityUpdate> updates = new List<EntityUpdate>();
        readonly Frame frame = new Frame();
        long tick;
        long? ack;

        /// <summary>
        /// The frame and its lists are used again by the next call, so that movement allocates nothing.
        /// </summary>
        internal Frame Read(ArraySegment<byte> message)
        {
            bytes.Start(message);
            int flags = bytes.ReadByte();
            if ((flags & IsFrame) == 0)
                throw new FormatException("A binary message must be a frame.");
            tick += bytes.ReadUnsigned();
            if ((flags & HasAck) != 0)
                ack = bytes.ReadSigned();

            leave.Clear();
            for (long left = ReadCount(flags & HasLeave); left > 0; left--)
                leave.Add(Forget(bytes.ReadUnsigned()));
            enter.Clear();
            for (long left = ReadCount(flags & HasEnter); left > 0; left--)
                enter.Add(ReadEntry());
            events.Clear();
            for (long left = ReadCount(flags & HasEvents); left > 0; left--)
                events.Add(BinaryEvents.Read(bytes));
            frame.Clear();
            if ((flags & HasMore) != 0)
                frame.Merge(bytes.ReadJson());
            updates.Clear();
            while (!bytes.IsDone)
                updates.Add(ReadUpdate());

            frame.Tick = tick;
            frame.Ack = ack;
            frame.Leave = leave;
            frame.Enter = enter;
            frame.Events = events;
            frame.Update = updates;
            return frame;
        }

        long ReadCount(int flag) => flag != 0 ? bytes.ReadUnsigned() : 0;

        long ReadSignedIf(int flag) => flag != 0 ? bytes.ReadSigned() : 0;

        Motion Known(long handle)
        {
            if (!byHandle.TryGetValue(handle, out Motion motion))
                throw new FormatException($"A frame names the handle {handle}, which has not entered.");
            return motion;
        }

        EntityId Forget(long handle)
        {
            EntityId id = Known(handle).Id;
            byHandle.Remove(handle);
            return id;
        }

        Entity ReadEntry()
        {
            long handle = bytes.ReadUnsigned();
            if (byHandle.ContainsKey(handle))
                throw new FormatException($"The handle {handle} enters twice.");
            var motion = new Motion { Id = new EntityId(bytes.ReadUnsigned()) };
            byHandle[handle] = motion;

            var entity = new Entity { Id = motion.Id };
            entity.Kind = (EntityKind)Choices.Read(WireNames.EntityKind, bytes.ReadUnsigned());
            entity.Apply(ReadState(motion));
            entity.DisplayName = bytes.ReadText();
            entity.Name = entity.Health != null ? entity.DisplayName : null;
            string template = bytes.ReadText();
            entity.TemplateId = entity.Kind != EntityKind.Player ? template : null;
            entity.Merge(bytes.ReadJson());
            return entity;
        }

        EntityUpdate ReadState(Motion motion)
        {
            int flags = bytes.ReadByte();
            motion.Tick = tick;
            motion.X = bytes.ReadSigned();
            motion.Y = bytes.ReadSigned();
            motion.Z = ReadSignedIf(flags & HasHeight);
            motion.Level = ReadSignedIf(flags & HasHeight);
            motion.Vx = ReadSignedIf(flags & HasVelocity);
            motion.Vy = ReadSignedIf(flags & HasVelocity);

            EntityUpdate state = StateOf(motion, (flags & HasYaw) != 0 ? bytes.ReadUnsigned() : (long?)null);
            if ((flags & HasVitals) != 0)
            {
                state.Health = (int)bytes.ReadSigned();
                state.MaxHealth = (int)bytes.ReadSigned();
                state.CharacterLevel = (int)bytes.ReadSigned();
            }
            if ((flags & HasQuantity) != 0)
                state.Quantity = (int)bytes.ReadSigned();
            return state;
        }

        EntityUpdate ReadUpdate()
        {
            long word = bytes.ReadByte();
            long form = word & 3;
            if (form == LongForm)
                return ReadState(Known(bytes.ReadUnsigned()));
            if (form != TurnForm && form != HaltForm)
                throw new FormatException("An update has an unknown form.");
            for (int shift = 8; shift < 64; shift += 8)
                word |= (long)bytes.ReadByte() << shift;

            Motion motion = Known((word >> 2) & 0x3ffff);
            long ticks = tick - motion.Tick;
            bool turns = form == TurnForm;
            motion.Tick = tick;
            motion.X = Nearest(word >> 20, 13, motion.X + motion.Vx * ticks);
            motion.Y = Nearest(word >> 33, 13, motion.Y + motion.Vy * ticks);
            motion.Vx = turns ? Nearest(word >> 46, 9, 0) : 0;
            motion.Vy = turns ? Nearest(word >> 55, 9, 0) : 0;
            return StateOf(motion, turns ? (long?)null : (word >> 46) & 0x3ffff);
        }

        /// <summary>The number nearest to <paramref name="expected"/> whose lowest bits are those given.</summary>
        static long Nearest(long given, int bits, long expected) =>
            expected + (((given - expected) << (64 - bits)) >> (64 - bits));

        static EntityUpdate StateOf(Motion motion, long? yaw)
        {
            return new EntityUpdate
            {
                Id = motion.Id,
                X = Units.Metres(motion.X),
                Y = Units.Metres(motion.Y),
                Z = Units.Metres(motion.Z),
                Level = (int)motion.Level,
                Vx = Units.MetresPerSecond(motion.Vx),
                Vy = Units.MetresPerSecond(motion.Vy),
                Yaw = yaw != null ? Units.Radians(yaw.Value) : Units.YawOf(motion.Vx, motion.Vy),
            };
        }
    }
}
