using System;
using System.Collections.Generic;
using System.Linq;

namespace Wildkeep
{
    /// <summary>What your character can see, kept up to date from the server's messages.</summary>
    public sealed class View
    {
        readonly Dictionary<EntityId, IReadOnlyList<ItemStack>> contents =
            new Dictionary<EntityId, IReadOnlyList<ItemStack>>();
        readonly Dictionary<string, IReadOnlyList<ItemStack>> storages =
            new Dictionary<string, IReadOnlyList<ItemStack>>();
        double? speedStat;

        internal View() { Clear(); }

        public EntityCollection Entities { get; } = new EntityCollection();

        /// <summary>Replaced whenever you go to another space. It is null until you have entered.</summary>
        public TerrainMap Terrain { get; private set; }

        /// <summary>The tick of the latest frame.</summary>
        public long Tick { get; private set; }

        public IReadOnlyList<ItemStack> Pack { get; private set; }

        /// <summary>The plain attack is first. Each <c>ReadyAt</c> is kept current.</summary>
        public IReadOnlyList<Ability> Abilities { get; private set; }

        public Party Party { get; private set; }

        public SkyReport Sky { get; private set; }

        public CharacterSheet Sheet { get; private set; }

        public IReadOnlyList<ResourceState> Resources { get; private set; }

        /// <summary>Those on you, which say more than your entity's <c>Effects</c> do.</summary>
        public IReadOnlyList<Effect> Effects { get; private set; }

        /// <summary>The quest marks over NPCs.</summary>
        public IReadOnlyDictionary<EntityId, QuestMarkKind> Marks { get; private set; }

        /// <summary>
        /// What containers held when last heard of. That is current only for one opened since you came within 8 m.
        /// </summary>
        public IReadOnlyDictionary<EntityId, IReadOnlyList<ItemStack>> Contents => contents;

        /// <summary>Your private storages by name. One that is empty is left out.</summary>
        public IReadOnlyDictionary<string, IReadOnlyList<ItemStack>> Storages => storages;

        /// <summary>Metres a second that you walk over plain ground, with gear and effects counted.</summary>
        public double Speed => speedStat ?? Terrain?.Space.Speed ?? 0;

        /// <summary>Whether your resources will pay for an ability at a tick.</summary>
        public bool CanAfford(Ability ability, double tick) => ability.Cost.All(cost =>
            cost.Amount <= (Resources.FirstOrDefault(held => held.Id == cost.Resource)?.ValueAt(tick) ?? 0));

        internal EntityId? SelfId { get; set; }

        internal Entity Self => SelfId == null ? null : Entities.Find(SelfId.Value);

        /// <summary>Those that have gone since the session last emptied this list.</summary>
        internal List<Entity> Departed { get; } = new List<Entity>();

        internal void Apply(ServerMessage message)
        {
            if (message is Frame frame)
                ApplyFrame(frame);
            if (message is SpaceMessage space)
                Terrain = new TerrainMap(space);
            if (message is DoorMessage door)
                Terrain?.SetDoor(door);
            if (message is ContainerMessage container)
                SetContents(container.Id, container.Items);
            if (message is StorageMessage storage)
                SetStorage(storage);
            if (message is TerrainMessage terrain)
            {
                foreach (Chunk chunk in terrain.Chunks)
                    Terrain?.Add(chunk);
            }
        }

        /// <summary>Gives the action that takes in the reply to an <c>open</c> that is sent now.</summary>
        internal Action<OpenReply> ExpectOpen()
        {
            var before = new Dictionary<EntityId, IReadOnlyList<ItemStack>>(contents);
            return reply =>
            {
                // A reply may wait for the disk while news does not, so news that came meanwhile is the fresher.
                before.TryGetValue(reply.Entity, out IReadOnlyList<ItemStack> known);
                if (!contents.TryGetValue(reply.Entity, out IReadOnlyList<ItemStack> latest) || latest == known)
                    SetContents(reply.Entity, reply.Items);
            };
        }

