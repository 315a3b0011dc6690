// Written by `tools/dev generate` from include/wildkeep/protocol/. Do not edit.

using System;
using System.Collections.Generic;

namespace Wildkeep
{
    public static partial class Protocol
    {
        public const int Version = 1;
        public const int TickRate = 30;
        internal const string JsonSubprotocol = "wildkeep.json.v1";
        internal const string BinarySubprotocol = "wildkeep.binary.v1";
    }

    public abstract partial class ServerMessage
    {
        internal static ServerMessage AnyFromJson(JsonReader json)
        {
            switch (json.PeekString("type"))
            {
                case "frame": return Frame.FromJson(json);
                case "space": return SpaceMessage.FromJson(json);
                case "terrain": return TerrainMessage.FromJson(json);
                case "door": return DoorMessage.FromJson(json);
                case "container": return ContainerMessage.FromJson(json);
                case "storage": return StorageMessage.FromJson(json);
                case "dialogue": return DialogueMessage.FromJson(json);
                case "journal": return JournalMessage.FromJson(json);
                case "shop": return ShopMessage.FromJson(json);
                case "recipes": return RecipesMessage.FromJson(json);
                case "bank": return BankMessage.FromJson(json);
                case "bag": return BagMessage.FromJson(json);
                case "trade": return TradeMessage.FromJson(json);
                case "channels": return ChannelsMessage.FromJson(json);
                case "custom": return CustomMessage.FromJson(json);
                case "message": return TextMessage.FromJson(json);
                default: return null;
            }
        }
    }

    public abstract partial class FrameEvent
    {
        internal static FrameEvent AnyFromJson(JsonReader json)
        {
            switch (json.PeekString("kind"))
            {
                case "hit": return HitEvent.FromJson(json);
                case "death": return DeathEvent.FromJson(json);
                case "shot": return ShotEvent.FromJson(json);
                case "shot_end": return ShotEndEvent.FromJson(json);
                case "cast": return CastEvent.FromJson(json);
                case "area": return AreaEvent.FromJson(json);
                case "interrupt": return InterruptEvent.FromJson(json);
                case "stagger": return StaggerEvent.FromJson(json);
                case "heal": return HealEvent.FromJson(json);
                case "absorb": return AbsorbEvent.FromJson(json);
                case "effect": return EffectEvent.FromJson(json);
                default: return new UnknownEvent(json.ReadValue());
            }
        }
    }

    public sealed partial class Ability
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public string Description { get; internal set; }
        /// <summary>In ticks.</summary>
        public long Cooldown { get; internal set; }
        public double Range { get; internal set; }
        public bool NeedsTarget { get; internal set; }
        public long ReadyAt { get; internal set; }
        /// <summary>Left out for one that is used on enemies. With no target, <c>ally</c> means you.</summary>
        public AbilityTarget? Target { get; internal set; }
        public IReadOnlyList<AbilityCost> Cost { get; internal set; } = Array.Empty<AbilityCost>();

