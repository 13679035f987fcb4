// Which part of the map is in view, and the dragging, pinching and scrolling that move it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CARD, type Point } from "./layout";

const NEAREST = 1.6;
const FURTHEST = 0.004;
/** A press that moves further than this many pixels is a drag, not a click. */
const SLOP = 5;

/** The point of the map in the middle of the window, and pixels to a unit. */
export interface View {
  x: number;
  y: number;
  zoom: number;
}

export function fitting(points: Point[], [width, height]: Point): View {
  const span = (axis: 0 | 1) => {
    const values = points.map((point) => point[axis]);
    return [
      values.reduce((a, b) => Math.min(a, b), values[0] ?? 0),
      values.reduce((a, b) => Math.max(a, b), values[0] ?? 0),
    ] as const;
  };
  const [[left, right], [top, bottom]] = [span(0), span(1)];
  const zoom = Math.min(1, (width - 32) / (right - left + CARD.width), (height - 40) / (bottom - top + CARD.height));
  return { x: (left + right) / 2, y: (top + bottom) / 2, zoom: Math.max(FURTHEST, zoom) };
}

interface Listener {
  hover(at: Point): void;
  click(at: Point, target: EventTarget | null): void;
}

export function useCamera({ hover, click }: Listener) {
  const frame = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<View>({ x: 0, y: 0, zoom: 1 });
  const [size, setSize] = useState<Point>([0, 0]);
  const pointers = useRef(new Map<number, Point>()).current;
  const travelled = useRef(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry && setSize([entry.contentRect.width, entry.contentRect.height]),
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  const fromMiddle = ({ clientX, clientY }: MouseEvent): Point => {
    const { x, y, width, height } = frame.current?.getBoundingClientRect() ?? new DOMRect();
    return [clientX - x - width / 2, clientY - y - height / 2];
  };
  const onMap = ([across, down]: Point): Point => [view.x + across / view.zoom, view.y + down / view.zoom];
  const pan = (across: number, down: number) =>
    setView(({ x, y, zoom }) => ({ x: x - across / zoom, y: y - down / zoom, zoom }));
  const zoomBy = (factor: number, [across, down]: Point = [0, 0]) =>
    setView(({ x, y, zoom: old }) => {
      const zoom = Math.min(NEAREST, Math.max(FURTHEST, old * factor));
      return { x: x + across / old - across / zoom, y: y + down / old - down / zoom, zoom };
    });

  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.isPrimary) pointers.clear();
      pointers.set(event.pointerId, fromMiddle(event));
      travelled.current = 0;
    },
    onPointerMove(event: PointerEvent) {
      const [before, now] = [pointers.get(event.pointerId), fromMiddle(event)];
      if (!before || event.buttons === 0) return hover(onMap(now));
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      const apart = (point: Point, from: Point) => Math.hypot(point[0] - from[0], point[1] - from[1]);
      pointers.set(event.pointerId, now);
      travelled.current += apart(now, before);
      if (travelled.current > SLOP) frame.current?.setPointerCapture(event.pointerId);
      if (other) zoomBy(apart(now, other) / (apart(before, other) || 1), other);
      else pan(now[0] - before[0], now[1] - before[1]);
    },
    onPointerUp: (event: PointerEvent) => pointers.delete(event.pointerId),
    onClick(event: MouseEvent) {
      if (travelled.current <= SLOP || event.detail === 0) click(onMap(fromMiddle(event)), event.target);
    },
    onWheel(event: WheelEvent) {
      event.preventDefault();
      if (event.ctrlKey || event.metaKey)
        zoomBy(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 120), fromMiddle(event));
      else pan(-event.deltaX, -event.deltaY);
    },
  };
  return { frame, view, setView, size, zoomBy, handlers };
}
