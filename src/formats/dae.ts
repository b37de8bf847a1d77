// The vertices of a COLLADA file. three.js's loader, which draws it, needs a DOM.

import { XMLParser } from 'fast-xml-parser';
import { fromAxisAngle } from '../math/quat.ts';
import { DEGREE } from '../math/scalar.ts';
import { normalize, readVec3, ZERO } from '../math/vec3.ts';
import { decodeBytes } from '../model/text.ts';
import { MeshError, type Vertices } from './mesh.ts';
import { affine, sceneVertices, within, type Affine, type SceneNode } from './scene.ts';

interface Tag {
  readonly name: string;
  readonly attributes: Record<string, string | undefined>;
  readonly children: readonly Tag[];
  readonly text: string;
}

/** As fast-xml-parser gives it in document order: `{ tag: children, ':@': attributes }`. */
type ParsedNode = Record<string, unknown>;

function toTag(node: ParsedNode, ids: Map<string, Tag>): Tag {
  const name = Object.keys(node).find((key) => key !== ':@') ?? '';
  const inside = node[name] as ParsedNode[];
  const tag: Tag = {
    name,
    attributes: (node[':@'] ?? {}) as Tag['attributes'],
    children: inside.filter((part) => !('#text' in part)).map((part) => toTag(part, ids)),
    text: inside.map((part) => part['#text'] ?? '').join(' '),
  };
  // Exporters give one id to things of different kinds.
  if (tag.attributes.id) ids.set(`${name}#${tag.attributes.id}`, tag);
  return tag;
}

function parse(bytes: Uint8Array, ids: Map<string, Tag>): Tag {
  const text = decodeBytes(bytes);
  if (!/<\/COLLADA\s*>/.test(text)) throw new MeshError('it is cut short, or is not COLLADA');
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    parseTagValue: false,
    processEntities: false,
    // Lists of numbers are taken whole, which is many times faster.
    stopNodes: ['..float_array', '..p'],
  });
  try {
    return toTag(
      parser.parse(text).find((node: ParsedNode) => 'COLLADA' in node),
      ids,
    );
  } catch {
    throw new MeshError('it is malformed XML');
  }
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
  const ids = new Map<string, Tag>();
  const root = parse(bytes, ids);
  const known = new Map<Tag, Vertices>();

  function target(kind: string, url: string | undefined): Tag {
    const found = ids.get(`${kind}${url}`);
    if (!found) throw new MeshError(`it lacks the <${kind}> "${url ?? ''}" that it refers to`);
    return found;
  }

  function positions(geometry: Tag): Vertices {
    const inputs = child(child(geometry, 'mesh'), 'vertices')?.children;
    const input = inputs?.find(({ attributes }) => attributes.semantic === 'POSITION');
    if (!input) return new Float64Array();
    const source = target('source', input.attributes.source);
    const stride = Number(child(child(source, 'technique_common'), 'accessor')?.attributes.stride);
    const values = numbersIn(child(source, 'float_array'));
    return Float64Array.from(stride > 3 ? values.filter((_, i) => i % stride < 3) : values);
  }

  function meshOf({ name, attributes }: Tag): Vertices[] {
    if (name !== 'instance_geometry' && name !== 'instance_controller') return [];
    const skin = name === 'instance_controller' && target('controller', attributes.url);
    const url = skin ? child(skin, 'skin')?.attributes.source : attributes.url;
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
          if (tag.name === 'instance_node') return nodeOf(target('node', tag.attributes.url));
          return tag.name === 'node' ? nodeOf(tag) : [];
        }),
    };
  }

  const url = child(child(root, 'scene'), 'instance_visual_scene')?.attributes.url;
  const first = child(child(root, 'library_visual_scenes'), 'visual_scene');
  const scene = url === undefined && first ? first : target('visual_scene', url);
  const unit = Number(child(child(root, 'asset'), 'unit')?.attributes.meter ?? 1);
  return sceneVertices({
    ...nodeOf(scene),
    placement: affine(ZERO, undefined, [unit, unit, unit]),
  });
}
