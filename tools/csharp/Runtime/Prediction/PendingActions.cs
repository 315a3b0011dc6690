using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>The casts and pickups that await their answers, so that a game can show them at once.</summary>
    public sealed class PendingActions
    {
        struct Entry
        {
            internal long Request;
            internal Ability Ability; // Null for a pickup.
            internal long Tick;
            internal EntityId? Drop;
        }

        readonly List<Entry> entries = new List<Entry>();

        internal PendingActions() { }

        /// <summary>The ability of the oldest cast that awaits its answer, or null.</summary>
        public Ability Cast => entries.Find(entry => entry.Ability != null).Ability;

        /// <summary>An ability's <c>ReadyAt</c>, or what that will be if a pending cast of it goes ahead.</summary>
        public long ReadyAt(Ability ability)
        {
            foreach (Entry entry in entries)
            {
                if (entry.Ability?.Id == ability.Id)
                    return entry.Tick + entry.Ability.Cooldown;
            }
            return ability.ReadyAt;
        }

        /// <summary>Whether a drop is being picked up, and so should not be drawn or offered.</summary>
        public bool IsTaken(EntityId drop)
        {
            foreach (Entry entry in entries)
            {
                if (entry.Drop == drop)
                    return true;
            }
            return false;
        }

        /// <summary>One that will still be cooling down is sure to be refused, so it is not added.</summary>
        internal bool TryAddCast(long request, Ability ability, long tick)
        {
            bool isReady = ReadyAt(ability) <= tick;
            if (isReady)
                entries.Add(new Entry { Request = request, Ability = ability, Tick = tick });
            return isReady;
        }

        internal void AddPickup(long request, EntityId drop) =>
            entries.Add(new Entry { Request = request, Drop = drop });

        /// <summary>Forgets those whose requests have these ids or one between. Gives whether there were any.</summary>
        internal bool Settle(long first, long last)
        {
            int before = entries.Count;
            for (int i = before - 1; i >= 0; i--)
            {
                if (entries[i].Request >= first && entries[i].Request <= last)
                    entries.RemoveAt(i);
            }
            return entries.Count < before;
        }
    }
}
