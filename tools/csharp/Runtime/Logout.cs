using System;
using System.Threading;
using System.Threading.Tasks;

namespace Wildkeep
{
    /// <summary>
    /// Ends one token: over a connection if there is one that answers, and else over HTTP until that works.
    /// </summary>
    internal sealed class Logout
    {
        /// <summary>A connection may be dead without knowing it, so its reply is not awaited for long.</summary>
        const double PatienceMilliseconds = 2000;

        readonly TaskCompletionSource<bool> done = new TaskCompletionSource<bool>();
        readonly Func<Task<bool>> post;
        readonly BackOff backOff;
        readonly CancellationToken cancellation;
        readonly Connection connection;
        readonly double patientUntil;
        Task<bool> attempt;
        bool hasPosted;
        bool hasEnded;

        /// <summary>It takes over the connection, which may be null.</summary>
        internal Logout(Connection connection, Func<Task<bool>> post, BackOff backOff, double now,
            CancellationToken cancellation)
        {
            this.connection = connection;
            this.post = post;
            this.backOff = backOff;
            this.cancellation = cancellation;
            patientUntil = now + PatienceMilliseconds;
            connection?.Request("logout", new JsonObject(), reply => true, ended => hasEnded = ended,
                refusal => connection.Close());
        }

        internal Task Completion => done.Task;

        internal void Poll(double now)
        {
            if (connection != null && !connection.IsClosed)
            {
                connection.Poll();
                if (now >= patientUntil)
                    connection.Close();
            }
            else if (!cancellation.IsCancellationRequested)
            {
                PollHttp(now);
            }

            if (hasEnded)
            {
                connection?.Close();
                done.TrySetResult(true);
            }
            else if (cancellation.IsCancellationRequested)
            {
                Cancel();
            }
        }

        internal void Cancel()
        {
            connection?.Close();
            done.TrySetCanceled();
        }

        void PollHttp(double now)
        {
            if (!hasPosted || backOff.TakeDue(now))
            {
                hasPosted = true;
                attempt = TryPostAsync();
            }
            if (attempt == null || !attempt.IsCompleted)
                return;
            hasEnded = attempt.Result;
            attempt = null;
            backOff.Schedule(now);
        }

        async Task<bool> TryPostAsync()
        {
            try
            {
                return await post().ConfigureAwait(false);
            }
            catch (Exception)
            {
                return false; // Whatever kept the server from answering, the cure is to ask again.
            }
        }
    }
}
