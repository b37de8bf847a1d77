// Drag to orbit; turn the wheel or pinch to zoom.

export interface Orbiter {
  /** By CSS pixels, to the right and down. */
  orbit(dx: number, dy: number): void;
  /** Multiplies the camera's distance. */
  zoom(factor: number): void;
}

/** The distance grows by a factor of e for this many pixels of scrolling. */
const WHEEL_PIXELS = 900;
const PIXELS_A_LINE = 35;

export function listenToPointer(canvas: HTMLElement, orbiter: Orbiter): void {
  const pointers = new Map<number, PointerEvent>();
  const gap = (a: PointerEvent, b: PointerEvent): number =>
    Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener('lostpointercapture', (event) => pointers.delete(event.pointerId));
  canvas.addEventListener('pointermove', (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) orbiter.zoom(gap(before, other) / gap(event, other));
    else orbiter.orbit(event.clientX - before.clientX, event.clientY - before.clientY);
  });

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE;
    orbiter.zoom(Math.exp((event.deltaY * unit) / WHEEL_PIXELS));
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });
}
