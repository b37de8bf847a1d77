import type { XmlElement } from './element.ts';
import { Names } from './names.ts';

/** The `<link>` and `<joint>` elements in the model's order: `joints[i]` carries `links[i + 1]`. */
export interface Tree {
  readonly links: readonly XmlElement[];
  readonly joints: readonly XmlElement[];
  readonly linkNames: Names;
  readonly jointNames: Names;
}

const HOW_TO_LOOP = 'joints must form a tree, so close a loop with a <pin> in <constraints>';

function describe(element: XmlElement): string {
  return `"${element.text('name')}" (line ${element.source.line})`;
}

/** Orders the links depth first from the root, siblings in the file order of their joints. */
export function readTree(robot: XmlElement): Tree {
  const links = robot.all('link');
  if (links.length === 0) throw robot.error('there is no <link>');
  const names = new Names('link', links);

  const carriers: (XmlElement | undefined)[] = links.map(() => undefined);
  const parents = links.map(() => -1);
  const children = links.map((): number[] => []);
  for (const joint of robot.all('joint')) {
    joint.requiredText('name');
    const parent = names.find(joint.requiredChild('parent'), 'link');
    const child = names.find(joint.requiredChild('child'), 'link');
    const name = links[child].text('name');
    if (parent === child) throw joint.error(`it joins link "${name}" to itself`);
    const other = carriers[child];
    if (other) {
      throw joint.error(
        `link "${name}" has two parents, since joint ${describe(other)} carries it too; ` +
          HOW_TO_LOOP,
      );
    }
    carriers[child] = joint;
    parents[child] = parent;
    children[parent].push(child);
  }

  const roots = links.flatMap((_, link) => (parents[link] < 0 ? [link] : []));
  if (roots.length > 1) {
    throw links[roots[1]].error(
      `no joint carries this link, nor link ${describe(links[roots[0]])}; only one can be the root`,
    );
  }

  const order: number[] = [];
  const pending = [...roots];
  for (let link = pending.pop(); link !== undefined; link = pending.pop()) {
    order.push(link);
    for (const child of children[link].toReversed()) pending.push(child);
  }
  if (order.length < links.length) {
    // A link that the root does not reach hangs from a ring, so climbing from it ends on the ring.
    const reached = new Set(order);
    let link = links.findIndex((_, index) => !reached.has(index));
    for (let i = 0; i < links.length; i++) link = parents[link];
    const ring = [link];
    for (let next = parents[link]; next !== link; next = parents[next]) ring.push(next);
    const joints = ring.flatMap((member) => carriers[member] ?? []);
    const list = joints.map(describe).join(', ');
    throw joints[0].error(`the joints ${list} form a ring; ${HOW_TO_LOOP}`);
  }

  const orderedLinks = order.map((link) => links[link]);
  const orderedJoints = order.flatMap((link) => carriers[link] ?? []);
  return {
    links: orderedLinks,
    joints: orderedJoints,
    linkNames: new Names('link', orderedLinks),
    jointNames: new Names('joint', orderedJoints),
  };
}
