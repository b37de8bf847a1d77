// Fits the drawing to the graphics card.

import type { Quality } from '../view/frame.ts';

export interface Level {
  readonly quality: Quality;
  /** The most pixels that are drawn; a larger canvas is stretched. */
  readonly pixels: number;
}

/** From the dearest to the cheapest. A slow card goes down them one at a time. */
export const LEVELS: readonly Level[] = [
  { quality: 'full', pixels: 3840 * 2160 },
  { quality: 'full', pixels: 1920 * 1080 },
  { quality: 'light', pixels: 1600 * 900 },
  { quality: 'light', pixels: 1200 * 675 },
  { quality: 'light', pixels: 800 * 450 },
];

/** For the first picture where there is no card, since the whole of one takes a second. */
export const PREVIEW: Level = { quality: 'light', pixels: 320 * 180 };

const MAX_PIXEL_RATIO = 2;

/** s a frame beyond which the card is slow. A screen that is held to 30 Hz stays under it. */
const SLOW_FRAME = 1 / 27;
/** A verdict takes this many s and this many frames, so that one stall does not decide it. */
const TRIAL_TIME = 2;
const TRIAL_FRAMES = 5;

export function bestLevel(quality: Quality): Level {
  return LEVELS.find((level) => level.quality === quality)!;
}

/** The next level down that makes a difference to a canvas of which `pixels` are now drawn. */
export function cheaperLevel(level: Level, pixels: number): Level | undefined {
  const lower = LEVELS.slice(LEVELS.indexOf(level) + 1);
  return lower.find((next) => next.quality !== level.quality || next.pixels < pixels);
}

/** Device pixels to draw for each CSS pixel, on a canvas of `area` CSS pixels. */
export function pixelRatioFor(level: Level, area: number, deviceRatio: number): number {
  return Math.min(deviceRatio, MAX_PIXEL_RATIO, Math.sqrt(level.pixels / area));
}

/** Whether WebGL is being drawn by the processor, for want of a card. */
export function isSoftwareRenderer(): boolean {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return false;
  const unmasked = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL;
  const name = String(gl.getParameter(unmasked ?? gl.RENDERER));
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name);
}

/** Watches the time from frame to frame. */
export class FrameWatch {
  private intervals: number[] = [];
  private total = 0;

  /** Takes one frame's s. True at the end of a trial in which most frames were slow. */
  provesSlow(interval: number): boolean {
    const { intervals } = this;
    intervals.push(interval);
    this.total += interval;
    if (this.total < TRIAL_TIME || intervals.length < TRIAL_FRAMES) return false;
    this.intervals = [];
    this.total = 0;
    return intervals.filter((one) => one > SLOW_FRAME).length > intervals.length / 2;
  }
}
