using System.Collections;
using System.Collections.Generic;

namespace Wildkeep
{
    /// <summary>The entities in view. A <c>foreach</c> over it allocates nothing.</summary>
    public sealed class EntityCollection : IReadOnlyCollection<Entity>
    {
        internal readonly Dictionary<EntityId, Entity> ById = new Dictionary<EntityId, Entity>();

        internal EntityCollection() { }

        public int Count => ById.Count;

        /// <summary>The entity with that id, or null if it is not in view.</summary>
        public Entity Find(EntityId id) => ById.TryGetValue(id, out Entity entity) ? entity : null;

        public Dictionary<EntityId, Entity>.ValueCollection.Enumerator GetEnumerator() => ById.Values.GetEnumerator();

        IEnumerator<Entity> IEnumerable<Entity>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
