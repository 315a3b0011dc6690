using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Wildkeep
{
    /// <summary>
    /// One character's stay in the world, across as many connections as it takes. Use it from one thread, and call
    /// <see cref="Poll"/> there every frame: that is where events are raised and requests complete.
    /// </summary>
    public sealed partial class Session : IDisposable
    {
        /// <summary>A connection that stays silent for this many pings is given up.</summary>
        const int SilentPings = 20;

        readonly Uri url;
        readonly SessionOptions options;
        readonly Listeners listeners = new Listeners();
        readonly BackOff backOff;
        readonly List<Logout> logouts = new List<Logout>();
        Link link;
        double time; // In milliseconds. It stands still between polls, so that one frame is drawn at one tick.
        bool isPolling;

        /// <summary>A connection, and what the session knows of that one alone.</summary>
        sealed class Link
        {
            internal Connection Connection;
            internal readonly Dealings Dealings = new Dealings();
            internal TextMessage Farewell;
            internal bool HasSpace;
            internal bool AwaitsPing;
            internal int Silence;
            internal double NextPingAt;
        }

        /// <summary>Takes an address such as <c>ws://127.0.0.1:7777/ws</c>. It connects only when you enter.</summary>
        public Session(string url, SessionOptions options = null)
        {
            if (!Uri.TryCreate(url, UriKind.Absolute, out this.url) ||
                (this.url.Scheme != "ws" && this.url.Scheme != "wss"))
                throw new ArgumentException($"\"{url}\" is not an address such as ws://127.0.0.1:7777/ws.",
                    nameof(url));
            this.options = (options ?? new SessionOptions()).CheckedCopy();
            backOff = new BackOff(this.options.RetryDelay);
            picture = new Picture(View);
        }

        public event Action<SessionStatus> StatusChanged;

        public event Action<bool> StalledChanged;

        /// <summary>The session has gone offline and will not resume.</summary>
        public event Action<Ending> Ended;

        /// <summary>
        /// Gives the token to keep for <see cref="ResumeAsync"/>, on entering and after a change of password.
        /// </summary>
        public event Action<string> TokenChanged;

        public View View { get; } = new View();

        /// <summary>Replaced on each connection, so do not keep it in a field.</summary>
        public Dealings Dealings { get; private set; } = new Dealings();

        public SessionStatus Status { get; private set; }

        /// <summary>
        /// The reply to the latest entering or resuming, with the present token. It is null before the first.
        /// </summary>
        public Welcome Welcome { get; private set; }

        /// <summary>
        /// Whether the server has left a ping unanswered and sent nothing else. The session is still online.
        /// </summary>
        public bool Stalled { get; private set; }

        /// <summary>
        /// Why the latest connection was lost, with the transport's own error inside. It is for logs.
        /// </summary>
        public RequestException LastError { get; private set; }

        /// <summary>Your own character, or null before you have entered.</summary>
        public Entity Self => View.Self;

        /// <summary>
        /// Takes in what has arrived, raises its events, completes requests, and pings or reconnects when that is due.
        /// If a handler throws, the rest of the work is still done, and the first such exception is then thrown from
        /// here.
        /// </summary>
        public void Poll()
        {
            if (isPolling)
                throw new InvalidOperationException("Poll was called from a handler, or from two threads at once.");
            isPolling = true;
            try
            {
                time = ReadClock();
                link?.Connection.Poll();
                if (link != null && time >= link.NextPingAt)
                    Beat(link);
                if (backOff.TakeDue(time))
                    Reconnect();
                PollLogouts();
            }
            finally
            {
                isPolling = false;
            }
            listeners.ThrowFirstFault();
        }

        /// <summary>Leaves the world. The token stays good, and the session may enter again.</summary>
        public void Close()
        {
            Link closing = Detach();
            backOff.Reset();
            SetStatus(SessionStatus.Offline);
            closing?.Connection.Close();
        }

        /// <summary>Closes, and cancels any logout that is under way.</summary>
        public void Dispose()
        {
            Close();
            foreach (Logout logout in logouts.ToArray())
                logout.Cancel();
        }

        /// <summary>
        /// Leaves the world at once, and completes when the token has ended, however long that takes. Keep polling.
        /// </summary>
        public Task LogoutAsync(CancellationToken cancellation = default(CancellationToken))
        {
            Connection connection = Status == SessionStatus.Online ? Detach().Connection : null;
            Task ended = Welcome == null ? Task.CompletedTask : EndToken(Welcome.Token, connection, cancellation);
            Close();
            return ended;
        }

        /// <summary>Ends a token that you kept, without entering the world. Keep polling.</summary>
        public Task EndTokenAsync(string token, CancellationToken cancellation = default(CancellationToken)) =>
            EndToken(token ?? throw new ArgumentNullException(nameof(token)), null, cancellation);

        Task EndToken(string token, Connection connection, CancellationToken cancellation)
        {
            time = ReadClock();
            Func<Task<bool>> post = () => options.RevokeToken(HttpLogout.RouteBeside(url), token);
            var logout = new Logout(connection, post, new BackOff(options.RetryDelay), time, cancellation);
            logouts.Add(logout);
            return logout.Completion;
        }

        void PollLogouts()
        {
            for (int i = logouts.Count - 1; i >= 0; i--)
            {
                if (logouts[i].Completion.IsCompleted)
                    logouts.RemoveAt(i);
                else
                    logouts[i].Poll(time);
            }
        }

        double ReadClock() => options.Clock().TotalMilliseconds;

        /// <summary>
        /// Connects and enters. From then on the session resumes by itself, until it ends or is closed.
        /// </summary>
        Task<Welcome> Join(string op, JsonObject fields)
        {
            Link replaced = Detach();
            backOff.Reset();
            time = ReadClock();
            var done = new TaskCompletionSource<Welcome>();
            Enter(op, fields, done.SetResult, (error, isCurrent) =>
            {
                if (isCurrent)
                    Close();
                done.SetException(error);
            });
            SetStatus(SessionStatus.Entering);
            replaced?.Connection.Close();
            return done.Task;
        }

        void Reconnect()
        {
            Enter("resume", new JsonObject { ["token"] = Welcome.Token }, welcome => { }, (error, isCurrent) =>
            {
                if (!isCurrent)
                    return;
                if (error.Code == ErrorCode.Unauthorized || error.Code == ErrorCode.Forbidden)
                {
                    End(new Ending(null, error.Message));
                    return;
                }
                Detach().Connection.Close();
                backOff.Schedule(time);
            });
        }

        /// <summary><paramref name="fail"/> is also told whether this is still the session's connection.</summary>
        void Enter(string op, JsonObject fields, Action<Welcome> succeed, Action<RequestException, bool> fail)
        {
            if (options.Predict)
                fields["motion"] = true;
            if (options.LongMessagesInParts)
                fields["parts"] = true;
            Link entering = Connect();
            entering.Connection.Request(op, fields, Welcome.FromJson, welcome =>
            {
                if (welcome.Protocol == Protocol.Version)
                {
                    Admit(welcome);
                    succeed(welcome);
                    return;
                }
                string versions =
                    $"The server speaks protocol {welcome.Protocol}, and this client speaks {Protocol.Version}.";
                fail(new RequestException(ErrorCode.Forbidden, versions), true);
            }, error => fail(error, link == entering));
        }

        Link Connect()
        {
            string subprotocol = options.BinaryFrames ? Protocol.BinarySubprotocol : Protocol.JsonSubprotocol;
            var connection = new Connection(OpenTransport(subprotocol)) { OnMessage = Receive, OnClosed = Lose };
            return link =
                new Link { Connection = connection, NextPingAt = time + options.PingInterval.TotalMilliseconds };
        }

        ITransport OpenTransport(string subprotocol)
        {
            try
            {
                return options.Transport(url, subprotocol);
            }
            catch (Exception cause)
            {
                return new FailedTransport(cause);
            }
        }

        /// <summary>Stops hearing from the connection, but leaves it open.</summary>
        Link Detach()
        {
            Link detached = link;
            link = null;
            if (detached != null)
            {
                detached.Connection.OnMessage = null;
                detached.Connection.OnClosed = null;
            }
            return detached;
        }

        void Admit(Welcome welcome)
        {
            bool hasNewToken = welcome.Token != Welcome?.Token;
            Welcome = welcome;
            backOff.Reset();
            View.SelfId = welcome.Entity;
            clock.Observe(welcome.Tick, time, time);
            if (picture.Predicts)
                Ping(link); // Prediction starts with its answer.
            SetStatus(SessionStatus.Online);
            if (hasNewToken)
                listeners.Raise(TokenChanged, welcome.Token);
        }

        Task<T> Request<T>(string op, JsonObject fields, Func<JsonReader, T> read)
        {
            if (Status != SessionStatus.Online)
                return Task.FromException<T>(new RequestException(ErrorCode.Disconnected, "You are not connected."));
            var done = new TaskCompletionSource<T>();
            Action<OpenReply> opened = op == "open" ? View.ExpectOpen() : null;
            Link sending = link;
            long id = sending.Connection.NextRequest;
            bool isPending = options.Predict && Anticipate(id, op, fields);
            sending.Connection.Request(op, fields, read, reply =>
            {
                opened?.Invoke(reply as OpenReply);
                if ((object)reply is ChangePasswordReply changed)
                    listeners.Raise(TokenChanged, Welcome.Token = changed.Token);
                if ((object)reply is UpgradeReply upgraded)
                {
                    Welcome.Name = fields["name"].AsString();
                    listeners.Raise(TokenChanged, Welcome.Token = upgraded.Token);
                }
                done.SetResult(reply);
            }, error =>
            {
                if (link == sending)
                    TakeBack(id);
                done.SetException(error);
            });
            if (isPending)
                listeners.Raise(PendingChanged, Pending);
            return done.Task;
        }

        /// <summary>Pings, and closes a connection that has fallen silent, as when a phone changes network.</summary>
        void Beat(Link beating)
        {
            beating.NextPingAt = time + options.PingInterval.TotalMilliseconds;
            if (++beating.Silence > SilentPings)
            {
                beating.Connection.Close(
                    new TimeoutException($"Nothing came from the server for {SilentPings} pings."));
            }
            else if (Status == SessionStatus.Online)
            {
                bool wasUnanswered = beating.AwaitsPing;
                beating.AwaitsPing = true;
                Ping(beating);
                SetStalled(wasUnanswered);
            }
        }

        void Ping(Link pinged)
        {
            double sentAt = time;
            pinged.Connection.Request("ping", new JsonObject(), PingReply.FromJson, reply =>
            {
                if (link != pinged)
                    return;
                TakePong(reply.Tick, sentAt);
                if (link == pinged)
                    Hear();
            }, refusal => { });
        }

        void Hear()
        {
            link.Silence = 0;
            link.AwaitsPing = false;
            SetStalled(false);
        }

        void Lose(RequestException error)
        {
            LastError = error;
            if (Status == SessionStatus.Entering)
                return; // The request to enter fails.
            Closing? closing = link.Farewell?.Closing;
            if (closing != null && closing != Closing.Shutdown && closing != Closing.Timeout &&
                closing != Closing.Maintenance)
            {
                End(new Ending(closing, link.Farewell.Text));
            }
            else if (Status == SessionStatus.Online)
            {
                Detach();
                backOff.Schedule(time);
                SetStatus(SessionStatus.Reconnecting);
            }
        }

        void End(Ending ending)
        {
            Close();
            listeners.Raise(Ended, ending);
        }

        void SetStalled(bool stalled)
        {
            if (stalled == Stalled)
                return;
            lostAt = Now;
            Stalled = stalled;
            listeners.Raise(StalledChanged, stalled);
        }

        void SetStatus(SessionStatus status)
        {
            if (status == Status)
                return;
            lostAt = Now;
            Status = status;
            SetStalled(false);
            SettlePending(0, long.MaxValue);
            listeners.Raise(StatusChanged, status);
        }
    }
}
