import type { Template } from '../corner.ts';
import { doubleWishbone } from './double-wishbone.ts';

/** By the name that an axle's `template` gives. */
export const TEMPLATES: ReadonlyMap<string, Template> = new Map([
  ['double-wishbone', doubleWishbone],
]);
