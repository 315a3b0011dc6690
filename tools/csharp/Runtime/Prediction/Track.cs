using System;
using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>One entity's way through the states that the server has sent, with late news blended in.</summary>
    internal sealed class Track
    {
        /// <summary>Ticks by which the picture trails the frames, so that a turn is known before it is drawn.</summary>
        internal const int TrailTicks = 2;

        readonly Queue<Course> upcoming = new Queue<Course>(8);
        readonly Blend blend = new Blend();
        Course course;

        internal Track(Entity entity) { course = new Course(entity); }

        /// <summary>
        /// Takes in a new state while a tick is being drawn. Gives the metres by which the picture had overshot.
        /// </summary>
        internal double Follow(Entity entity, double tick)
        {
            Advance(tick, isLate: false);
            upcoming.Enqueue(new Course(entity));
            return Advance(tick, isLate: true);
        }

        internal Drawn At(double tick)
        {
            Advance(tick, isLate: false);
            return new Drawn(blend.Apply(PlaceAt(tick), tick), course.Yaw, course.IsMoving);
        }

        // A frame's position already includes that tick's step, so its velocity holds from the tick before.
        Place PlaceAt(double tick) => course.PlaceAt(Math.Max(tick, course.Tick - 1));

        /// <summary>A state that comes late takes over from where the picture has got to.</summary>
        double Advance(double tick, bool isLate)
        {
            double jump = 0;
            while (upcoming.Count > 0 && upcoming.Peek().Tick - 1 <= tick)
            {
                Course next = upcoming.Dequeue();
                double at = isLate ? tick : next.Tick - 1;
                jump = blend.Absorb(PlaceAt(at), next.PlaceAt(at), at);
                course = next;
            }
            return jump;
        }
    }
}
