using System;
using System.Collections.Generic;
using System.Linq;

namespace Wildkeep
{
    /// <summary>One thing to draw. Its place and size are in pixels, from cell 0, 0.</summary>
    public struct PlacedTile
    {
        public double X { get; internal set; }
        public double Y { get; internal set; }
        public double Width { get; internal set; }
        public double Height { get; internal set; }

        public Tileset Tileset { get; internal set; }

        /// <summary>Where it is in the tileset's image. Its size there is the tileset's.</summary>
        public int SourceX { get; internal set; }
        public int SourceY { get; internal set; }

        /// <summary>It is flipped along its diagonal first.</summary>
        public bool FlippedDiagonally { get; internal set; }
        public bool FlippedAcross { get; internal set; }
        public bool FlippedDown { get; internal set; }

        /// <summary>Radians clockwise, about its top left corner.</summary>
        public double Rotation { get; internal set; }

        public double Opacity { get; internal set; }

        /// <summary>In a sorted layer, it covers whoever has a smaller y than this, in metres.</summary>
        public double SortY { get; internal set; }

        /// <summary>The time at which its animation shows another frame. Infinite if it has none.</summary>
        public double Until { get; internal set; }
    }

    /// <summary>The layers of a Tiled map, and what to draw of a chunk where.</summary>
    public sealed class ArtMap
    {
        const int Size = Protocol.ChunkSize;
        const int Flips = 8;

        /// <summary>Metres above a picture's foot, so that whoever stands right at it is in front.</summary>
        const double PictureSetBack = 0.25;

        readonly Dictionary<int, IReadOnlyList<TileFrame>> animations = new Dictionary<int, IReadOnlyList<TileFrame>>();

        internal ArtMap(SpaceArt about)
        {
            About = about;
            foreach (TileAnimation animation in about.Animations)
                animations[animation.Tile] = animation.Frames;
        }

        public SpaceArt About { get; }

        /// <summary>Bottom first.</summary>
        public IReadOnlyList<ArtLayer> Layers => About.Layers;

        /// <summary>The flipped tile of each of a chunk's cells in a layer, row by row; 0 for none.</summary>
        public int[] TilesOf(Chunk chunk, int layer)
        {
            LayerTiles found = chunk.Tiles.FirstOrDefault(tiles => tiles.Layer == layer);
            return TerrainMap.Expand(found?.Runs ?? Array.Empty<int>(), count => count, 0);
        }

        /// <summary>
        /// What a layer has in a chunk, in the order of drawing. A picture is listed for each chunk that it reaches
        /// into. <paramref name="time"/> is in milliseconds, on any clock.
        /// </summary>
        public IEnumerable<PlacedTile> Placed(Chunk chunk, int layer, double time = 0)
        {
            int[] tiles = TilesOf(chunk, layer);
            for (int i = 0; i < tiles.Length; i++)
            {
                int column = About.RightToLeft ? Size - 1 - i % Size : i % Size;
                int row = About.BottomToTop ? Size - 1 - i / Size : i / Size;
                if (!TryLook(layer, tiles[row * Size + column], time, out PlacedTile tile))
                    continue;
                tile.X += (chunk.X + column) * (double)About.TileWidth + Layers[layer].OffsetX;
                tile.Y += (chunk.Y + row) * (double)About.TileHeight + Layers[layer].OffsetY;
                tile.SortY = chunk.Y + row + Layers[layer].OffsetY / About.TileHeight;
                yield return tile;
            }
            foreach (ArtPicture picture in chunk.Pictures)
            {
                if (picture.Layer != layer || !TryLook(layer, picture.Tile, time, out PlacedTile tile))
                    continue;
                tile.X = picture.X;
                tile.Y = picture.Y;
                tile.Width = picture.Width;
                tile.Height = picture.Height;
                tile.Rotation = picture.Rotation;
                tile.Opacity *= picture.Opacity;
                double foot = picture.Y + Math.Max(0, picture.Width * Math.Sin(picture.Rotation)) +
                    Math.Max(0, picture.Height * Math.Cos(picture.Rotation));
                tile.SortY = foot / About.TileHeight - PictureSetBack;
                yield return tile;
            }
        }

        /// <summary>The tile that is shown at a time, and when that ends.</summary>
        int FrameOf(int tile, double time, out double until)
        {
            until = double.PositiveInfinity;
            if (!animations.TryGetValue(tile, out IReadOnlyList<TileFrame> frames) || frames.Count == 0)
                return tile;
            double length = frames.Sum(frame => (double)frame.Milliseconds);
            if (length == 0)
                return frames[0].Tile;
            until = Math.Floor(time / length) * length;
            foreach (TileFrame frame in frames)
            {
                until += frame.Milliseconds;
                if (time < until)
                    return frame.Tile;
            }
            return frames[0].Tile;
        }

        /// <summary>In cell 0, 0 of a layer with no offset.</summary>
        bool TryLook(int layer, int flipped, double time, out PlacedTile placed)
        {
            placed = default(PlacedTile);
            if (flipped == 0)
                return false;
            int tile = FrameOf(flipped / Flips, time, out double until);
            Tileset tileset = About.Tilesets.FirstOrDefault(set => tile >= set.First && tile < set.First + set.Count);
            if (tileset == null)
                return false;
            bool diagonally = (flipped & 1) != 0;
            double height = diagonally ? tileset.DrawnWidth : tileset.DrawnHeight;
            placed = new PlacedTile
            {
                X = tileset.OffsetX,
                Y = tileset.OffsetY + About.TileHeight - height,
                Width = diagonally ? tileset.DrawnHeight : tileset.DrawnWidth,
                Height = height,
                Tileset = tileset,
                SourceX = tileset.X + (tile - tileset.First) % tileset.Columns * (tileset.Width + tileset.Spacing),
                SourceY = tileset.Y + (tile - tileset.First) / tileset.Columns * (tileset.Height + tileset.Spacing),
                FlippedDiagonally = diagonally,
                FlippedAcross = (flipped & 4) != 0,
                FlippedDown = (flipped & 2) != 0,
                Opacity = Layers[layer].Opacity,
                Until = until,
            };
            return true;
        }
    }
}
