import { walkDepthFirst } from '../model/order.ts';
import { XmlElement } from './element.ts';
import { IMPLIED, OWN_JOINT, STAND_IN } from './marks.ts';
import { Names } from './names.ts';
import type { Warnings } from './warnings.ts';

/** The `<link>` and `<joint>` elements in the model's order: `joints[i]` carries `links[i + 1]`. */
export interface ElementTree {
  readonly links: readonly XmlElement[];
  readonly joints: readonly XmlElement[];
  readonly linkNames: Names;
  readonly jointNames: Names;
}

export const WORLD = 'world';

const HOW_TO_LOOP = 'joints must form a tree, so close a loop with a <pin> in <constraints>';

function describe(element: XmlElement): string {
  return `"${element.text('name')}" (line ${element.source.line})`;
}

/** The children with any of these tags, in file order. */
function elementsOf(robot: XmlElement, ...tags: string[]): XmlElement[] {
  const elements = robot.all(...tags);
  for (const element of elements) if (element.has(STAND_IN)) element.skip();
  return elements.filter((element) => !element.has(STAND_IN));
}

/** An element that the file does not hold, but means. Messages point at its `cause`. */
function implied(tag: string, attributes: Record<string, string>, cause: XmlElement): XmlElement {
  const all = new Map(Object.entries({ ...attributes, [IMPLIED]: 'true' }));
  return new XmlElement(tag, all, cause.source);
}

/** Drake lets a joint hang from `world` without declaring it. */
function undeclaredWorld(links: XmlElement[], joints: XmlElement[]): XmlElement[] {
  if (links.some((link) => link.text('name') === WORLD)) return [];
  const user = joints.find((joint) => joint.child('parent')?.text('link') === WORLD);
  return user ? [implied('link', { name: WORLD }, user)] : [];
}

/** Which joint carries each link, and from which other link. */
class Graph {
  readonly carriers: (XmlElement | undefined)[];
  readonly parents: number[];
  readonly children: number[][];
  readonly links: readonly XmlElement[];

  constructor(links: readonly XmlElement[]) {
    this.links = links;
    this.carriers = links.map(() => undefined);
    this.parents = links.map(() => -1);
    this.children = links.map(() => []);
  }

  join(joint: XmlElement, parent: number, child: number): void {
    const name = this.links[child].text('name');
    if (parent === child) throw joint.error(`it joins link "${name}" to itself`);
    const other = this.carriers[child];
    if (other) {
      throw joint.error(
        `link "${name}" has two parents, since joint ${describe(other)} carries it too; ` +
          HOW_TO_LOOP,
      );
    }
    this.carriers[child] = joint;
    this.parents[child] = parent;
    this.children[parent].push(child);
  }
}

/** The root. Beside a tree on `world`, any other floats freely, on a joint that is added here. */
function joinRoots(graph: Graph, jointNames: Names, warnings: Warnings): number | undefined {
  const { links, parents, children } = graph;
  const roots = [...links.keys()].filter((link) => parents[link] < 0);
  const world = roots.find((link) => links[link].text('name') === WORLD);
  const root = world ?? roots[0];
  for (const other of roots.filter((link) => link !== root)) {
    const link = links[other];
    if (world === undefined || (children[other].length === 0 && !link.child('inertial'))) {
      throw link.error(
        `no joint carries this link, nor link ${describe(links[root])}; only one can be the root`,
      );
    }
    warnings.add(link.source, 'no joint carries this link, so it floats freely');
    const name = jointNames.claim(`${link.text('name')}_free`);
    const joint = implied('joint', { name, type: 'floating' }, link);
    joint.children.push(implied('parent', { link: WORLD }, link));
    graph.join(joint, world, other);
  }
  return root;
}

/** A link that the root does not reach hangs from a ring, so climbing from it ends on the ring. */
function ringError({ links, parents, carriers }: Graph, reached: ReadonlySet<number>): Error {
  let link = links.findIndex((_, index) => !reached.has(index));
  for (let i = 0; i < links.length; i++) link = parents[link];
  const ring = [link];
  for (let next = parents[link]; next !== link; next = parents[next]) ring.push(next);
  const joints = ring.flatMap((member) => carriers[member] ?? []);
  const list = joints.map(describe).join(', ');
  return joints[0].error(`the joints ${list} form a ring; ${HOW_TO_LOOP}`);
}

/** Orders the links depth first from the root, siblings in the file order of their joints. */
export function readTree(robot: XmlElement, warnings: Warnings): ElementTree {
  const declared = elementsOf(robot, 'link');
  if (declared.length === 0) throw robot.error('there is no <link>');
  const joints = elementsOf(robot, 'joint', 'drake:joint', OWN_JOINT);
  const links = [...declared, ...undeclaredWorld(declared, joints)];
  const names = new Names('link', links);

  const graph = new Graph(links);
  for (const joint of joints) {
    joint.requiredText('name');
    const parent = names.find(joint.requiredChild('parent'), 'link');
    graph.join(joint, parent, names.find(joint.requiredChild('child'), 'link'));
  }
  const root = joinRoots(graph, new Names('joint', joints), warnings);
  const order = root === undefined ? [] : walkDepthFirst(graph.children, root);
  if (order.length < links.length) throw ringError(graph, new Set(order));

  const orderedLinks = order.map((link) => links[link]);
  const orderedJoints = order.flatMap((link) => graph.carriers[link] ?? []);
  return {
    links: orderedLinks,
    joints: orderedJoints,
    linkNames: new Names('link', orderedLinks),
    jointNames: new Names('joint', orderedJoints),
  };
}
