import { rgb, type Colour } from './mesher.ts';

export const WHITE = rgb(0xeeebe2);
export const RED = rgb(0xd22b22);
export const ORANGE = rgb(0xff6414);
export const AMBER = rgb(0xffb627);
export const NAVY = rgb(0x16263d);
export const BLACK = rgb(0x17181b);
export const RUBBER = rgb(0x2c2c2f);
export const STEEL = rgb(0xb4bac0);
export const CONCRETE = rgb(0xb9b3a7);

/** The teams, and the sponsors on the boards, are named after parts of a suspension. */
export interface Team {
  readonly name: string;
  readonly colour: Colour;
  /** Reads well on `colour`. */
  readonly ink: Colour;
}

export const TEAMS: readonly Team[] = [
  { name: 'KINGPIN', colour: RED, ink: WHITE },
  { name: 'JOUNCE', colour: rgb(0x1c63c9), ink: WHITE },
  { name: 'CAMBER', colour: AMBER, ink: BLACK },
  { name: 'REBOUND', colour: rgb(0x14875a), ink: WHITE },
  { name: 'DROOP', colour: ORANGE, ink: WHITE },
  { name: 'TOE LINK', colour: rgb(0x5b3a9e), ink: WHITE },
];