        internal static Ability FromJson(JsonReader json)
        {
            var made = new Ability();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "description": Description = json.ReadString(); break;
                    case "cooldown": Cooldown = json.ReadLong(); break;
                    case "range": Range = json.ReadDouble(); break;
                    case "needs_target": NeedsTarget = json.ReadBool(); break;
                    case "ready_at": ReadyAt = json.ReadLong(); break;
                    case "target": Target = (AbilityTarget)Choices.Read(WireNames.AbilityTarget, json.ReadString()); break;
                    case "cost": Cost = json.ReadList(item => AbilityCost.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class AbilityCost
    {
        public string Resource { get; internal set; }
        public int Amount { get; internal set; }

        internal static AbilityCost FromJson(JsonReader json)
        {
            var made = new AbilityCost();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "resource": Resource = json.ReadString(); break;
                    case "amount": Amount = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum AbilityTarget
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Enemy,
        Ally,
        Self,
    }

    /// <summary>Shields have taken this much of a blow. Its <c>hit</c> has the rest.</summary>
    public sealed partial class AbsorbEvent : FrameEvent
    {
        public EntityId Target { get; internal set; }
        public int Amount { get; internal set; }

        internal static AbsorbEvent FromJson(JsonReader json)
        {
            var made = new AbsorbEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "target": Target = new EntityId(json.ReadLong()); break;
                    case "amount": Amount = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class Amount
    {
        public string TemplateId { get; internal set; }
        public string DisplayName { get; internal set; }
        public int Quantity { get; internal set; }

        internal static Amount FromJson(JsonReader json)
        {
            var made = new Amount();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "template_id": TemplateId = json.ReadString(); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    case "quantity": Quantity = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>A warning until <c>lands_at</c>, and the effect from then to <c>ends_at</c>. <c>range</c> is its outer radius, and <c>angle</c> the whole opening of a cone or an arc. <c>thickness</c> widens a cone on each side, or is an arc's depth.</summary>
    public sealed partial class AreaEvent : FrameEvent
    {
        public EntityId? Source { get; internal set; }
        public string Ability { get; internal set; }
        public AreaShape Shape { get; internal set; }
        public double X { get; internal set; }
        public double Y { get; internal set; }
        public double Z { get; internal set; }
        public int Level { get; internal set; }
        public double Yaw { get; internal set; }
        public double Angle { get; internal set; }
        public double Range { get; internal set; }
        public double Thickness { get; internal set; }
        public double Height { get; internal set; }
        public long LandsAt { get; internal set; }
        public long EndsAt { get; internal set; }
        public bool ByPlayer { get; internal set; }

        internal static AreaEvent FromJson(JsonReader json)
        {
            var made = new AreaEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "source": Source = new EntityId(json.ReadLong()); break;
                    case "ability": Ability = json.ReadString(); break;
                    case "shape": Shape = (AreaShape)Choices.Read(WireNames.AreaShape, json.ReadString()); break;
                    case "x": X = json.ReadDouble(); break;
                    case "y": Y = json.ReadDouble(); break;
                    case "z": Z = json.ReadDouble(); break;
                    case "level": Level = json.ReadInt(); break;
                    case "yaw": Yaw = json.ReadDouble(); break;
                    case "angle": Angle = json.ReadDouble(); break;
                    case "range": Range = json.ReadDouble(); break;
                    case "thickness": Thickness = json.ReadDouble(); break;
                    case "height": Height = json.ReadDouble(); break;
                    case "lands_at": LandsAt = json.ReadLong(); break;
                    case "ends_at": EndsAt = json.ReadLong(); break;
                    case "by_player": ByPlayer = json.ReadBool(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum AreaShape
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Cone,
        Arc,
        Sphere,
        Cylinder,
    }

    public sealed partial class ArtLayer
    {
        /// <summary>Its name in Tiled.</summary>
        public string Name { get; internal set; }
        /// <summary>Whether it is drawn under the actors, among them from north to south, or above.</summary>
        public ArtLayerDepth Depth { get; internal set; }
        /// <summary>From 0 to 1.</summary>
        public double Opacity { get; internal set; }
        /// <summary>How far its tiles are moved, in pixels.</summary>
        public double OffsetX { get; internal set; }
        public double OffsetY { get; internal set; }
        /// <summary>A colour that its own are multiplied by.</summary>
        public string Tint { get; internal set; }

        internal static ArtLayer FromJson(JsonReader json)
        {
            var made = new ArtLayer();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "name": Name = json.ReadString(); break;
                    case "depth": Depth = (ArtLayerDepth)Choices.Read(WireNames.ArtLayerDepth, json.ReadString()); break;
                    case "opacity": Opacity = json.ReadDouble(); break;
                    case "offset_x": OffsetX = json.ReadDouble(); break;
                    case "offset_y": OffsetY = json.ReadDouble(); break;
                    case "tint": Tint = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum ArtLayerDepth
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Under,
        Sorted,
        Above,
    }

    /// <summary>A tile that is placed freely.</summary>
    public sealed partial class ArtPicture
    {
        /// <summary>The same in each chunk that it reaches into. A lower one is drawn first.</summary>
        public int Id { get; internal set; }
        /// <summary>An index into the art's <c>layers</c>.</summary>
        public int Layer { get; internal set; }
        /// <summary>A flipped tile.</summary>
        public int Tile { get; internal set; }
        /// <summary>Its top left corner and its size, in pixels from cell 0, 0.</summary>
        public double X { get; internal set; }
        public double Y { get; internal set; }
        public double Width { get; internal set; }
        public double Height { get; internal set; }
        /// <summary>Radians clockwise, about that corner.</summary>
        public double Rotation { get; internal set; }
        /// <summary>From 0 to 1, besides its layer's.</summary>
        public double Opacity { get; internal set; }

        internal static ArtPicture FromJson(JsonReader json)
        {
            var made = new ArtPicture();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadInt(); break;
                    case "layer": Layer = json.ReadInt(); break;
                    case "tile": Tile = json.ReadInt(); break;
                    case "x": X = json.ReadDouble(); break;
                    case "y": Y = json.ReadDouble(); break;
                    case "width": Width = json.ReadDouble(); break;
                    case "height": Height = json.ReadDouble(); break;
                    case "rotation": Rotation = json.ReadDouble(); break;
                    case "opacity": Opacity = json.ReadDouble(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>All that a bag in your pack holds, when you open it or move something in or out.</summary>
    public sealed partial class BagMessage : ServerMessage
    {
        public ItemId Id { get; internal set; }
        public string DisplayName { get; internal set; }
        public IReadOnlyList<ItemStack> Items { get; internal set; } = Array.Empty<ItemStack>();
        public int Capacity { get; internal set; }

        internal static BagMessage FromJson(JsonReader json)
        {
            var made = new BagMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new ItemId(json.ReadLong()); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    case "items": Items = json.ReadList(item => ItemStack.FromJson(item)); break;
                    case "capacity": Capacity = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>All that your bank holds. It comes again after each deposit and withdrawal.</summary>
    public sealed partial class BankMessage : ServerMessage
    {
        public EntityId Npc { get; internal set; }
        public IReadOnlyList<ItemStack> Items { get; internal set; } = Array.Empty<ItemStack>();
        public int Capacity { get; internal set; }

        internal static BankMessage FromJson(JsonReader json)
        {
            var made = new BankMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "npc": Npc = new EntityId(json.ReadLong()); break;
                    case "items": Items = json.ReadList(item => ItemStack.FromJson(item)); break;
                    case "capacity": Capacity = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class Building
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public double X { get; internal set; }
        public double Y { get; internal set; }
        public int Level { get; internal set; }

        internal static Building FromJson(JsonReader json)
        {
            var made = new Building();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "x": X = json.ReadDouble(); break;
                    case "y": Y = json.ReadDouble(); break;
                    case "level": Level = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class CallReply
    {
        public JsonValue Data { get; internal set; } = JsonValue.Null;

        internal static CallReply FromJson(JsonReader json)
        {
            var made = new CallReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "data": Data = json.ReadValue(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>An ability winds up until the tick <c>lands_at</c>. The caster is free at <c>ends_at</c>, and can use it again at <c>ready_at</c>. A plain attack that lands at once has no such event.</summary>
    public sealed partial class CastEvent : FrameEvent
    {
        public EntityId Source { get; internal set; }
        public EntityId? Target { get; internal set; }
        public string Ability { get; internal set; }
        public string Name { get; internal set; }
        public double Yaw { get; internal set; }
        public long LandsAt { get; internal set; }
        public long EndsAt { get; internal set; }
        public long ReadyAt { get; internal set; }

        internal static CastEvent FromJson(JsonReader json)
        {
            var made = new CastEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "source": Source = new EntityId(json.ReadLong()); break;
                    case "target": Target = new EntityId(json.ReadLong()); break;
                    case "ability": Ability = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "yaw": Yaw = json.ReadDouble(); break;
                    case "lands_at": LandsAt = json.ReadLong(); break;
                    case "ends_at": EndsAt = json.ReadLong(); break;
                    case "ready_at": ReadyAt = json.ReadLong(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public partial struct CellPosition
    {
        public int X { get; internal set; }
        public int Y { get; internal set; }
        public int Level { get; internal set; }

        internal static CellPosition FromJson(JsonReader json)
        {
            var made = new CellPosition();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "x": X = json.ReadInt(); break;
                    case "y": Y = json.ReadInt(); break;
                    case "level": Level = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class ChangePasswordReply
    {
        public string Token { get; internal set; }

        internal static ChangePasswordReply FromJson(JsonReader json)
        {
            var made = new ChangePasswordReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "token": Token = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>Your chat channels, when they change, and on entering unless they are just <c>world</c> and <c>party</c>, both on.</summary>
    public sealed partial class ChannelsMessage : ServerMessage
    {
        public IReadOnlyList<ChatChannel> Channels { get; internal set; } = Array.Empty<ChatChannel>();

        internal static ChannelsMessage FromJson(JsonReader json)
        {
            var made = new ChannelsMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "channels": Channels = json.ReadList(item => ChatChannel.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class CharacterClass
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }

        internal static CharacterClass FromJson(JsonReader json)
        {
            var made = new CharacterClass();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>Your class, experience and stats.</summary>
    public sealed partial class CharacterSheet
    {
        public CharacterClass Class { get; internal set; }
        public int Level { get; internal set; }
        public long Experience { get; internal set; }
        /// <summary>The experience at which this level began, in a world with levels.</summary>
        public long? LevelFrom { get; internal set; }
        /// <summary>That at which the next begins, if there is one.</summary>
        public long? NextLevelAt { get; internal set; }
        /// <summary>With gear and effects counted. <c>speed</c> is in metres a second.</summary>
        public IReadOnlyList<CharacterStat> Stats { get; internal set; } = Array.Empty<CharacterStat>();

        internal static CharacterSheet FromJson(JsonReader json)
        {
            var made = new CharacterSheet();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "class": Class = CharacterClass.FromJson(json); break;
                    case "level": Level = json.ReadInt(); break;
                    case "experience": Experience = json.ReadLong(); break;
                    case "level_from": LevelFrom = json.ReadLong(); break;
                    case "next_level_at": NextLevelAt = json.ReadLong(); break;
                    case "stats": Stats = json.ReadList(item => CharacterStat.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class CharacterStat
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public double Value { get; internal set; }

        internal static CharacterStat FromJson(JsonReader json)
        {
            var made = new CharacterStat();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "value": Value = json.ReadDouble(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class ChatChannel
    {
        public string Name { get; internal set; }
        public bool On { get; internal set; }

        internal static ChatChannel FromJson(JsonReader json)
        {
            var made = new ChatChannel();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "name": Name = json.ReadString(); break;
                    case "on": On = json.ReadBool(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class Choice
    {
        public string Text { get; internal set; }
        /// <summary>Of a choice that takes or hands in a quest.</summary>
        public QuestMarkKind? Mark { get; internal set; }

        internal static Choice FromJson(JsonReader json)
        {
            var made = new Choice();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "text": Text = json.ReadString(); break;
                    case "mark": Mark = (QuestMarkKind)Choices.Read(WireNames.QuestMarkKind, json.ReadString()); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>16 x 16 cells of a space, on all its levels.</summary>
    public sealed partial class Chunk
    {
        /// <summary>The chunk's north-west cell.</summary>
        public int X { get; internal set; }
        public int Y { get; internal set; }
        /// <summary>One entry for each level that has a cell here.</summary>
        public IReadOnlyList<ChunkLevel> Levels { get; internal set; } = Array.Empty<ChunkLevel>();
        /// <summary>Cells that a resource node keeps walkers out of.</summary>
        public IReadOnlyList<CellPosition> Blocked { get; internal set; } = Array.Empty<CellPosition>();
        /// <summary>Cells that join their <c>level</c> to the one above.</summary>
        public IReadOnlyList<CellPosition> Stairs { get; internal set; } = Array.Empty<CellPosition>();
        /// <summary><c>state</c> is <c>open</c>, <c>closed</c> or <c>locked</c>. <c>has_key</c> says whether an item can lock it.</summary>
        public IReadOnlyList<Door> Doors { get; internal set; } = Array.Empty<Door>();
        /// <summary>Those with a <c>name</c> are taken with <c>go</c>, and the others by stepping on the cell.</summary>
        public IReadOnlyList<Exit> Exits { get; internal set; } = Array.Empty<Exit>();
        /// <summary>Doorways, for <c>enter</c>.</summary>
        public IReadOnlyList<Building> Buildings { get; internal set; } = Array.Empty<Building>();
        /// <summary>Named areas that touch the chunk. Both corners are inside.</summary>
        public IReadOnlyList<Room> Rooms { get; internal set; } = Array.Empty<Room>();
        /// <summary>Levers, signs and the like, for <c>interact</c>.</summary>
        public IReadOnlyList<WorldObject> Objects { get; internal set; } = Array.Empty<WorldObject>();
        /// <summary>The art of each layer that has tiles here.</summary>
        public IReadOnlyList<LayerTiles> Tiles { get; internal set; } = Array.Empty<LayerTiles>();
        /// <summary>The art that is placed freely and reaches into the chunk.</summary>
        public IReadOnlyList<ArtPicture> Pictures { get; internal set; } = Array.Empty<ArtPicture>();

        internal static Chunk FromJson(JsonReader json)
        {
            var made = new Chunk();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "x": X = json.ReadInt(); break;
                    case "y": Y = json.ReadInt(); break;
                    case "levels": Levels = json.ReadList(item => ChunkLevel.FromJson(item)); break;
                    case "blocked": Blocked = json.ReadList(item => CellPosition.FromJson(item)); break;
                    case "stairs": Stairs = json.ReadList(item => CellPosition.FromJson(item)); break;
                    case "doors": Doors = json.ReadList(item => Door.FromJson(item)); break;
                    case "exits": Exits = json.ReadList(item => Exit.FromJson(item)); break;
                    case "buildings": Buildings = json.ReadList(item => Building.FromJson(item)); break;
                    case "rooms": Rooms = json.ReadList(item => Room.FromJson(item)); break;
                    case "objects": Objects = json.ReadList(item => WorldObject.FromJson(item)); break;
                    case "tiles": Tiles = json.ReadList(item => LayerTiles.FromJson(item)); break;
                    case "pictures": Pictures = json.ReadList(item => ArtPicture.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class ChunkLevel
    {
        /// <summary>Which floor it is.</summary>
        public int Level { get; internal set; }
        /// <summary>An index into the space's <c>terrains</c>, or -1 where there is no cell.</summary>
        public IReadOnlyList<int> Terrain { get; internal set; } = Array.Empty<int>();
        /// <summary>The surface's height in metres.</summary>
        public IReadOnlyList<double> Heights { get; internal set; } = Array.Empty<double>();
        /// <summary>1 under a roof or a higher floor, and else 0.</summary>
        public IReadOnlyList<int> Roofed { get; internal set; } = Array.Empty<int>();

        internal static ChunkLevel FromJson(JsonReader json)
        {
            var made = new ChunkLevel();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "level": Level = json.ReadInt(); break;
                    case "terrain": Terrain = json.ReadList(item => item.ReadInt()); break;
                    case "heights": Heights = json.ReadList(item => item.ReadDouble()); break;
                    case "roofed": Roofed = json.ReadList(item => item.ReadInt()); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum ClimbDirection
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Up,
        Down,
    }

    public enum Closing
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Shutdown,
        Replaced,
        Kicked,
        Banned,
        Logout,
        Timeout,
        Maintenance,
        Revoked,
    }

    public sealed partial class CommandReply
    {
        public string Text { get; internal set; }
        public IReadOnlyList<TextSpan> Spans { get; internal set; } = Array.Empty<TextSpan>();

        internal static CommandReply FromJson(JsonReader json)
        {
            var made = new CommandReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "text": Text = json.ReadString(); break;
                    case "spans": Spans = json.ReadList(item => TextSpan.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>All that a container near by holds now.</summary>
    public sealed partial class ContainerMessage : ServerMessage
    {
        public EntityId Id { get; internal set; }
        public IReadOnlyList<ItemStack> Items { get; internal set; } = Array.Empty<ItemStack>();

        internal static ContainerMessage FromJson(JsonReader json)
        {
            var made = new ContainerMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new EntityId(json.ReadLong()); break;
                    case "items": Items = json.ReadList(item => ItemStack.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>What a world's script has sent with <c>player:send</c>.</summary>
    public sealed partial class CustomMessage : ServerMessage
    {
        public string Name { get; internal set; }
        public JsonValue Data { get; internal set; } = JsonValue.Null;

        internal static CustomMessage FromJson(JsonReader json)
        {
            var made = new CustomMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "name": Name = json.ReadString(); break;
                    case "data": Data = json.ReadValue(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>A player or an NPC has died.</summary>
    public sealed partial class DeathEvent : FrameEvent
    {
        public EntityId Target { get; internal set; }

        internal static DeathEvent FromJson(JsonReader json)
        {
            var made = new DeathEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "target": Target = new EntityId(json.ReadLong()); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>What an NPC or a script says to you, with the <c>choices</c> that <c>choose</c> takes. With no <c>offer</c>, the dialogue is over.</summary>
    public sealed partial class DialogueMessage : ServerMessage
    {
        public long? Offer { get; internal set; }
        public EntityId? Npc { get; internal set; }
        public string Speaker { get; internal set; }
        public string Text { get; internal set; }
        public IReadOnlyList<Choice> Choices { get; internal set; } = Array.Empty<Choice>();

        internal static DialogueMessage FromJson(JsonReader json)
        {
            var made = new DialogueMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "offer": Offer = json.ReadLong(); break;
                    case "npc": Npc = new EntityId(json.ReadLong()); break;
                    case "speaker": Speaker = json.ReadString(); break;
                    case "text": Text = json.ReadString(); break;
                    case "choices": Choices = json.ReadList(item => Choice.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class Door
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public DoorState State { get; internal set; }
        public int X { get; internal set; }
        public int Y { get; internal set; }
        public int Level { get; internal set; }
        public bool HasKey { get; internal set; }
        /// <summary>The template of the item that locks and unlocks it.</summary>
        public string Key { get; internal set; }

        internal static Door FromJson(JsonReader json)
        {
            var made = new Door();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "state": State = (DoorState)Choices.Read(WireNames.DoorState, json.ReadString()); break;
                    case "x": X = json.ReadInt(); break;
                    case "y": Y = json.ReadInt(); break;
                    case "level": Level = json.ReadInt(); break;
                    case "has_key": HasKey = json.ReadBool(); break;
                    case "key": Key = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum DoorAction
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Open,
        Close,
        Lock,
        Unlock,
    }

    /// <summary>A door in view has changed.</summary>
    public sealed partial class DoorMessage : ServerMessage
    {
        public string Id { get; internal set; }
        public DoorState State { get; internal set; }

        internal static DoorMessage FromJson(JsonReader json)
        {
            var made = new DoorMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "state": State = (DoorState)Choices.Read(WireNames.DoorState, json.ReadString()); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum DoorState
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Open,
        Closed,
        Locked,
    }

    public sealed partial class DropReply
    {
        public EntityId Entity { get; internal set; }

        internal static DropReply FromJson(JsonReader json)
        {
            var made = new DropReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "entity": Entity = new EntityId(json.ReadLong()); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>An effect on a player or an NPC.</summary>
    public sealed partial class Effect
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public int Stacks { get; internal set; }
        /// <summary>Left out if it lasts until it is removed.</summary>
        public long? EndsAt { get; internal set; }
        public bool Harmful { get; internal set; }
        /// <summary>Only in a frame's own <c>effects</c>, as is <c>shield</c>.</summary>
        public string Description { get; internal set; }
        /// <summary>How much more damage it will absorb.</summary>
        public int? Shield { get; internal set; }

        internal static Effect FromJson(JsonReader json)
        {
            var made = new Effect();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "stacks": Stacks = json.ReadInt(); break;
                    case "ends_at": EndsAt = json.ReadLong(); break;
                    case "harmful": Harmful = json.ReadBool(); break;
                    case "description": Description = json.ReadString(); break;
                    case "shield": Shield = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>The effect <c>id</c> on <c>target</c> has begun or changed, or with 0 <c>stacks</c> has ended.</summary>
    public sealed partial class EffectEvent : FrameEvent
    {
        public EntityId Target { get; internal set; }
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public int Stacks { get; internal set; }
        /// <summary>Left out if it lasts until it is removed.</summary>
        public long? EndsAt { get; internal set; }
        public bool Harmful { get; internal set; }
        /// <summary>Only in a frame's own <c>effects</c>, as is <c>shield</c>.</summary>
        public string Description { get; internal set; }
        /// <summary>How much more damage it will absorb.</summary>
        public int? Shield { get; internal set; }

        internal static EffectEvent FromJson(JsonReader json)
        {
            var made = new EffectEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "target": Target = new EntityId(json.ReadLong()); break;
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "stacks": Stacks = json.ReadInt(); break;
                    case "ends_at": EndsAt = json.ReadLong(); break;
                    case "harmful": Harmful = json.ReadBool(); break;
                    case "description": Description = json.ReadString(); break;
                    case "shield": Shield = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>An entity that has come into view.</summary>
    public sealed partial class Entity
    {
        /// <summary>Which entity it is.</summary>
        public EntityId Id { get; internal set; }
        /// <summary>Where it is at the frame's tick.</summary>
        public double X { get; internal set; }
        public double Y { get; internal set; }
        public double Z { get; internal set; }
        public int Level { get; internal set; }
        /// <summary>How it moves, and which way it faces.</summary>
        public double Vx { get; internal set; }
        public double Vy { get; internal set; }
        public double Yaw { get; internal set; }
        /// <summary>Of a player or an NPC. An update has these only if one has changed.</summary>
        public int? Health { get; internal set; }
        public int? MaxHealth { get; internal set; }
        public int? CharacterLevel { get; internal set; }
        /// <summary>Of a drop, in an update only if it has changed. A resource node has 1 if it can be harvested, and 0 if it is spent.</summary>
        public int? Quantity { get; internal set; }
        /// <summary>A <c>node</c> is a resource node.</summary>
        public EntityKind Kind { get; internal set; }
        /// <summary>What to call it. Players and NPCs have the same text as <c>name</c> too.</summary>
        public string DisplayName { get; internal set; }
        public string Name { get; internal set; }
        /// <summary>Of all but players. A resource node's is that of an item.</summary>
        public string TemplateId { get; internal set; }
        /// <summary>Of reserved loot. Until the tick <c>free_at</c>, only that player and those in <c>shared_with</c> may take it.</summary>
        public EntityId? Owner { get; internal set; }
        public long? FreeAt { get; internal set; }
        public IReadOnlyList<EntityId> SharedWith { get; internal set; } = Array.Empty<EntityId>();
        /// <summary>Of a unique drop in your line of sight. A drop that comes into sight leaves and enters again with them.</summary>
        public JsonValue Props { get; internal set; } = JsonValue.Null;
        /// <summary>Of a drop that is a container. Use <c>open</c> on it, not <c>pickup</c>.</summary>
        public bool Container { get; internal set; }
        public bool Locked { get; internal set; }
        /// <summary>What an NPC wears, each with a <c>template_id</c> and a <c>display_name</c>.</summary>
        public IReadOnlyList<WornItem> Equipment { get; internal set; } = Array.Empty<WornItem>();
        /// <summary>An NPC is hostile if it starts fights, and friendly if no player can hurt it. Most are neither.</summary>
        public EntityStance? Stance { get; internal set; }
        /// <summary>The id of an NPC's threat tier.</summary>
        public string Tier { get; internal set; }
        /// <summary>Of an NPC that can be hired, in the world's currency.</summary>
        public int? HireCost { get; internal set; }
        /// <summary>The player that a hired NPC works for.</summary>
        public EntityId? Employer { get; internal set; }
        /// <summary>Those on a player or an NPC. <c>effect</c> events then keep the list current.</summary>
        public IReadOnlyList<Effect> Effects { get; internal set; } = Array.Empty<Effect>();
        /// <summary>True for an NPC with a dialogue, a quest, a shop or a bank. Use <c>talk</c>.</summary>
        public bool Talks { get; internal set; }

        internal static Entity FromJson(JsonReader json)
        {
            var made = new Entity();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new EntityId(json.ReadLong()); break;
                    case "x": X = json.ReadDouble(); break;
                    case "y": Y = json.ReadDouble(); break;
                    case "z": Z = json.ReadDouble(); break;
                    case "level": Level = json.ReadInt(); break;
                    case "vx": Vx = json.ReadDouble(); break;
                    case "vy": Vy = json.ReadDouble(); break;
                    case "yaw": Yaw = json.ReadDouble(); break;
                    case "health": Health = json.ReadInt(); break;
                    case "max_health": MaxHealth = json.ReadInt(); break;
                    case "character_level": CharacterLevel = json.ReadInt(); break;
                    case "quantity": Quantity = json.ReadInt(); break;
                    case "kind": Kind = (EntityKind)Choices.Read(WireNames.EntityKind, json.ReadString()); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "template_id": TemplateId = json.ReadString(); break;
                    case "owner": Owner = new EntityId(json.ReadLong()); break;
                    case "free_at": FreeAt = json.ReadLong(); break;
                    case "shared_with": SharedWith = json.ReadList(item => new EntityId(item.ReadLong())); break;
                    case "props": Props = json.ReadValue(); break;
                    case "container": Container = json.ReadBool(); break;
                    case "locked": Locked = json.ReadBool(); break;
                    case "equipment": Equipment = json.ReadList(item => WornItem.FromJson(item)); break;
                    case "stance": Stance = (EntityStance)Choices.Read(WireNames.EntityStance, json.ReadString()); break;
                    case "tier": Tier = json.ReadString(); break;
                    case "hire_cost": HireCost = json.ReadInt(); break;
                    case "employer": Employer = new EntityId(json.ReadLong()); break;
                    case "effects": Effects = json.ReadList(item => Effect.FromJson(item)); break;
                    case "talks": Talks = json.ReadBool(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>Names a player, an NPC, a drop or a resource node. 0 is nobody.</summary>
    public struct EntityId : IEquatable<EntityId>
    {
        public EntityId(long value) { Value = value; }

        public long Value { get; }

        public static bool operator ==(EntityId left, EntityId right) => left.Value == right.Value;
        public static bool operator !=(EntityId left, EntityId right) => left.Value != right.Value;
        public static implicit operator JsonValue(EntityId id) => id.Value;
        public bool Equals(EntityId other) => Value == other.Value;
        public override bool Equals(object other) => other is EntityId && Equals((EntityId)other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString();
    }

    public enum EntityKind
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Player,
        Npc,
        Drop,
        Node,
    }

    public enum EntityStance
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Hostile,
        Friendly,
    }

    /// <summary>What may change about an entity in view.</summary>
    public partial struct EntityUpdate
    {
        /// <summary>Which entity it is.</summary>
        public EntityId Id { get; internal set; }
        /// <summary>Where it is at the frame's tick.</summary>
        public double X { get; internal set; }
        public double Y { get; internal set; }
        public double Z { get; internal set; }
        public int Level { get; internal set; }
        /// <summary>How it moves, and which way it faces.</summary>
        public double Vx { get; internal set; }
        public double Vy { get; internal set; }
        public double Yaw { get; internal set; }
        /// <summary>Of a player or an NPC. An update has these only if one has changed.</summary>
        public int? Health { get; internal set; }
        public int? MaxHealth { get; internal set; }
        public int? CharacterLevel { get; internal set; }
        /// <summary>Of a drop, in an update only if it has changed. A resource node has 1 if it can be harvested, and 0 if it is spent.</summary>
        public int? Quantity { get; internal set; }

        internal static EntityUpdate FromJson(JsonReader json)
        {
            var made = new EntityUpdate();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new EntityId(json.ReadLong()); break;
                    case "x": X = json.ReadDouble(); break;
                    case "y": Y = json.ReadDouble(); break;
                    case "z": Z = json.ReadDouble(); break;
                    case "level": Level = json.ReadInt(); break;
                    case "vx": Vx = json.ReadDouble(); break;
                    case "vy": Vy = json.ReadDouble(); break;
                    case "yaw": Yaw = json.ReadDouble(); break;
                    case "health": Health = json.ReadInt(); break;
                    case "max_health": MaxHealth = json.ReadInt(); break;
                    case "character_level": CharacterLevel = json.ReadInt(); break;
                    case "quantity": Quantity = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum ErrorCode
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        BadRequest,
        Unauthorized,
        Forbidden,
        NotFound,
        TooFar,
        PackFull,
        Unreachable,
        RateLimited,
        Unavailable,
        NameTaken,
        Locked,
        Conflict,
        /// <summary>The SDK's own: no reply can come. The request may or may not have been applied.</summary>
        Disconnected,
    }

    public sealed partial class Exit
    {
        public string Name { get; internal set; }
        public int X { get; internal set; }
        public int Y { get; internal set; }
        public int Level { get; internal set; }

        internal static Exit FromJson(JsonReader json)
        {
            var made = new Exit();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "name": Name = json.ReadString(); break;
                    case "x": X = json.ReadInt(); break;
                    case "y": Y = json.ReadInt(); break;
                    case "level": Level = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>What changed in one tick. Apply leave, then enter, then update.</summary>
    public sealed partial class Frame : ServerMessage
    {
        /// <summary>The tick that the positions are for.</summary>
        public long Tick { get; internal set; }
        /// <summary>The <c>id</c> of your last request that the simulation applied, once there is one.</summary>
        public long? Ack { get; internal set; }
        /// <summary>The ids of entities that you no longer see.</summary>
        public IReadOnlyList<EntityId> Leave { get; internal set; } = Array.Empty<EntityId>();
        /// <summary>Entities that you now see, whole.</summary>
        public IReadOnlyList<Entity> Enter { get; internal set; } = Array.Empty<Entity>();
        /// <summary>Changes to entities that you see.</summary>
        public IReadOnlyList<EntityUpdate> Update { get; internal set; } = Array.Empty<EntityUpdate>();
        /// <summary>What happened in a fight, for visual effects.</summary>
        public IReadOnlyList<FrameEvent> Events { get; internal set; } = Array.Empty<FrameEvent>();
        /// <summary>All the stacks in your pack: in the first frame, and whenever they change.</summary>
        public IReadOnlyList<ItemStack> Pack { get; internal set; }
        /// <summary>Your abilities, likewise, with the plain attack first. Each has <c>id</c>, <c>name</c>, <c>description</c>, <c>range</c>, <c>needs_target</c>, a <c>cooldown</c> in ticks and the tick <c>ready_at</c>, which your own <c>cast</c> events then update. One may have a <c>target</c> of <c>ally</c> or <c>self</c>, and a <c>cost</c> as a list of <c>{"resource", "amount"}</c>.</summary>
        public IReadOnlyList<Ability> Abilities { get; internal set; }
        /// <summary>When it changes: its <c>members</c>, each <c>{"id", "name", "online"}</c> with the leader first, and your <c>invitations</c>, each <c>{"id", "name"}</c>.</summary>
        public Party Party { get; internal set; }
        /// <summary>In the first frame, and within 2 s of a change: the <c>time</c> of day, <c>season</c> and <c>weather</c> where you are, and the <c>light</c> out of doors from 0 to 100.</summary>
        public SkyReport Sky { get; internal set; }
        /// <summary>In the first frame, and when it changes: your <c>class</c> as <c>{"id", "name"}</c>, <c>level</c>, <c>experience</c>, the totals <c>level_from</c> and <c>next_level_at</c>, and <c>stats</c>, each <c>{"id", "name", "value"}</c>.</summary>
        public CharacterSheet Sheet { get; internal set; }
        /// <summary>Your resources, if you have any, each with <c>id</c>, <c>name</c>, <c>color</c>, <c>max</c> and its <c>value</c> at this tick. That then changes by <c>per_second</c> until you are told again.</summary>
        public IReadOnlyList<ResourceState> Resources { get; internal set; }
        /// <summary>All the effects on you, when they change. Each has <c>id</c>, <c>name</c> and <c>stacks</c>, and may have <c>ends_at</c>, <c>harmful</c>, <c>description</c> and the <c>shield</c> that is left.</summary>
        public IReadOnlyList<Effect> Effects { get; internal set; }
        /// <summary>All the quest marks over NPCs in view, within 2 s of a change. Each has the NPC's <c>id</c> and a <c>mark</c> of <c>offer</c>, <c>waiting</c> or <c>ready</c>. Ignore one whose NPC has left.</summary>
        public IReadOnlyList<QuestMark> Marks { get; internal set; }
        /// <summary>If you entered with <c>motion</c>: your own movement, in the first frame and whenever it changes.</summary>
        public OwnMotion? Motion { get; internal set; }

        internal static Frame FromJson(JsonReader json)
        {
            var made = new Frame();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "tick": Tick = json.ReadLong(); break;
                    case "ack": Ack = json.ReadLong(); break;
                    case "leave": Leave = json.ReadList(item => new EntityId(item.ReadLong())); break;
                    case "enter": Enter = json.ReadList(item => Entity.FromJson(item)); break;
                    case "update": Update = json.ReadList(item => EntityUpdate.FromJson(item)); break;
                    case "events": Events = json.ReadList(item => FrameEvent.AnyFromJson(item)); break;
                    case "pack": Pack = json.ReadList(item => ItemStack.FromJson(item)); break;
                    case "abilities": Abilities = json.ReadList(item => Ability.FromJson(item)); break;
                    case "party": Party = Party.FromJson(json); break;
                    case "sky": Sky = SkyReport.FromJson(json); break;
                    case "sheet": Sheet = CharacterSheet.FromJson(json); break;
                    case "resources": Resources = json.ReadList(item => ResourceState.FromJson(item)); break;
                    case "effects": Effects = json.ReadList(item => Effect.FromJson(item)); break;
                    case "marks": Marks = json.ReadList(item => QuestMark.FromJson(item)); break;
                    case "motion": Motion = OwnMotion.FromJson(json); break;
                    default: json.Skip(); break;
                }
            }
        }

        internal void Clear()
        {
            Ack = null;
            Leave = null;
            Enter = null;
            Update = null;
            Events = null;
            Pack = null;
            Abilities = null;
            Party = null;
            Sky = null;
            Sheet = null;
            Resources = null;
            Effects = null;
            Marks = null;
            Motion = null;
        }
    }

    public sealed partial class HarvestReply
    {
        public long Ticks { get; internal set; }

        internal static HarvestReply FromJson(JsonReader json)
        {
            var made = new HarvestReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "ticks": Ticks = json.ReadLong(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>An ability, an effect or a script has restored health.</summary>
    public sealed partial class HealEvent : FrameEvent
    {
        public EntityId? Source { get; internal set; }
        public EntityId Target { get; internal set; }
        public int Amount { get; internal set; }

        internal static HealEvent FromJson(JsonReader json)
        {
            var made = new HealEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "source": Source = new EntityId(json.ReadLong()); break;
                    case "target": Target = new EntityId(json.ReadLong()); break;
                    case "amount": Amount = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>A blow has landed. <c>source</c> is 0 if nobody dealt it, as with a trap.</summary>
    public sealed partial class HitEvent : FrameEvent
    {
        public EntityId Source { get; internal set; }
        public EntityId Target { get; internal set; }
        public int Damage { get; internal set; }

        internal static HitEvent FromJson(JsonReader json)
        {
            var made = new HitEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "source": Source = new EntityId(json.ReadLong()); break;
                    case "target": Target = new EntityId(json.ReadLong()); break;
                    case "damage": Damage = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class InteractReply
    {
        public string Text { get; internal set; }
        public IReadOnlyList<TextSpan> Spans { get; internal set; } = Array.Empty<TextSpan>();

        internal static InteractReply FromJson(JsonReader json)
        {
            var made = new InteractReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "text": Text = json.ReadString(); break;
                    case "spans": Spans = json.ReadList(item => TextSpan.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>The cast of <c>source</c> is over, and its areas that have not landed never will.</summary>
    public sealed partial class InterruptEvent : FrameEvent
    {
        public EntityId Source { get; internal set; }

        internal static InterruptEvent FromJson(JsonReader json)
        {
            var made = new InterruptEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "source": Source = new EntityId(json.ReadLong()); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class InventoryReply
    {
        public IReadOnlyList<ItemStack> Items { get; internal set; } = Array.Empty<ItemStack>();
        /// <summary>In stacks.</summary>
        public int Capacity { get; internal set; }

        internal static InventoryReply FromJson(JsonReader json)
        {
            var made = new InventoryReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "items": Items = json.ReadList(item => ItemStack.FromJson(item)); break;
                    case "capacity": Capacity = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>Names a stack of items.</summary>
    public struct ItemId : IEquatable<ItemId>
    {
        public ItemId(long value) { Value = value; }

        public long Value { get; }

        public static bool operator ==(ItemId left, ItemId right) => left.Value == right.Value;
        public static bool operator !=(ItemId left, ItemId right) => left.Value != right.Value;
        public static implicit operator JsonValue(ItemId id) => id.Value;
        public bool Equals(ItemId other) => Value == other.Value;
        public override bool Equals(object other) => other is ItemId && Equals((ItemId)other);
        public override int GetHashCode() => Value.GetHashCode();
        public override string ToString() => Value.ToString();
    }

    /// <summary>A stack of items in a pack, a container or a storage.</summary>
    public sealed partial class ItemStack
    {
        /// <summary>What an op's <c>item</c> names.</summary>
        public ItemId Id { get; internal set; }
        /// <summary>What it is, and how many.</summary>
        public string TemplateId { get; internal set; }
        public string DisplayName { get; internal set; }
        public int Quantity { get; internal set; }
        /// <summary>Only a unique item has any.</summary>
        public JsonValue Props { get; internal set; } = JsonValue.Null;
        /// <summary>For what can be worn: where, and whether it is.</summary>
        public string Slot { get; internal set; }
        public bool Worn { get; internal set; }
        /// <summary>What wearing it gives, in words.</summary>
        public string Bonuses { get; internal set; }
        /// <summary>What its wearer must be, in words.</summary>
        public string Requires { get; internal set; }
        /// <summary>True if it has an effect or a script for <c>use</c>.</summary>
        public bool Usable { get; internal set; }
        /// <summary>Of a bag, in stacks. <c>open_bag</c> shows what it holds.</summary>
        public int? Capacity { get; internal set; }

        internal static ItemStack FromJson(JsonReader json)
        {
            var made = new ItemStack();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new ItemId(json.ReadLong()); break;
                    case "template_id": TemplateId = json.ReadString(); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    case "quantity": Quantity = json.ReadInt(); break;
                    case "props": Props = json.ReadValue(); break;
                    case "slot": Slot = json.ReadString(); break;
                    case "worn": Worn = json.ReadBool(); break;
                    case "bonuses": Bonuses = json.ReadString(); break;
                    case "requires": Requires = json.ReadString(); break;
                    case "usable": Usable = json.ReadBool(); break;
                    case "capacity": Capacity = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>The <c>quests</c> that have changed. With <c>whole</c>, as on entering, they are all that you are on, and <c>finished</c> names the rest.</summary>
    public sealed partial class JournalMessage : ServerMessage
    {
        public IReadOnlyList<Quest> Quests { get; internal set; } = Array.Empty<Quest>();
        public bool Whole { get; internal set; }
        public IReadOnlyList<string> Finished { get; internal set; } = Array.Empty<string>();

        internal static JournalMessage FromJson(JsonReader json)
        {
            var made = new JournalMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "quests": Quests = json.ReadList(item => Quest.FromJson(item)); break;
                    case "whole": Whole = json.ReadBool(); break;
                    case "finished": Finished = json.ReadList(item => item.ReadString()); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class LayerTiles
    {
        /// <summary>An index into the art's <c>layers</c>.</summary>
        public int Layer { get; internal set; }
        /// <summary>Row by row, pairs of a flipped tile and how often it repeats. 0 is no tile.</summary>
        public IReadOnlyList<int> Runs { get; internal set; } = Array.Empty<int>();

        internal static LayerTiles FromJson(JsonReader json)
        {
            var made = new LayerTiles();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "layer": Layer = json.ReadInt(); break;
                    case "runs": Runs = json.ReadList(item => item.ReadInt()); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum MessageChannel
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Say,
        Game,
        Announcement,
        Staff,
        System,
        Tell,
        Emote,
        Party,
        World,
        Group,
    }

    public sealed partial class Objective
    {
        public ObjectiveKind Kind { get; internal set; }
        /// <summary>The id of a mobile, an item, a place or a recipe.</summary>
        public string Target { get; internal set; }
        public string Text { get; internal set; }
        public int Have { get; internal set; }
        public int Need { get; internal set; }

        internal static Objective FromJson(JsonReader json)
        {
            var made = new Objective();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "kind": Kind = (ObjectiveKind)Choices.Read(WireNames.ObjectiveKind, json.ReadString()); break;
                    case "target": Target = json.ReadString(); break;
                    case "text": Text = json.ReadString(); break;
                    case "have": Have = json.ReadInt(); break;
                    case "need": Need = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum ObjectiveKind
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Kill,
        Collect,
        Reach,
        Talk,
        Craft,
        Custom,
    }

    public sealed partial class OfferedStack
    {
        /// <summary>What an op's <c>item</c> names.</summary>
        public ItemId Id { get; internal set; }
        /// <summary>What it is, and how many.</summary>
        public string TemplateId { get; internal set; }
        public string DisplayName { get; internal set; }
        public int Quantity { get; internal set; }
        /// <summary>Only a unique item has any.</summary>
        public JsonValue Props { get; internal set; } = JsonValue.Null;
        /// <summary>For what can be worn: where, and whether it is.</summary>
        public string Slot { get; internal set; }
        public bool Worn { get; internal set; }
        /// <summary>What wearing it gives, in words.</summary>
        public string Bonuses { get; internal set; }
        /// <summary>What its wearer must be, in words.</summary>
        public string Requires { get; internal set; }
        /// <summary>True if it has an effect or a script for <c>use</c>.</summary>
        public bool Usable { get; internal set; }
        /// <summary>Of a bag, in stacks. <c>open_bag</c> shows what it holds.</summary>
        public int? Capacity { get; internal set; }
        /// <summary>Of a bag.</summary>
        public IReadOnlyList<ItemStack> Contents { get; internal set; } = Array.Empty<ItemStack>();

        internal static OfferedStack FromJson(JsonReader json)
        {
            var made = new OfferedStack();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new ItemId(json.ReadLong()); break;
                    case "template_id": TemplateId = json.ReadString(); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    case "quantity": Quantity = json.ReadInt(); break;
                    case "props": Props = json.ReadValue(); break;
                    case "slot": Slot = json.ReadString(); break;
                    case "worn": Worn = json.ReadBool(); break;
                    case "bonuses": Bonuses = json.ReadString(); break;
                    case "requires": Requires = json.ReadString(); break;
                    case "usable": Usable = json.ReadBool(); break;
                    case "capacity": Capacity = json.ReadInt(); break;
                    case "contents": Contents = json.ReadList(item => ItemStack.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class OpenReply
    {
        public EntityId Entity { get; internal set; }
        public string DisplayName { get; internal set; }
        public IReadOnlyList<ItemStack> Items { get; internal set; } = Array.Empty<ItemStack>();
        /// <summary>In stacks.</summary>
        public int Capacity { get; internal set; }

        internal static OpenReply FromJson(JsonReader json)
        {
            var made = new OpenReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "entity": Entity = new EntityId(json.ReadLong()); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    case "items": Items = json.ReadList(item => ItemStack.FromJson(item)); break;
                    case "capacity": Capacity = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>How your character moves, exactly, in units of 1/1500 m.</summary>
    public partial struct OwnMotion
    {
        /// <summary>Where you are after the frame's tick, in units of 1/1500 m.</summary>
        public int X { get; internal set; }
        public int Y { get; internal set; }
        public int Level { get; internal set; }
        /// <summary>The step that you took in that tick, in units.</summary>
        public int Vx { get; internal set; }
        public int Vy { get; internal set; }
        /// <summary>The direction in which you are steering, 1500 long, or else 0, 0.</summary>
        public int Dx { get; internal set; }
        public int Dy { get; internal set; }
        /// <summary>Units a tick over plain ground, with gear and effects counted. It is 0 if you cannot move.</summary>
        public int Speed { get; internal set; }
        /// <summary>True while the server walks you along a path, as after <c>move</c>.</summary>
        public bool OnRoute { get; internal set; }

        internal static OwnMotion FromJson(JsonReader json)
        {
            var made = new OwnMotion();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "x": X = json.ReadInt(); break;
                    case "y": Y = json.ReadInt(); break;
                    case "level": Level = json.ReadInt(); break;
                    case "vx": Vx = json.ReadInt(); break;
                    case "vy": Vy = json.ReadInt(); break;
                    case "dx": Dx = json.ReadInt(); break;
                    case "dy": Dy = json.ReadInt(); break;
                    case "speed": Speed = json.ReadInt(); break;
                    case "on_route": OnRoute = json.ReadBool(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>A piece of a long message, for a client that entered with <c>parts</c>.</summary>
    public sealed partial class PartMessage
    {
        /// <summary>The next piece of the message's JSON.</summary>
        public string Text { get; internal set; }
        /// <summary>True for the piece that completes it.</summary>
        public bool Last { get; internal set; }

        internal static PartMessage FromJson(JsonReader json)
        {
            var made = new PartMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "text": Text = json.ReadString(); break;
                    case "last": Last = json.ReadBool(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class Party
    {
        /// <summary>The first leads. Empty without a party.</summary>
        public IReadOnlyList<PartyMember> Members { get; internal set; } = Array.Empty<PartyMember>();
        public IReadOnlyList<PartyInvitation> Invitations { get; internal set; } = Array.Empty<PartyInvitation>();

        internal static Party FromJson(JsonReader json)
        {
            var made = new Party();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "members": Members = json.ReadList(item => PartyMember.FromJson(item)); break;
                    case "invitations": Invitations = json.ReadList(item => PartyInvitation.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum PartyAction
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Invite,
        Join,
        Decline,
        Leave,
        Kick,
    }

    public sealed partial class PartyInvitation
    {
        public EntityId Id { get; internal set; }
        public string Name { get; internal set; }

        internal static PartyInvitation FromJson(JsonReader json)
        {
            var made = new PartyInvitation();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new EntityId(json.ReadLong()); break;
                    case "name": Name = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class PartyMember
    {
        public EntityId Id { get; internal set; }
        public string Name { get; internal set; }
        public bool Online { get; internal set; }

        internal static PartyMember FromJson(JsonReader json)
        {
            var made = new PartyMember();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new EntityId(json.ReadLong()); break;
                    case "name": Name = json.ReadString(); break;
                    case "online": Online = json.ReadBool(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class PickupReply
    {
        public string TemplateId { get; internal set; }
        public string DisplayName { get; internal set; }
        public int Quantity { get; internal set; }

        internal static PickupReply FromJson(JsonReader json)
        {
            var made = new PickupReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "template_id": TemplateId = json.ReadString(); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    case "quantity": Quantity = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class PingReply
    {
        public long Tick { get; internal set; }

        internal static PingReply FromJson(JsonReader json)
        {
            var made = new PingReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "tick": Tick = json.ReadLong(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public partial struct Place
    {
        public double X { get; internal set; }
        public double Y { get; internal set; }
        public int Level { get; internal set; }

        internal static Place FromJson(JsonReader json)
        {
            var made = new Place();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "x": X = json.ReadDouble(); break;
                    case "y": Y = json.ReadDouble(); break;
                    case "level": Level = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class PricedStack
    {
        /// <summary>What an op's <c>item</c> names.</summary>
        public ItemId Id { get; internal set; }
        /// <summary>What it is, and how many.</summary>
        public string TemplateId { get; internal set; }
        public string DisplayName { get; internal set; }
        public int Quantity { get; internal set; }
        /// <summary>Only a unique item has any.</summary>
        public JsonValue Props { get; internal set; } = JsonValue.Null;
        /// <summary>For what can be worn: where, and whether it is.</summary>
        public string Slot { get; internal set; }
        public bool Worn { get; internal set; }
        /// <summary>What wearing it gives, in words.</summary>
        public string Bonuses { get; internal set; }
        /// <summary>What its wearer must be, in words.</summary>
        public string Requires { get; internal set; }
        /// <summary>True if it has an effect or a script for <c>use</c>.</summary>
        public bool Usable { get; internal set; }
        /// <summary>Of a bag, in stacks. <c>open_bag</c> shows what it holds.</summary>
        public int? Capacity { get; internal set; }
        /// <summary>For one.</summary>
        public int Price { get; internal set; }

        internal static PricedStack FromJson(JsonReader json)
        {
            var made = new PricedStack();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new ItemId(json.ReadLong()); break;
                    case "template_id": TemplateId = json.ReadString(); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    case "quantity": Quantity = json.ReadInt(); break;
                    case "props": Props = json.ReadValue(); break;
                    case "slot": Slot = json.ReadString(); break;
                    case "worn": Worn = json.ReadBool(); break;
                    case "bonuses": Bonuses = json.ReadString(); break;
                    case "requires": Requires = json.ReadString(); break;
                    case "usable": Usable = json.ReadBool(); break;
                    case "capacity": Capacity = json.ReadInt(); break;
                    case "price": Price = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class Quest
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public QuestStatus Status { get; internal set; }
        public string Description { get; internal set; }
        /// <summary>What to do now.</summary>
        public string Text { get; internal set; }
        /// <summary>Counting from 1.</summary>
        public int Stage { get; internal set; }
        public int Stages { get; internal set; }
        public IReadOnlyList<Objective> Objectives { get; internal set; } = Array.Empty<Objective>();
        /// <summary>In words.</summary>
        public string Reward { get; internal set; }

        internal static Quest FromJson(JsonReader json)
        {
            var made = new Quest();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "status": Status = (QuestStatus)Choices.Read(WireNames.QuestStatus, json.ReadString()); break;
                    case "description": Description = json.ReadString(); break;
                    case "text": Text = json.ReadString(); break;
                    case "stage": Stage = json.ReadInt(); break;
                    case "stages": Stages = json.ReadInt(); break;
                    case "objectives": Objectives = json.ReadList(item => Objective.FromJson(item)); break;
                    case "reward": Reward = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>What to show over an NPC.</summary>
    public sealed partial class QuestMark
    {
        public EntityId Id { get; internal set; }
        public QuestMarkKind Mark { get; internal set; }

        internal static QuestMark FromJson(JsonReader json)
        {
            var made = new QuestMark();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new EntityId(json.ReadLong()); break;
                    case "mark": Mark = (QuestMarkKind)Choices.Read(WireNames.QuestMarkKind, json.ReadString()); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum QuestMarkKind
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Waiting,
        Offer,
        Ready,
    }

    public enum QuestStatus
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Active,
        Ready,
        Done,
        Abandoned,
    }

    public sealed partial class Recipe
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public IReadOnlyList<Amount> Ingredients { get; internal set; } = Array.Empty<Amount>();
        public IReadOnlyList<Amount> Makes { get; internal set; } = Array.Empty<Amount>();
        /// <summary>The name of the object that it needs.</summary>
        public string Station { get; internal set; }
        /// <summary>How often you can follow it here and now.</summary>
        public int Possible { get; internal set; }

        internal static Recipe FromJson(JsonReader json)
        {
            var made = new Recipe();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "ingredients": Ingredients = json.ReadList(item => Amount.FromJson(item)); break;
                    case "makes": Makes = json.ReadList(item => Amount.FromJson(item)); break;
                    case "station": Station = json.ReadString(); break;
                    case "possible": Possible = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>The recipes that you know. It also comes when you use a station, and after each craft.</summary>
    public sealed partial class RecipesMessage : ServerMessage
    {
        public IReadOnlyList<Recipe> Recipes { get; internal set; } = Array.Empty<Recipe>();

        internal static RecipesMessage FromJson(JsonReader json)
        {
            var made = new RecipesMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "recipes": Recipes = json.ReadList(item => Recipe.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class Refusal
    {
        public ErrorCode Code { get; internal set; }
        /// <summary>A sentence for the player.</summary>
        public string Message { get; internal set; }

        internal static Refusal FromJson(JsonReader json)
        {
            var made = new Refusal();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "code": Code = (ErrorCode)Choices.Read(WireNames.ErrorCode, json.ReadString()); break;
                    case "message": Message = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>The answer to one request.</summary>
    public sealed partial class ReplyHeader
    {
        public long? Id { get; internal set; }
        public bool Ok { get; internal set; }
        public Refusal Error { get; internal set; }

        internal static ReplyHeader FromJson(JsonReader json)
        {
            var made = new ReplyHeader();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadLong(); break;
                    case "ok": Ok = json.ReadBool(); break;
                    case "error": Error = Refusal.FromJson(json); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>Mana, or another of a world's resources.</summary>
    public sealed partial class ResourceState
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        /// <summary>At the frame's tick. Only whole units can be spent.</summary>
        public double Value { get; internal set; }
        public int Max { get; internal set; }
        /// <summary>It goes on changing by this, between 0 and <c>max</c>, with no more news.</summary>
        public double PerSecond { get; internal set; }
        public string Color { get; internal set; }

        internal static ResourceState FromJson(JsonReader json)
        {
            var made = new ResourceState();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "value": Value = json.ReadDouble(); break;
                    case "max": Max = json.ReadInt(); break;
                    case "per_second": PerSecond = json.ReadDouble(); break;
                    case "color": Color = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum Role
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Player,
        Builder,
        Gm,
        Admin,
    }

    public sealed partial class Room
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public int Level { get; internal set; }
        public int X1 { get; internal set; }
        public int Y1 { get; internal set; }
        public int X2 { get; internal set; }
        public int Y2 { get; internal set; }

        internal static Room FromJson(JsonReader json)
        {
            var made = new Room();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "level": Level = json.ReadInt(); break;
                    case "x1": X1 = json.ReadInt(); break;
                    case "y1": Y1 = json.ReadInt(); break;
                    case "x2": X2 = json.ReadInt(); break;
                    case "y2": Y2 = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum Season
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Spring,
        Summer,
        Autumn,
        Winter,
    }

    /// <summary>What a shop <c>sells</c>, which of your stacks it <c>buys</c>, and what you can <c>buy_back</c>. It comes again after each of your deals.</summary>
    public sealed partial class ShopMessage : ServerMessage
    {
        public EntityId Npc { get; internal set; }
        public string Name { get; internal set; }
        public string Currency { get; internal set; }
        public string CurrencyName { get; internal set; }
        public IReadOnlyList<Ware> Sells { get; internal set; } = Array.Empty<Ware>();
        public IReadOnlyList<PricedStack> Buys { get; internal set; } = Array.Empty<PricedStack>();
        public IReadOnlyList<PricedStack> BuyBack { get; internal set; } = Array.Empty<PricedStack>();

        internal static ShopMessage FromJson(JsonReader json)
        {
            var made = new ShopMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "npc": Npc = new EntityId(json.ReadLong()); break;
                    case "name": Name = json.ReadString(); break;
                    case "currency": Currency = json.ReadString(); break;
                    case "currency_name": CurrencyName = json.ReadString(); break;
                    case "sells": Sells = json.ReadList(item => Ware.FromJson(item)); break;
                    case "buys": Buys = json.ReadList(item => PricedStack.FromJson(item)); break;
                    case "buy_back": BuyBack = json.ReadList(item => PricedStack.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>A projectile has hit something there.</summary>
    public sealed partial class ShotEndEvent : FrameEvent
    {
        public long Id { get; internal set; }
        public double X { get; internal set; }
        public double Y { get; internal set; }
        public double Z { get; internal set; }

        internal static ShotEndEvent FromJson(JsonReader json)
        {
            var made = new ShotEndEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadLong(); break;
                    case "x": X = json.ReadDouble(); break;
                    case "y": Y = json.ReadDouble(); break;
                    case "z": Z = json.ReadDouble(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>A projectile's course from <c>tick</c> on, in place of any earlier one with its <c>id</c>. <c>gravity</c> pulls down, in metres a second squared. It is gone at <c>ends_at</c>, if no <c>shot_end</c> comes first.</summary>
    public sealed partial class ShotEvent : FrameEvent
    {
        public long Id { get; internal set; }
        public string Look { get; internal set; }
        public long Tick { get; internal set; }
        public long EndsAt { get; internal set; }
        public double X { get; internal set; }
        public double Y { get; internal set; }
        public double Z { get; internal set; }
        public double Vx { get; internal set; }
        public double Vy { get; internal set; }
        public double Vz { get; internal set; }
        public double Gravity { get; internal set; }
        public double Radius { get; internal set; }
        public int Level { get; internal set; }
        public bool ByPlayer { get; internal set; }

        internal static ShotEvent FromJson(JsonReader json)
        {
            var made = new ShotEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadLong(); break;
                    case "look": Look = json.ReadString(); break;
                    case "tick": Tick = json.ReadLong(); break;
                    case "ends_at": EndsAt = json.ReadLong(); break;
                    case "x": X = json.ReadDouble(); break;
                    case "y": Y = json.ReadDouble(); break;
                    case "z": Z = json.ReadDouble(); break;
                    case "vx": Vx = json.ReadDouble(); break;
                    case "vy": Vy = json.ReadDouble(); break;
                    case "vz": Vz = json.ReadDouble(); break;
                    case "gravity": Gravity = json.ReadDouble(); break;
                    case "radius": Radius = json.ReadDouble(); break;
                    case "level": Level = json.ReadInt(); break;
                    case "by_player": ByPlayer = json.ReadBool(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class SkyReport
    {
        public TimeOfDay Time { get; internal set; }
        public Season Season { get; internal set; }
        public Weather Weather { get; internal set; }
        /// <summary>Out of doors.</summary>
        public int Light { get; internal set; }

        internal static SkyReport FromJson(JsonReader json)
        {
            var made = new SkyReport();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "time": Time = (TimeOfDay)Choices.Read(WireNames.TimeOfDay, json.ReadString()); break;
                    case "season": Season = (Season)Choices.Read(WireNames.Season, json.ReadString()); break;
                    case "weather": Weather = (Weather)Choices.Read(WireNames.Weather, json.ReadString()); break;
                    case "light": Light = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>What a Tiled map's tiles look like.</summary>
    public sealed partial class SpaceArt
    {
        /// <summary>A cell's size in pixels.</summary>
        public int TileWidth { get; internal set; }
        public int TileHeight { get; internal set; }
        /// <summary>The order in which a layer's tiles are drawn.</summary>
        public bool RightToLeft { get; internal set; }
        public bool BottomToTop { get; internal set; }
        /// <summary>Whether night and weather are drawn over it.</summary>
        public bool ShowsSky { get; internal set; }
        /// <summary>The colour behind all layers.</summary>
        public string Background { get; internal set; }
        /// <summary>Bottom first.</summary>
        public IReadOnlyList<ArtLayer> Layers { get; internal set; } = Array.Empty<ArtLayer>();
        /// <summary>In order of <c>first</c>.</summary>
        public IReadOnlyList<Tileset> Tilesets { get; internal set; } = Array.Empty<Tileset>();
        /// <summary>Each replaces a <c>tile</c> by its <c>frames</c>, in a loop.</summary>
        public IReadOnlyList<TileAnimation> Animations { get; internal set; } = Array.Empty<TileAnimation>();

        internal static SpaceArt FromJson(JsonReader json)
        {
            var made = new SpaceArt();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "tile_width": TileWidth = json.ReadInt(); break;
                    case "tile_height": TileHeight = json.ReadInt(); break;
                    case "right_to_left": RightToLeft = json.ReadBool(); break;
                    case "bottom_to_top": BottomToTop = json.ReadBool(); break;
                    case "shows_sky": ShowsSky = json.ReadBool(); break;
                    case "background": Background = json.ReadString(); break;
                    case "layers": Layers = json.ReadList(item => ArtLayer.FromJson(item)); break;
                    case "tilesets": Tilesets = json.ReadList(item => Tileset.FromJson(item)); break;
                    case "animations": Animations = json.ReadList(item => TileAnimation.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum SpaceKind
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Map,
        Interior,
    }

    /// <summary>The space that the player is in. Forget all terrain when this comes.</summary>
    public sealed partial class SpaceMessage : ServerMessage
    {
        /// <summary>Which space it is.</summary>
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public SpaceKind Kind { get; internal set; }
        /// <summary>Its size in cells. A wilderness may be 2,400,000 wide.</summary>
        public int Width { get; internal set; }
        public int Height { get; internal set; }
        /// <summary>Its north-west cell. A wilderness may begin below 0.</summary>
        public int X { get; internal set; }
        public int Y { get; internal set; }
        /// <summary>Whether players can hurt each other here.</summary>
        public bool Pvp { get; internal set; }
        /// <summary>The rules for players.</summary>
        public double Speed { get; internal set; }
        public int PackSize { get; internal set; }
        public bool Swimming { get; internal set; }
        /// <summary>The kinds of ground. Several may share an id. <c>movement</c> is <c>land</c>, <c>water</c>, <c>both</c> or <c>none</c>, and speed on it is divided by its <c>cost</c>. One that <c>blocks_sight</c> also blocks reach.</summary>
        public IReadOnlyList<TerrainKind> Terrains { get; internal set; } = Array.Empty<TerrainKind>();
        /// <summary>Where <c>exit</c> works.</summary>
        public Place? Entrance { get; internal set; }
        /// <summary>For a Tiled map: its layers and tilesets.</summary>
        public SpaceArt Art { get; internal set; }

        internal static SpaceMessage FromJson(JsonReader json)
        {
            var made = new SpaceMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "kind": Kind = (SpaceKind)Choices.Read(WireNames.SpaceKind, json.ReadString()); break;
                    case "width": Width = json.ReadInt(); break;
                    case "height": Height = json.ReadInt(); break;
                    case "x": X = json.ReadInt(); break;
                    case "y": Y = json.ReadInt(); break;
                    case "pvp": Pvp = json.ReadBool(); break;
                    case "speed": Speed = json.ReadDouble(); break;
                    case "pack_size": PackSize = json.ReadInt(); break;
                    case "swimming": Swimming = json.ReadBool(); break;
                    case "terrains": Terrains = json.ReadList(item => TerrainKind.FromJson(item)); break;
                    case "entrance": Entrance = Place.FromJson(json); break;
                    case "art": Art = SpaceArt.FromJson(json); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary><c>target</c> cannot act until <c>ends_at</c>.</summary>
    public sealed partial class StaggerEvent : FrameEvent
    {
        public EntityId Target { get; internal set; }
        public long EndsAt { get; internal set; }

        internal static StaggerEvent FromJson(JsonReader json)
        {
            var made = new StaggerEvent();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "target": Target = new EntityId(json.ReadLong()); break;
                    case "ends_at": EndsAt = json.ReadLong(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>All that one of your private storages holds now, such as <c>lost_and_found</c>.</summary>
    public sealed partial class StorageMessage : ServerMessage
    {
        public string Name { get; internal set; }
        public IReadOnlyList<ItemStack> Items { get; internal set; } = Array.Empty<ItemStack>();

        internal static StorageMessage FromJson(JsonReader json)
        {
            var made = new StorageMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "name": Name = json.ReadString(); break;
                    case "items": Items = json.ReadList(item => ItemStack.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class TakeReply
    {
        public string TemplateId { get; internal set; }
        public string DisplayName { get; internal set; }
        public int Quantity { get; internal set; }

        internal static TakeReply FromJson(JsonReader json)
        {
            var made = new TakeReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "template_id": TemplateId = json.ReadString(); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    case "quantity": Quantity = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class TerrainKind
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        public TerrainMovement Movement { get; internal set; }
        /// <summary>Speed on it is divided by this.</summary>
        public double Cost { get; internal set; }
        public string Color { get; internal set; }
        /// <summary>One that does also blocks reach.</summary>
        public bool BlocksSight { get; internal set; }

        internal static TerrainKind FromJson(JsonReader json)
        {
            var made = new TerrainKind();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "movement": Movement = (TerrainMovement)Choices.Read(WireNames.TerrainMovement, json.ReadString()); break;
                    case "cost": Cost = json.ReadDouble(); break;
                    case "color": Color = json.ReadString(); break;
                    case "blocks_sight": BlocksSight = json.ReadBool(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>Chunks that have come into view.</summary>
    public sealed partial class TerrainMessage : ServerMessage
    {
        public IReadOnlyList<Chunk> Chunks { get; internal set; } = Array.Empty<Chunk>();

        internal static TerrainMessage FromJson(JsonReader json)
        {
            var made = new TerrainMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "chunks": Chunks = json.ReadList(item => Chunk.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum TerrainMovement
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        None,
        Land,
        Water,
        Both,
    }

    /// <summary>Text for the player, to be shown as plain text.</summary>
    public sealed partial class TextMessage : ServerMessage
    {
        public MessageChannel Channel { get; internal set; }
        public string Text { get; internal set; }
        public IReadOnlyList<TextSpan> Spans { get; internal set; } = Array.Empty<TextSpan>();
        public EntityId? Speaker { get; internal set; }
        public string Said { get; internal set; }
        public Closing? Closing { get; internal set; }
        /// <summary>The player who wrote a tell, an emote or a line on a channel.</summary>
        public string From { get; internal set; }
        /// <summary>Whom a tell is for.</summary>
        public string To { get; internal set; }
        /// <summary>The name of a channel that a script has made.</summary>
        public string Group { get; internal set; }
        /// <summary>True if <c>from</c> is a game master or an admin.</summary>
        public bool ByStaff { get; internal set; }

        internal static TextMessage FromJson(JsonReader json)
        {
            var made = new TextMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "channel": Channel = (MessageChannel)Choices.Read(WireNames.MessageChannel, json.ReadString()); break;
                    case "text": Text = json.ReadString(); break;
                    case "spans": Spans = json.ReadList(item => TextSpan.FromJson(item)); break;
                    case "speaker": Speaker = new EntityId(json.ReadLong()); break;
                    case "said": Said = json.ReadString(); break;
                    case "closing": Closing = (Closing)Choices.Read(WireNames.Closing, json.ReadString()); break;
                    case "from": From = json.ReadString(); break;
                    case "to": To = json.ReadString(); break;
                    case "group": Group = json.ReadString(); break;
                    case "by_staff": ByStaff = json.ReadBool(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>Part of a text.</summary>
    public sealed partial class TextSpan
    {
        public string Text { get; internal set; }
        public TextSpanStyle? Style { get; internal set; }
        /// <summary>What a click on it types.</summary>
        public string Command { get; internal set; }
        public string Color { get; internal set; }

        internal static TextSpan FromJson(JsonReader json)
        {
            var made = new TextSpan();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "text": Text = json.ReadString(); break;
                    case "style": Style = (TextSpanStyle)Choices.Read(WireNames.TextSpanStyle, json.ReadString()); break;
                    case "command": Command = json.ReadString(); break;
                    case "color": Color = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum TextSpanStyle
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Plain,
        Title,
        Exit,
        Item,
        Npc,
        Player,
        Weather,
        Detail,
        Warning,
        Dim,
        Map,
    }

    public sealed partial class TileAnimation
    {
        public int Tile { get; internal set; }
        public IReadOnlyList<TileFrame> Frames { get; internal set; } = Array.Empty<TileFrame>();

        internal static TileAnimation FromJson(JsonReader json)
        {
            var made = new TileAnimation();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "tile": Tile = json.ReadInt(); break;
                    case "frames": Frames = json.ReadList(item => TileFrame.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class TileFrame
    {
        public int Tile { get; internal set; }
        public int Milliseconds { get; internal set; }

        internal static TileFrame FromJson(JsonReader json)
        {
            var made = new TileFrame();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "tile": Tile = json.ReadInt(); break;
                    case "milliseconds": Milliseconds = json.ReadInt(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>Tiles of one size in one image.</summary>
    public sealed partial class Tileset
    {
        /// <summary>The number of its first tile, and how many follow row by row.</summary>
        public int First { get; internal set; }
        public int Count { get; internal set; }
        /// <summary>A path below the server's address. What it gives never changes. Absent if the image is missing.</summary>
        public string Image { get; internal set; }
        /// <summary>A colour of the image that is not drawn.</summary>
        public string Transparent { get; internal set; }
        /// <summary>Where the first tile is in the image, and each tile's size there.</summary>
        public int X { get; internal set; }
        public int Y { get; internal set; }
        public int Width { get; internal set; }
        public int Height { get; internal set; }
        /// <summary>The tiles in a row of the image, and the pixels between two.</summary>
        public int Columns { get; internal set; }
        public int Spacing { get; internal set; }
        /// <summary>A tile's size on the map. It stands on its cell's bottom left corner.</summary>
        public double DrawnWidth { get; internal set; }
        public double DrawnHeight { get; internal set; }
        /// <summary>How far it is moved from there.</summary>
        public double OffsetX { get; internal set; }
        public double OffsetY { get; internal set; }

        internal static Tileset FromJson(JsonReader json)
        {
            var made = new Tileset();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "first": First = json.ReadInt(); break;
                    case "count": Count = json.ReadInt(); break;
                    case "image": Image = json.ReadString(); break;
                    case "transparent": Transparent = json.ReadString(); break;
                    case "x": X = json.ReadInt(); break;
                    case "y": Y = json.ReadInt(); break;
                    case "width": Width = json.ReadInt(); break;
                    case "height": Height = json.ReadInt(); break;
                    case "columns": Columns = json.ReadInt(); break;
                    case "spacing": Spacing = json.ReadInt(); break;
                    case "drawn_width": DrawnWidth = json.ReadDouble(); break;
                    case "drawn_height": DrawnHeight = json.ReadDouble(); break;
                    case "offset_x": OffsetX = json.ReadDouble(); break;
                    case "offset_y": OffsetY = json.ReadDouble(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum TimeOfDay
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Dawn,
        Morning,
        Noon,
        Afternoon,
        Dusk,
        Evening,
        Night,
        Midnight,
    }

    public sealed partial class TradeInvitation
    {
        public EntityId Id { get; internal set; }
        public string Name { get; internal set; }

        internal static TradeInvitation FromJson(JsonReader json)
        {
            var made = new TradeInvitation();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new EntityId(json.ReadLong()); break;
                    case "name": Name = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>Your trade whenever it changes: <c>mine</c>, <c>theirs</c> and the <c>offer</c> that <c>accept</c> names. With no <c>offer</c> you are in none. <c>requests</c> lists who has asked for one.</summary>
    public sealed partial class TradeMessage : ServerMessage
    {
        public long? Offer { get; internal set; }
        public TradeSide Mine { get; internal set; }
        public TradeSide Theirs { get; internal set; }
        public IReadOnlyList<TradeInvitation> Requests { get; internal set; } = Array.Empty<TradeInvitation>();

        internal static TradeMessage FromJson(JsonReader json)
        {
            var made = new TradeMessage();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "offer": Offer = json.ReadLong(); break;
                    case "mine": Mine = TradeSide.FromJson(json); break;
                    case "theirs": Theirs = TradeSide.FromJson(json); break;
                    case "requests": Requests = json.ReadList(item => TradeInvitation.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class TradeSide
    {
        public EntityId Id { get; internal set; }
        public string Name { get; internal set; }
        public IReadOnlyList<OfferedStack> Items { get; internal set; } = Array.Empty<OfferedStack>();
        public bool Accepted { get; internal set; }

        internal static TradeSide FromJson(JsonReader json)
        {
            var made = new TradeSide();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = new EntityId(json.ReadLong()); break;
                    case "name": Name = json.ReadString(); break;
                    case "items": Items = json.ReadList(item => OfferedStack.FromJson(item)); break;
                    case "accepted": Accepted = json.ReadBool(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class UpgradeReply
    {
        public string Token { get; internal set; }

        internal static UpgradeReply FromJson(JsonReader json)
        {
            var made = new UpgradeReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "token": Token = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class UseReply
    {
        public string Text { get; internal set; }
        public IReadOnlyList<TextSpan> Spans { get; internal set; } = Array.Empty<TextSpan>();

        internal static UseReply FromJson(JsonReader json)
        {
            var made = new UseReply();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "text": Text = json.ReadString(); break;
                    case "spans": Spans = json.ReadList(item => TextSpan.FromJson(item)); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class Ware
    {
        public string TemplateId { get; internal set; }
        public string DisplayName { get; internal set; }
        /// <summary>For one.</summary>
        public int Price { get; internal set; }
        public int? Stock { get; internal set; }
        public string Bonuses { get; internal set; }

        internal static Ware FromJson(JsonReader json)
        {
            var made = new Ware();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "template_id": TemplateId = json.ReadString(); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    case "price": Price = json.ReadInt(); break;
                    case "stock": Stock = json.ReadInt(); break;
                    case "bonuses": Bonuses = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public enum Weather
    {
        /// <summary>A value that is newer than this SDK.</summary>
        Unknown,
        Clear,
        Cloudy,
        Rain,
        Storm,
        Snow,
        Fog,
        Wind,
    }

    /// <summary>The reply to an op that enters the world.</summary>
    public sealed partial class Welcome
    {
        /// <summary>Your character's id.</summary>
        public EntityId Entity { get; internal set; }
        /// <summary>For <c>resume</c>. Keep it secret.</summary>
        public string Token { get; internal set; }
        /// <summary>The account's name and role.</summary>
        public string Name { get; internal set; }
        public Role Role { get; internal set; }
        /// <summary>The protocol's version, which is 1.</summary>
        public int Protocol { get; internal set; }
        /// <summary>The current tick.</summary>
        public long Tick { get; internal set; }
        /// <summary>Ticks a second, which is 30.</summary>
        public int TickRate { get; internal set; }
        /// <summary>Your speed over plain ground.</summary>
        public double Speed { get; internal set; }
        /// <summary>The id of the space that you are in.</summary>
        public string Space { get; internal set; }
        /// <summary>The world's name.</summary>
        public string World { get; internal set; }

        internal static Welcome FromJson(JsonReader json)
        {
            var made = new Welcome();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "entity": Entity = new EntityId(json.ReadLong()); break;
                    case "token": Token = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "role": Role = (Role)Choices.Read(WireNames.Role, json.ReadString()); break;
                    case "protocol": Protocol = json.ReadInt(); break;
                    case "tick": Tick = json.ReadLong(); break;
                    case "tick_rate": TickRate = json.ReadInt(); break;
                    case "speed": Speed = json.ReadDouble(); break;
                    case "space": Space = json.ReadString(); break;
                    case "world": World = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class WorldObject
    {
        public string Id { get; internal set; }
        public string Name { get; internal set; }
        /// <summary>Its picture is <c>object.</c> and this.</summary>
        public string Sprite { get; internal set; }
        public double X { get; internal set; }
        public double Y { get; internal set; }
        public int Level { get; internal set; }
        /// <summary>Of a lever: the door whose state it shows.</summary>
        public string Door { get; internal set; }

        internal static WorldObject FromJson(JsonReader json)
        {
            var made = new WorldObject();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "id": Id = json.ReadString(); break;
                    case "name": Name = json.ReadString(); break;
                    case "sprite": Sprite = json.ReadString(); break;
                    case "x": X = json.ReadDouble(); break;
                    case "y": Y = json.ReadDouble(); break;
                    case "level": Level = json.ReadInt(); break;
                    case "door": Door = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    public sealed partial class WornItem
    {
        public string TemplateId { get; internal set; }
        public string DisplayName { get; internal set; }

        internal static WornItem FromJson(JsonReader json)
        {
            var made = new WornItem();
            made.Merge(json);
            return made;
        }

        internal void Merge(JsonReader json)
        {
            for (string name = json.FirstMember(); name != null; name = json.NextMember())
            {
                switch (name)
                {
                    case "template_id": TemplateId = json.ReadString(); break;
                    case "display_name": DisplayName = json.ReadString(); break;
                    default: json.Skip(); break;
                }
            }
        }
    }

    /// <summary>Each enum's names on the wire, without its <c>Unknown</c>.</summary>
    internal static class WireNames
    {
        internal static readonly string[] AbilityTarget = { "enemy", "ally", "self" };
        internal static readonly string[] AreaShape = { "cone", "arc", "sphere", "cylinder" };
        internal static readonly string[] ArtLayerDepth = { "under", "sorted", "above" };
        internal static readonly string[] ClimbDirection = { "up", "down" };
        internal static readonly string[] Closing = { "shutdown", "replaced", "kicked", "banned", "logout", "timeout", "maintenance", "revoked" };
        internal static readonly string[] DoorAction = { "open", "close", "lock", "unlock" };
        internal static readonly string[] DoorState = { "open", "closed", "locked" };
        internal static readonly string[] EntityKind = { "player", "npc", "drop", "node" };
        internal static readonly string[] EntityStance = { "hostile", "friendly" };
        internal static readonly string[] ErrorCode = { "bad_request", "unauthorized", "forbidden", "not_found", "too_far", "pack_full", "unreachable", "rate_limited", "unavailable", "name_taken", "locked", "conflict" };
        internal static readonly string[] MessageChannel = { "say", "game", "announcement", "staff", "system", "tell", "emote", "party", "world", "group" };
        internal static readonly string[] ObjectiveKind = { "kill", "collect", "reach", "talk", "craft", "custom" };
        internal static readonly string[] PartyAction = { "invite", "join", "decline", "leave", "kick" };
        internal static readonly string[] QuestMarkKind = { "waiting", "offer", "ready" };
        internal static readonly string[] QuestStatus = { "active", "ready", "done", "abandoned" };
        internal static readonly string[] Role = { "player", "builder", "gm", "admin" };
        internal static readonly string[] Season = { "spring", "summer", "autumn", "winter" };
        internal static readonly string[] SpaceKind = { "map", "interior" };
        internal static readonly string[] TerrainMovement = { "none", "land", "water", "both" };
        internal static readonly string[] TextSpanStyle = { "plain", "title", "exit", "item", "npc", "player", "weather", "detail", "warning", "dim", "map" };
        internal static readonly string[] TimeOfDay = { "dawn", "morning", "noon", "afternoon", "dusk", "evening", "night", "midnight" };
        internal static readonly string[] Weather = { "clear", "cloudy", "rain", "storm", "snow", "fog", "wind" };
    }
}
