// Turns the <visual> elements of a URDF into three.js objects, through urdf-loader.

import { Group, Mesh, type Material, type Object3D } from 'three';
import URDFLoader from 'urdf-loader';
import type { Model } from '../../model/model.ts';
import { weld } from '../../model/weld.ts';
import type { XmlElement } from '../../urdf/element.ts';
import { parseXml } from '../../urdf/xml.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { childOf, materialFinder, numbersOf, type Role } from './materials.ts';
import { readMeshFile, type MeshFile, type MeshUrl } from './mesh-files.ts';
import { hub, primitive } from './stand-ins.ts';

export interface DrawnVisual {
  /** Index of its link. */
  readonly link: number;
  /** Placed in that link's frame. */
  readonly object: Object3D;
  readonly element: Element;
}

export interface VisualSource {
  readonly urdfText: string;
  readonly model: Model;
  readonly vehicle: Vehicle;
  /** Where to fetch a mesh that the URDF names; undefined if there is no such file. */
  readonly meshUrl: MeshUrl;
  /** Called as meshes arrive, with the share that has: 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
}

/** urdf-loader takes a DOM, and a browser's own parser refuses much that ours forgives. */
function toDom({ tag, attributes, children }: XmlElement, owner: Document): Element {
  const element = owner.createElement(tag);
  for (const [name, value] of attributes) element.setAttribute(name, value);
  for (const child of children) element.append(toDom(child, owner));
  return element;
}

function shapeOf(visual: Element): Element | undefined {
  return childOf(visual, 'geometry')?.children[0];
}

async function readMeshFiles(
  source: VisualSource,
  warnings: string[],
): Promise<Map<string, MeshFile | undefined>> {
  const shapes = source.model.links.flatMap((link) => link.visuals);
  const names = new Set(shapes.flatMap(({ geometry: g }) => (g.type === 'mesh' ? g.filename : [])));
  let done = 0;
  const results = await Promise.allSettled(
    [...names].map((name) =>
      readMeshFile(name, source.meshUrl).finally(() => source.onProgress?.(++done / names.size)),
    ),
  );
  return new Map(
    [...names].map((name, i) => {
      const result = results[i];
      if (result.status === 'fulfilled') return [name, result.value];
      const cause = (result.reason as Error).message;
      warnings.push(`${source.model.source.file}: the mesh ${name} is not drawn: ${cause}`);
      return [name, undefined];
    }),
  );
}

/**
 * A robot of one link that holds only the origins and shapes of `visuals`, in order. The simulation
 * poses the links, and urdf-loader stumbles over joints and materials that are valid here.
 */
function bareRobot(robot: Element, visuals: readonly Element[]): Element {
  const bare = robot.cloneNode() as Element;
  const link = bare.appendChild(robot.ownerDocument.createElement('link'));
  for (const visual of visuals) {
    const parts = ['origin', 'geometry'].flatMap((tag) => childOf(visual, tag) ?? []);
    const copy = link.appendChild(robot.ownerDocument.createElement('visual'));
    copy.append(...parts.map((part) => part.cloneNode(true)));
  }
  return bare;
}

/** urdf-loader knows no capsule, nor RaiSim's `height` for a length. */
function roundShape(shape: Element): Mesh | undefined {
  const type = shape.tagName;
  if (type !== 'capsule' && type !== 'cylinder') return undefined;
  const [radius] = numbersOf(shape, 'radius', 1) ?? [0];
  const [length] = numbersOf(shape, 'length', 1) ?? numbersOf(shape, 'height', 1) ?? [0];
  return new Mesh(primitive({ type, radius, length }));
}

function paint(object: Object3D, material: Material): void {
  object.traverse((child) => {
    if (child instanceof Mesh) child.material = material;
  });
}

/** What each link is, for choosing a colour where the file gives none. */
function rolesOf({ model, vehicle }: VisualSource): Role[] {
  const { bodyOfLink } = weld(model);
  const wheels = new Set(vehicle.wheels.map(({ link }) => bodyOfLink[link]));
  return model.links.map((_, link) => {
    if (wheels.has(bodyOfLink[link])) return 'rubber';
    return bodyOfLink[link] === bodyOfLink[0] ? 'body' : 'metal';
  });
}

/** Every visual that can be drawn. Why another cannot is added to `warnings`. */
export async function loadVisuals(
  source: VisualSource,
  warnings: string[],
): Promise<DrawnVisual[]> {
  const robot = toDom(parseXml(source.urdfText, source.model.source.file), new Document());
  const files = await readMeshFiles(source, warnings);
  const links = [...robot.children].filter((child) => child.tagName === 'link');
  const found = source.model.links.flatMap(({ name }, link) => {
    const owner = links.find((element) => element.getAttribute('name') === name);
    const elements = [...(owner?.children ?? [])].filter((child) => child.tagName === 'visual');
    return elements.filter(shapeOf).map((element) => ({ link, element }));
  });

  const loader = new URDFLoader();
  // Leaves `package://` names as they are, for `meshUrl` to resolve.
  loader.packages = (name) => `package://${name}`;
  loader.loadMeshCb = (filename, _manager, _material, done) => {
    const file = files.get(filename);
    // The loader resets the rotation of what it is given, so the file's own goes inside a group.
    if (file) done(new Group().add(file.object.clone()));
  };
  const elements = found.map(({ element }) => element);
  const objects = loader.parse(bareRobot(robot, elements)).children;

  const materialOf = materialFinder(robot);
  const roles = rolesOf(source);
  return found.flatMap(({ link, element }, i) => {
    const object = objects[i];
    const shape = shapeOf(element)!;
    const round = roundShape(shape);
    if (round) object.clear().add(round);
    const file = files.get(shape.getAttribute('filename') ?? '');
    if (!file?.coloured) paint(object, materialOf(element, roles[link]));
    const { visuals } = source.model.links[link];
    const only = visuals.length === 1 ? visuals[0].geometry : undefined;
    if (roles[link] === 'rubber' && only?.type === 'cylinder') {
      object.add(...hub(only.radius, only.length));
    }
    return object.children.length > 0 ? [{ link, object, element }] : [];
  });
}
