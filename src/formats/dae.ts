// The vertices of a COLLADA file. three.js's loader, which draws it, needs a DOM.

import { fromAxisAngle } from '../math/quat.ts';
import { DEGREE } from '../math/scalar.ts';
import { normalize, readVec3, ZERO } from '../math/vec3.ts';
import { decodeBytes } from '../model/text.ts';
import { parseTags, type Tag } from '../model/xml.ts';
import { MeshError, type Vertices } from './mesh.ts';
import { affine, sceneVertices, within, type Affine, type SceneNode } from './scene.ts';

function parse(bytes: Uint8Array): Tag {
  const text = decodeBytes(bytes);
  if (!/<\/COLLADA\s*>/.test(text)) throw new MeshError('it is cut short, or is not COLLADA');
  try {
    // Lists of numbers are taken whole, which is many times faster.
    const tags = parseTags(text, { stopNodes: ['..float_array', '..p'], trimValues: false });
    const root = tags.find(({ name }) => name === 'COLLADA');
    if (root) return root;
  } catch {
    // The parser gives no place, so its message would add nothing.
  }
  throw new MeshError('it is malformed XML');
}

function attribute(tag: Tag | undefined, name: string): string | undefined {
  return tag?.attributes.get(name)?.trim();
}

/** By kind and id, since exporters give one id to things of different kinds. */
function indexed(tag: Tag, ids = new Map<string, Tag>()): Map<string, Tag> {
  for (const each of tag.children) indexed(each, ids);
  const id = attribute(tag, 'id');
  return id ? ids.set(`${tag.name}#${id}`, tag) : ids;
}

function child(tag: Tag | undefined, name: string): Tag | undefined {
  return tag?.children.find((other) => other.name === name);
}

function numbersIn(tag: Tag | undefined): number[] {
  return (tag?.text.match(/\S+/g) ?? []).map(Number);
}

function transformOf(tag: Tag): Affine | undefined {
  if (!['matrix', 'translate', 'rotate', 'scale'].includes(tag.name)) return undefined;
  const values = numbersIn(tag);
  const vector = readVec3(values, 0);
  if (tag.name === 'translate') return affine(vector);
  if (tag.name === 'scale') return affine(ZERO, undefined, vector);
  if (tag.name === 'rotate') {
    if (values[3] === 0) return undefined;
    return affine(ZERO, fromAxisAngle(normalize(vector), values[3] * DEGREE));
  }
  // Written row by row.
  const column = (i: number): Affine[0] => [values[i], values[4 + i], values[8 + i]];
  return [column(0), column(1), column(2), column(3)];
}

/** In metres. As in ROS, the file's axes are the link's, whichever of them it calls up. */
export function daeVertices(bytes: Uint8Array): Vertices {
  const root = parse(bytes);
  const ids = indexed(root);
  const known = new Map<Tag, Vertices>();

  function target(kind: string, url: string | undefined): Tag {
    const found = ids.get(`${kind}${url}`);
    if (!found) throw new MeshError(`it lacks the <${kind}> "${url ?? ''}" that it refers to`);
    return found;
  }

  function positions(geometry: Tag): Vertices {
    const inputs = child(child(geometry, 'mesh'), 'vertices')?.children;
    const input = inputs?.find((tag) => attribute(tag, 'semantic') === 'POSITION');
    if (!input) return new Float64Array();
    const source = target('source', attribute(input, 'source'));
    const stride = Number(
      attribute(child(child(source, 'technique_common'), 'accessor'), 'stride'),
    );
    const values = numbersIn(child(source, 'float_array'));
    return Float64Array.from(stride > 3 ? values.filter((_, i) => i % stride < 3) : values);
  }

  function meshOf(tag: Tag): Vertices[] {
    const { name } = tag;
    if (name !== 'instance_geometry' && name !== 'instance_controller') return [];
    const skin = name === 'instance_controller' && target('controller', attribute(tag, 'url'));
    const url = skin ? attribute(child(skin, 'skin'), 'source') : attribute(tag, 'url');
    const geometry = target('geometry', url);
    if (!known.has(geometry)) known.set(geometry, positions(geometry));
    return [known.get(geometry)!];
  }

  function nodeOf({ children }: Tag): SceneNode {
    const transforms = children.map(transformOf).filter((transform) => transform !== undefined);
    return {
      placement: transforms.reduce(within, affine()),
      meshes: children.flatMap(meshOf),
      children: () =>
        children.flatMap((tag) => {
          if (tag.name === 'instance_node') return nodeOf(target('node', attribute(tag, 'url')));
          return tag.name === 'node' ? nodeOf(tag) : [];
        }),
    };
  }

  const url = attribute(child(child(root, 'scene'), 'instance_visual_scene'), 'url');
  const first = child(child(root, 'library_visual_scenes'), 'visual_scene');
  const scene = url === undefined && first ? first : target('visual_scene', url);
  const unit = Number(attribute(child(child(root, 'asset'), 'unit'), 'meter') ?? 1);
  return sceneVertices({
    ...nodeOf(scene),
    placement: affine(ZERO, undefined, [unit, unit, unit]),
  });
}
