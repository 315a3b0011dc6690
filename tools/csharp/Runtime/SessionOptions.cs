using System;
using System.Diagnostics;

namespace Wildkeep
{
    /// <summary>How a <see cref="Session"/> connects. The defaults suit every platform but WebGL.</summary>
    public sealed class SessionOptions
    {
        static readonly Stopwatch Uptime = Stopwatch.StartNew();

        /// <summary>Opens each connection.</summary>
        public TransportFactory Transport { get; set; } = (url, subprotocol) => new TcpTransport(url, subprotocol);

        /// <summary>Ends a token over HTTP, when a logout cannot use the WebSocket.</summary>
        public TokenRevoker RevokeToken { get; set; } = HttpLogout.RevokeAsync;

        /// <summary>With false, frames come as JSON. That is easier to inspect, but allocates.</summary>
        public bool BinaryFrames { get; set; } = true;

        /// <summary>Whether your own steering, casts and pickups show before the server has answered.</summary>
        public bool Predict { get; set; } = true;

        /// <summary>Has the server send no message over 60 kB, which suits a WebSocket with a small buffer.</summary>
        public bool LongMessagesInParts { get; set; } = true;

        /// <summary>
        /// The wait before the first attempt to reconnect. It doubles each time, up to 16 times this.
        /// </summary>
        public TimeSpan RetryDelay { get; set; } = TimeSpan.FromMilliseconds(250);

        /// <summary>The time between pings, which keep the clock right and find a dead connection.</summary>
        public TimeSpan PingInterval { get; set; } = TimeSpan.FromSeconds(1);

        /// <summary>A clock that never jumps. A test may bring its own.</summary>
        public Func<TimeSpan> Clock { get; set; } = () => Uptime.Elapsed;

        internal SessionOptions CheckedCopy()
        {
            if (Transport == null || RevokeToken == null || Clock == null)
                throw new ArgumentException("Transport, RevokeToken and Clock cannot be null.", "options");
            if (RetryDelay <= TimeSpan.Zero || PingInterval <= TimeSpan.Zero)
                throw new ArgumentException("RetryDelay and PingInterval must be more than zero.", "options");
            return (SessionOptions)MemberwiseClone();
        }
    }
}
