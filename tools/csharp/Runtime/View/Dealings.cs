using System;
using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>What the server keeps current about your dialogue, quests, trade and chat channels.</summary>
    public sealed class Dealings
    {
        readonly Dictionary<string, Quest> quests = new Dictionary<string, Quest>();
        readonly HashSet<string> finished = new HashSet<string>();

        /// <summary>
        /// It starts as that of a new player, since the server sends on entering only what differs from that.
        /// </summary>
        internal Dealings() { }

        /// <summary>The open dialogue, or null.</summary>
        public DialogueMessage Dialogue { get; private set; }

        /// <summary>The quests that you are on, by id.</summary>
        public IReadOnlyDictionary<string, Quest> Quests => quests;

        /// <summary>The names of the quests that you have finished.</summary>
        public IReadOnlyCollection<string> Finished => finished;

        /// <summary>
        /// The trade that is under way, or null. Accept the <c>Offer</c> of the one that the player saw.
        /// </summary>
        public TradeMessage Trade { get; private set; }

        /// <summary>Who has asked you to trade.</summary>
        public IReadOnlyList<TradeInvitation> TradeRequests { get; private set; } = Array.Empty<TradeInvitation>();

        public IReadOnlyList<ChatChannel> Channels { get; private set; } = new[]
        {
            new ChatChannel { Name = "world", On = true },
            new ChatChannel { Name = "party", On = true },
        };

        internal void Apply(ServerMessage message)
        {
            if (message is DialogueMessage dialogue)
                Dialogue = dialogue.Offer != null ? dialogue : null;
            if (message is JournalMessage journal)
                ApplyJournal(journal);
            if (message is ChannelsMessage channels)
                Channels = channels.Channels;
            if (message is TradeMessage trade)
            {
                Trade = trade.Offer != null && trade.Mine != null && trade.Theirs != null ? trade : null;
                TradeRequests = trade.Requests;
            }
        }

        void ApplyJournal(JournalMessage journal)
        {
            if (journal.Whole)
            {
                quests.Clear();
                finished.Clear();
            }
            finished.UnionWith(journal.Finished);
            foreach (Quest quest in journal.Quests)
            {
                if (quest.Status == QuestStatus.Active || quest.Status == QuestStatus.Ready)
                    quests[quest.Id] = quest;
                else
                    quests.Remove(quest.Id);
                if (quest.Status == QuestStatus.Done)
                    finished.Add(quest.Name);
            }
        }
    }
}