        internal void Clear()
        {
            Departed.AddRange(Entities.ById.Values);
            Entities.ById.Clear();
            contents.Clear();
            storages.Clear();
            Terrain = null;
            Pack = Array.Empty<ItemStack>();
            Abilities = Array.Empty<Ability>();
            Party = new Party();
            Sky = null;
            Sheet = null;
            speedStat = null;
            Resources = Array.Empty<ResourceState>();
            Effects = Array.Empty<Effect>();
            Marks = new Dictionary<EntityId, QuestMarkKind>();
        }

        void SetContents(EntityId container, IReadOnlyList<ItemStack> items)
        {
            if (Entities.Find(container) != null)
                contents[container] = items;
        }

        void SetStorage(StorageMessage storage)
        {
            if (storage.Items.Count > 0)
                storages[storage.Name] = storage.Items;
            else
                storages.Remove(storage.Name);
        }

        // A foreach over an IReadOnlyList would allocate, so the lists of a frame are indexed.
        void ApplyFrame(Frame frame)
        {
            Tick = frame.Tick;
            for (int i = 0; i < frame.Leave.Count; i++)
                Remove(frame.Leave[i]);
            for (int i = 0; i < frame.Enter.Count; i++)
                Add(frame.Enter[i]);
            // One that has left and entered again, as when it is unlocked, still holds what it did.
            for (int i = 0; i < frame.Leave.Count; i++)
            {
                if (Entities.Find(frame.Leave[i]) == null)
                    contents.Remove(frame.Leave[i]);
            }
            for (int i = 0; i < frame.Update.Count; i++)
                Update(frame.Update[i]);

            ApplyPersonal(frame);
            for (int i = 0; i < frame.Events.Count; i++)
            {
                if (frame.Events[i] is EffectEvent effect)
                    ApplyEffect(effect);
                if (frame.Events[i] is CastEvent cast && cast.Source == SelfId)
                    ApplyOwnCast(cast);
            }
        }

        void Add(Entity entity)
        {
            Remove(entity.Id);
            entity.Tick = Tick;
            Entities.ById[entity.Id] = entity;
        }

        void Update(EntityUpdate update)
        {
            Entity entity = Entities.Find(update.Id);
            if (entity == null)
                return;
            entity.Apply(update);
            entity.Tick = Tick;
        }

        void Remove(EntityId id)
        {
            Entity entity = Entities.Find(id);
            if (Entities.ById.Remove(id))
                Departed.Add(entity);
        }

        void ApplyPersonal(Frame frame)
        {
            Pack = frame.Pack ?? Pack;
            Abilities = frame.Abilities ?? Abilities;
            Party = frame.Party ?? Party;
            Sky = frame.Sky ?? Sky;
            Effects = frame.Effects ?? Effects;
            if (frame.Marks != null)
                Marks = frame.Marks.ToDictionary(mark => mark.Id, mark => mark.Mark);
            if (frame.Sheet != null)
            {
                Sheet = frame.Sheet;
                speedStat = Sheet.Stats.FirstOrDefault(stat => stat.Id == "speed")?.Value;
            }
            if (frame.Resources != null)
            {
                Resources = frame.Resources;
                foreach (ResourceState resource in Resources)
                    resource.Tick = Tick;
            }
        }

        void ApplyOwnCast(CastEvent cast)
        {
            foreach (Ability ability in Abilities)
            {
                if (ability.Id == cast.Ability)
                    ability.ReadyAt = cast.ReadyAt;
            }
        }

        /// <summary>A changed effect keeps its place in the list.</summary>
        void ApplyEffect(EffectEvent change)
        {
            Entity target = Entities.Find(change.Target);
            if (target == null)
                return;
            var effects = new List<Effect>(target.Effects);
            int place = effects.FindIndex(old => old.Id == change.Id);
            if (place >= 0)
                effects.RemoveAt(place);
            if (change.Stacks > 0)
            {
                var effect = new Effect { Id = change.Id, Name = change.Name, Stacks = change.Stacks };
                effect.EndsAt = change.EndsAt;
                effect.Harmful = change.Harmful;
                effects.Insert(place >= 0 ? place : effects.Count, effect);
            }
            target.Effects = effects;
        }
    }
}
