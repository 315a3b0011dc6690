// Written by `tools/dev generate` from include/wildkeep/protocol/. Do not edit.

using System;

namespace Wildkeep
{
    internal static class BinaryEvents
    {
        internal static FrameEvent Read(ByteReader bytes)
        {
            switch (bytes.ReadByte())
            {
                case 0:
                    return FrameEvent.AnyFromJson(bytes.ReadJson());
                case 1:
                {
                    var made = new HitEvent();
                    made.Source = new EntityId(bytes.ReadUnsigned());
                    made.Target = new EntityId(bytes.ReadUnsigned());
                    made.Damage = (int)bytes.ReadSigned();
                    return made;
                }
                case 2:
                {
                    var made = new DeathEvent();
                    made.Target = new EntityId(bytes.ReadUnsigned());
                    return made;
                }
                case 3:
                {
                    var made = new ShotEvent();
                    made.Id = bytes.ReadUnsigned();
                    made.Look = bytes.ReadText();
                    made.Tick = bytes.ReadUnsigned();
                    made.EndsAt = made.Tick + bytes.ReadUnsigned();
                    made.X = Units.Metres(bytes.ReadSigned());
                    made.Y = Units.Metres(bytes.ReadSigned());
                    made.Z = Units.Metres(bytes.ReadSigned());
                    made.Vx = Units.Metres(bytes.ReadSigned());
                    made.Vy = Units.Metres(bytes.ReadSigned());
                    made.Vz = Units.Metres(bytes.ReadSigned());
                    made.Gravity = Units.Metres(bytes.ReadSigned());
                    made.Radius = Units.Metres(bytes.ReadSigned());
                    made.Level = (int)bytes.ReadSigned();
                    made.ByPlayer = bytes.ReadByte() != 0;
                    return made;
                }
                case 4:
                {
                    var made = new ShotEndEvent();
                    made.Id = bytes.ReadUnsigned();
                    made.X = Units.Metres(bytes.ReadSigned());
                    made.Y = Units.Metres(bytes.ReadSigned());
                    made.Z = Units.Metres(bytes.ReadSigned());
                    return made;
                }
                case 5:
                {
                    var made = new CastEvent();
                    made.Source = new EntityId(bytes.ReadUnsigned());
                    made.Target = new EntityId(bytes.ReadUnsigned());
                    if (made.Target == default(EntityId)) made.Target = null;
                    made.Ability = bytes.ReadText();
                    made.Name = bytes.ReadText();
                    made.Yaw = Units.Radians(bytes.ReadSigned());
                    made.LandsAt = bytes.ReadUnsigned();
                    made.EndsAt = bytes.ReadUnsigned();
                    made.ReadyAt = bytes.ReadUnsigned();
                    return made;
                }
                case 6:
                {
                    var made = new AreaEvent();
                    made.Source = new EntityId(bytes.ReadUnsigned());
                    if (made.Source == default(EntityId)) made.Source = null;
                    made.Ability = bytes.ReadText();
                    made.Shape = (AreaShape)Choices.Read(WireNames.AreaShape, bytes.ReadUnsigned());
                    made.X = Units.Metres(bytes.ReadSigned());
                    made.Y = Units.Metres(bytes.ReadSigned());
                    made.Z = Units.Metres(bytes.ReadSigned());
                    made.Level = (int)bytes.ReadSigned();
                    made.Yaw = Units.Radians(bytes.ReadSigned());
                    made.Angle = Units.Radians(bytes.ReadSigned());
                    made.Range = Units.Metres(bytes.ReadSigned());
                    made.Thickness = Units.Metres(bytes.ReadSigned());
                    made.Height = Units.Metres(bytes.ReadSigned());
                    made.LandsAt = bytes.ReadUnsigned();
                    made.EndsAt = bytes.ReadUnsigned();
                    made.ByPlayer = bytes.ReadByte() != 0;
                    return made;
                }
                default:
                    throw new FormatException("An event has an unknown form.");
            }
        }
    }
}
