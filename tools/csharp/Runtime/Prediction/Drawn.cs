namespace Wildkeep
{
    /// <summary>How to draw an entity.</summary>
    public struct Drawn
    {
        internal Drawn(Place place, double yaw, bool moving)
        {
            Place = place;
            Yaw = yaw;
            Moving = moving;
        }

        public Place Place { get; }

        /// <summary>Radians clockwise from east.</summary>
        public double Yaw { get; }

        public bool Moving { get; }
    }
}
