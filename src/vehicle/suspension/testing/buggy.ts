// The bundled buggy with other elements in its <wishbone>.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { urdfPath } from '../../../disk/paths.ts';
import { readAttachments } from '../../../formats/attachments.ts';
import { filesInMemory } from '../../../formats/files.ts';
import type { Model } from '../../../model/model.ts';
import { parseUrdf } from '../../../urdf/parse.ts';

const DATA = new URL('../../../../examples/data/', import.meta.url);
export const TIR = fileURLToPath(new URL('all-terrain.tir', DATA));
const DYNO = new URL('damper.csv', DATA);

/** One of everything. */
export const EVERY_PART = `
  <tyre file="all-terrain.tir"/>
  <spring axle="front" end_stiffness="150000"/>
  <spring joint="rl_damper_rod_joint" table="0.03 1500 0.06 4200 0.2 19000"/>
  <spring joint="rr_damper_rod_joint" table="0.03 1500 0.06 4200 0.2 19000"/>
  <damper axle="front" bump="3000" rebound="6000" knee="0.2" fast_bump="1500"/>
  <damper axle="2" file="damper.csv"/>
  <anti_roll_bar axle="rear" stiffness="20000"/>`;

/** Without the buggy's own tyre and bars. `elements` start on the line of <wishbone>. */
export function buggyText(elements: string): string {
  return readFileSync(urdfPath(), 'utf8')
    .replace(/<(tyre|anti_roll_bar) [^>]*>/g, '')
    .replace(/<wishbone [^>]*>/, (start) => start + elements);
}

export function readCar(text: string): Model {
  const files = new Map([
    ['all-terrain.tir', readFileSync(TIR)],
    ['damper.csv', readFileSync(DYNO)],
  ]);
  return readAttachments(parseUrdf(text, 'car.urdf'), filesInMemory(files));
}
