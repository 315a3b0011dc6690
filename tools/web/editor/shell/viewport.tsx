// A canvas that pans and zooms, with the mouse, a trackpad or fingers.

import type { Point } from "@wildkeep/sdk";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { penFor, type Pen } from "../../client/draw/paint.js";
import type { Camera } from "./camera.js";
import { IconButton } from "./icons.js";

/** What a press does until it is let go. Points are in metres. */
export interface Gesture {
  move?(point: Point, event: PointerEvent): void;
  end?(point: Point, event: PointerEvent): void;
  cancel?(): void;
}

interface ViewportProps {
  camera: Camera;
  label: string;
  /** Called after each render and each move of the camera, at most once a frame. The pen's units are CSS pixels. */
  draw: (pen: Pen) => void;
  /** Without a gesture, the press pans. The middle and right buttons always do. */
  onPress?: (point: Point, event: PointerEvent) => Gesture | undefined;
  /** A press that panned nowhere. */
  onClick?: (point: Point, event: PointerEvent) => void;
  onDoubleClick?: (point: Point) => void;
  onHover?: (point: Point | undefined) => void;
  onFit?: () => void;
  cursor?: string;
  /** Laid over the canvas. */
  children?: ComponentChildren;
}

const CLICK_SLACK = 4;
const ZOOM_STEP = 1.5;

function pixelOf(event: MouseEvent, canvas: HTMLCanvasElement): Point {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** Turns pointer events into pans, pinches and the owner's gestures. */
class Pointers {
  private readonly down = new Map<number, Point>();
  private gesture: Gesture | undefined;
  private travelled = 0;

  constructor(private readonly props: { current: ViewportProps }) {}

  press(event: PointerEvent, pixel: Point): void {
    const { camera, onPress } = this.props.current;
    this.cancel();
    this.down.set(event.pointerId, pixel);
    const first = this.down.size === 1 && event.button === 0;
    this.travelled = first ? 0 : Infinity;
    this.gesture = first ? onPress?.(camera.toWorld(pixel), event) : undefined;
  }

  move(event: PointerEvent, pixel: Point): void {
    const { camera, onHover } = this.props.current;
    const last = this.down.get(event.pointerId);
    if (last) {
      this.down.set(event.pointerId, pixel);
      this.travelled += Math.hypot(pixel.x - last.x, pixel.y - last.y);
      const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
      if (this.gesture) {
        this.gesture.move?.(camera.toWorld(pixel), event);
      } else if (other) {
        const span = (point: Point) => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
        camera.zoom(span(pixel) / span(last), other);
        camera.pan((pixel.x - last.x) / 2, (pixel.y - last.y) / 2);
      } else {
        camera.pan(pixel.x - last.x, pixel.y - last.y);
      }
    }
    onHover?.(camera.toWorld(pixel));
  }

  release(event: PointerEvent, pixel: Point): void {
    const { camera, onClick } = this.props.current;
    const { gesture } = this;
    this.gesture = undefined;
    if (!this.down.delete(event.pointerId)) {
      return;
    }
    if (gesture) {
      gesture.end?.(camera.toWorld(pixel), event);
    } else if (this.travelled <= CLICK_SLACK) {
      onClick?.(camera.toWorld(pixel), event);
    }
  }

  cancel(pointerId?: number): void {
    this.gesture?.cancel?.();
    this.gesture = undefined;
    if (pointerId !== undefined) {
      this.down.delete(pointerId);
    }
  }
}

export function Viewport(props: ViewportProps) {
  const { camera, label, cursor, onFit, onHover, onDoubleClick, children } = props;
  const latest = useRef(props);
  latest.current = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const pointers = useRef(new Pointers(latest)).current;
  const frame = useRef(0);

  const paint = () => {
    frame.current = 0;
    const element = canvas.current;
    const { width, height } = latest.current.camera;
    if (!element || width === 0 || height === 0) {
      return;
    }
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (element.width !== across || element.height !== down) {
      [element.width, element.height] = [across, down];
    }
    const pen = penFor(element);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.clearRect(0, 0, width, height);
    latest.current.draw(pen);
    pen.restore();
  };
  const repaint = () => void (frame.current ||= requestAnimationFrame(paint));

  useLayoutEffect(repaint);
  useEffect(() => () => cancelAnimationFrame(frame.current), []);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) {
      return undefined;
    }
    const measure = () => camera.resize(element.clientWidth, element.clientHeight);
    const observer = new ResizeObserver(measure);
    const stop = camera.on("move", repaint);
    observer.observe(element);
    measure();
    return () => {
      observer.disconnect();
      stop();
    };
  }, [camera]);

  const wheel = (event: WheelEvent, pixel: Point) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A trackpad's pinch comes as small turns of the wheel with Ctrl held.
    camera.zoom(Math.exp(-Math.max(-60, Math.min(pixels * (event.ctrlKey ? 3 : 1), 60)) / 280), pixel);
  };

  return (
    <div class="viewport">
      <canvas
        ref={canvas}
        role="img"
        aria-label={label}
        tabIndex={0}
        style={{ cursor: cursor ?? "grab" }}
        onPointerDown={(event) => {
          event.currentTarget.focus();
          event.currentTarget.setPointerCapture(event.pointerId);
          pointers.press(event, pixelOf(event, event.currentTarget));
        }}
        onPointerMove={(event) => pointers.move(event, pixelOf(event, event.currentTarget))}
        onPointerUp={(event) => pointers.release(event, pixelOf(event, event.currentTarget))}
        onPointerCancel={(event) => pointers.cancel(event.pointerId)}
        onPointerLeave={() => onHover?.(undefined)}
        onDblClick={(event) => onDoubleClick?.(camera.toWorld(pixelOf(event, event.currentTarget)))}
        onWheel={(event) => wheel(event, pixelOf(event, event.currentTarget))}
        onContextMenu={(event) => event.preventDefault()}
      />
      <div class="zoom floating">
        <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoom(1 / ZOOM_STEP)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoom(ZOOM_STEP)} />
        {onFit && <IconButton icon="fit" label="Show everything" onClick={onFit} />}
      </div>
      {children}
    </div>
  );
}
