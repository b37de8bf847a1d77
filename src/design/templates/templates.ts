import type { Template } from '../corner.ts';
import { doubleWishbone } from './double-wishbone.ts';
import { withRocker } from './rocker.ts';
import { trailingArm } from './trailing-arm.ts';

/** By the name that an axle's `template` gives. */
export const TEMPLATES: ReadonlyMap<string, Template> = new Map<string, Template>([
  ['double-wishbone', doubleWishbone('lower')],
  ['double-wishbone-upper', doubleWishbone('upper')],
  ['pushrod', withRocker('pushrod', 'lower')],
  ['pullrod', withRocker('pullrod', 'upper')],
  ['pushrod-upper', withRocker('pushrod', 'upper')],
  ['pushrod-upright', withRocker('pushrod', 'upright')],
  ['pullrod-upright', withRocker('pullrod', 'upright')],
  ['trailing-arm', trailingArm],
]);
