// `wishbone-sim/three`: the public API for drawing. Only this entry imports three.js.

export { drawBuggy, drawCar } from './view/car/draw.ts';
export { wear } from './view/car/wear.ts';

export type { CarDrawing, DrawOptions } from './view/car/draw.ts';
export type { WearOptions } from './view/car/wear.ts';
