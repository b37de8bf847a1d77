// onshape-to-robot marks a loop only by the names of dummy links: closing_NAME_1 and closing_NAME_2
// are to be kept together, and on a hinge each has a partner, ending in _z, further along the axis.

import { IDENTITY, toInner, type Pose } from '../../math/pose.ts';
import { length, normalize } from '../../math/vec3.ts';
import { InputError } from '../../model/errors.ts';
import type { Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { alongAxis, BLOCKED, withLoops, type LoopEnd, type LoopJoint } from '../loops.ts';
import type { Reading } from '../reading.ts';

const LOOP_FRAME = /^(closing_.+)_([12])$/;

function hingeEnd(model: Model, poses: readonly Pose[], link: number, tip: number): LoopEnd {
  const axis = toInner(poses[link], poses[tip].position);
  if (length(axis) < 1e-9) {
    const cause = `it lies on link "${model.links[link].name}", so the two give no axis`;
    throw new InputError(cause, model.links[tip].source);
  }
  return alongAxis({ link, frame: IDENTITY }, normalize(axis));
}

export function readOnshape(model: Model, { tree, warnings }: Reading): Model {
  const poses = linkPoses(model.joints, model.nominal);
  const closed = new Set(model.closures.flatMap(({ link1, link2 }) => [link1, link2]));
  const loops = model.links.flatMap((link, first): LoopJoint[] => {
    const [, name, side] = LOOP_FRAME.exec(link.name) ?? [];
    // A file may close the loop between these links in another dialect as well.
    if (!name || closed.has(first)) return [];
    const { source } = link;
    const partner = `${name}_${side === '1' ? 2 : 1}`;
    const second = tree.linkNames.indexOf(partner);
    if (second === undefined) warnings.add(source, `no link "${partner}" closes this loop`);
    if (second === undefined || side === '2') return [];

    const [tip1, tip2] = [link.name, partner].map((end) => tree.linkNames.indexOf(`${end}_z`));
    if (tip1 !== undefined && tip2 !== undefined) {
      const end1 = hingeEnd(model, poses, first, tip1);
      const end2 = hingeEnd(model, poses, second, tip2);
      return [{ name, ends: [end1, end2], blocked: BLOCKED.hinge, source }];
    }
    warnings.add(
      source,
      'taken as a ball joint, although a fastened or slider mate looks the same',
    );
    const end1 = { link: first, frame: IDENTITY };
    const end2 = { link: second, frame: IDENTITY };
    return [{ name, ends: [end1, end2], blocked: BLOCKED.ball, source }];
  });
  return withLoops(model, loops);
}
