namespace Wildkeep
{
    public enum SessionStatus { Offline, Entering, Online, Reconnecting }

    /// <summary>Why a session ended for good.</summary>
    public sealed class Ending
    {
        internal Ending(Closing? reason, string text)
        {
            Reason = reason;
            Text = text;
        }

        /// <summary>What the server said on closing, or null if it refused to resume the session.</summary>
        public Closing? Reason { get; }

        /// <summary>A sentence for the player.</summary>
        public string Text { get; }
    }
}
