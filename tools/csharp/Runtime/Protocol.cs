namespace Wildkeep
{
    /// <summary>The protocol's constants.</summary>
    public static partial class Protocol
    {
        /// <summary>Cells along a chunk's side.</summary>
        public const int ChunkSize = 16;

        /// <summary>Metres within which a character can act on something.</summary>
        public const double Reach = 2;

        /// <summary>Cells, on each axis, within which a container can be opened.</summary>
        public const int ContainerReach = 2;

        /// <summary>
        /// Metres within which a character can talk to an NPC, use its shop or bank, or ask to trade.
        /// </summary>
        public const double DealingReach = 8;

        /// <summary>The storage that <see cref="Session.ReclaimAsync"/> takes from.</summary>
        public const string LostAndFound = "lost_and_found";
    }

    /// <summary>Something that the server sends unasked.</summary>
    public abstract partial class ServerMessage
    {
        internal ServerMessage() { }
    }

    /// <summary>Something that happened in a fight, for visual effects.</summary>
    public abstract partial class FrameEvent
    {
        internal FrameEvent() { }
    }

    /// <summary>An event of a kind that is newer than this SDK.</summary>
    public sealed class UnknownEvent : FrameEvent
    {
        internal UnknownEvent(JsonValue json) { Json = json; }

        public JsonValue Json { get; }
    }
}
