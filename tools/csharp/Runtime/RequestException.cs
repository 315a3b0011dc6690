using System;

namespace Wildkeep
{
    /// <summary>
    /// A request that was refused, or whose reply cannot come. The message is a sentence for the player.
    /// </summary>
    public sealed class RequestException : Exception
    {
        public RequestException(ErrorCode code, string message, Exception cause = null) : base(message, cause)
        {
            Code = code;
        }

        public ErrorCode Code { get; }
    }
}
