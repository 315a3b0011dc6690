using System;
using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>One transport, with its messages decoded and each reply matched to its request.</summary>
    internal sealed class Connection
    {
        sealed class Waiting
        {
            /// <summary>Decodes the reply, and gives the action that hands it over.</summary>
            internal Func<Action> Decode;
            internal Action<RequestException> Fail;
        }

        readonly ITransport transport;
        readonly FrameReader frames = new FrameReader();
        readonly PartJoiner parts = new PartJoiner();
        readonly JsonReader json = new JsonReader();
        readonly SortedDictionary<long, Waiting> waiting = new SortedDictionary<long, Waiting>();
        readonly Queue<string> unsent = new Queue<string>();
        bool hasOpened;

        internal Connection(ITransport transport) { this.transport = transport; }

        internal Action<ServerMessage> OnMessage { get; set; }

        /// <summary>Called before the requests that were waiting fail.</summary>
        internal Action<RequestException> OnClosed { get; set; }

        internal bool IsClosed { get; private set; }

        /// <summary>The id that the next request will have.</summary>
        internal long NextRequest { get; private set; } = 1;

        /// <summary>May be called before the transport has opened, but not once this has closed.</summary>
        internal void Request<T>(
            string op, JsonObject fields, Func<JsonReader, T> read, Action<T> succeed, Action<RequestException> fail)
        {
            long id = NextRequest++;
            fields["id"] = id;
            fields["op"] = op;
            unsent.Enqueue(fields.ToString());
            waiting[id] = new Waiting
            {
                Decode = () =>
                {
                    T reply = read(json);
                    return () => succeed(reply);
                },
                Fail = fail,
            };
            Flush();
        }

        internal void Poll()
        {
            // Asked first, because the last messages may arrive between taking them and seeing the end.
            bool hasEnded = transport.State == TransportState.Closed;
            while (!IsClosed && transport.TryReceive(out ArraySegment<byte> bytes, out bool isText))
                Receive(bytes, isText);
            if (hasEnded)
                Close(transport.Error);
            else if (!IsClosed)
                Flush();
        }

        /// <summary>Takes effect at once, without waiting for a server that may be gone.</summary>
        internal void Close(Exception cause = null)
        {
            if (IsClosed)
                return;
            IsClosed = true;
            transport.Dispose();
            string why = hasOpened ? "The connection to the server was lost." : "The server cannot be reached.";
            OnClosed?.Invoke(new RequestException(ErrorCode.Disconnected, why, cause));
            foreach (Waiting request in waiting.Values)
                request.Fail(new RequestException(ErrorCode.Disconnected, why, cause));
            waiting.Clear();
        }

        void Flush()
        {
            while (unsent.Count > 0 && transport.State == TransportState.Open)
            {
                hasOpened = true;
                transport.Send(unsent.Dequeue());
            }
        }

        void Receive(ArraySegment<byte> bytes, bool isText)
        {
            ServerMessage message = null;
            Action settle = null;
            try
            {
                if (isText)
                    DecodeText(bytes, out message, out settle);
                else if (!PartJoiner.IsBinaryPart(bytes) || parts.Add(bytes, out bytes))
                    message = frames.Read(bytes);
            }
            catch (FormatException broken)
            {
                // Frames are differences, so nothing after a lost one can be trusted.
                Close(broken);
                return;
            }
            settle?.Invoke();
            if (message != null)
                OnMessage?.Invoke(message);
        }

        void DecodeText(ArraySegment<byte> bytes, out ServerMessage message, out Action settle)
        {
            message = null;
            settle = null;
            string type = ReadType(bytes);
            if (type == "part")
            {
                if (!parts.Add(PartMessage.FromJson(json), out bytes))
                    return;
                type = ReadType(bytes);
            }
            if (type == "reply")
                settle = DecodeReply(bytes);
            else if ((message = ServerMessage.AnyFromJson(json)) != null)
                json.RequireEnd();
        }

        string ReadType(ArraySegment<byte> bytes)
        {
            json.Start(bytes);
            return json.PeekString("type");
        }

        Action DecodeReply(ArraySegment<byte> bytes)
        {
            ReplyHeader header = ReplyHeader.FromJson(json);
            json.RequireEnd();
            if (header.Id == null || !waiting.TryGetValue(header.Id.Value, out Waiting request))
                return null;
            json.Start(bytes);
            Action settle = header.Ok ? request.Decode() : Refuse(request, header.Error);
            waiting.Remove(header.Id.Value);
            return settle;
        }

        static Action Refuse(Waiting request, Refusal refusal)
        {
            if (refusal == null)
                throw new FormatException("A refusal has no error.");
            return () => request.Fail(new RequestException(refusal.Code, refusal.Message));
        }
    }
}
