// One lopsided tetrahedron in every format.

import type { Vec3 } from '../../math/vec3.ts';
import { encodeStl } from '../stl.ts';

// prettier-ignore
export const CORNERS: Vec3[] = [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0.5, 0.25, 3]];
// prettier-ignore
const FACES = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]];
const TRIANGLES = FACES.map(([a, b, c]) => [CORNERS[a], CORNERS[b], CORNERS[c]] as const);

export const bytesOf = (text: string) => new TextEncoder().encode(text);

export const BINARY_STL = encodeStl(TRIANGLES);

const facets = TRIANGLES.map((corners) => {
  const lines = corners.map((corner) => `  vertex ${corner.join(' ')}\n`).join('');
  return `facet normal 0 0 0\n outer loop\n${lines} endloop\nendfacet\n`;
});
export const TEXT_STL = `solid part\n${facets.join('')}endsolid part\n`;

/** Its first vertex is in no face. */
export const OBJ = `v 9 9 9\n${CORNERS.map((corner) => `v ${corner.join(' ')} # a corner\n`).join('')}vn 0 0 1
f 2//1 4//1 3//1\nf -4//1 -3//1 -1//1\n`;

/** In centimetres, and used twice under nested transforms. */
export const DAE = `<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Y_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="a" count="12">${CORNERS.flat().join(' ')}</float_array>
    <technique_common><accessor source="#a" count="4" stride="3"/></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="4"><input semantic="VERTEX" source="#v" offset="0"/><p>${FACES.flat().join(' ')}</p></triangles>
</mesh></geometry></library_geometries>
<library_nodes><node id="n"><scale>2 -1 1</scale><instance_geometry url="#g"/></node></library_nodes>
<library_visual_scenes><visual_scene id="s">
  <node id="outer"><translate>10 20 30</translate><rotate>0 0 1 30</rotate>
    <node id="inner"><matrix>1 0 0 5 0 0 -1 6 0 1 0 7 0 0 0 1</matrix><instance_geometry url="#g"/></node>
    <instance_node url="#n"/>
  </node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#s"/></scene>
</COLLADA>`;

/** Each position is followed by a number that is not part of it. */
export const GLTF_BUFFER = new Uint8Array(
  Float32Array.from(CORNERS.flatMap((c) => [...c, 7])).buffer,
);

export function gltf(uri?: string, more = {}) {
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { translation: [1, 2, 3], rotation: [0, 0.6, 0, 0.8], scale: [1, 2, 1], children: [1] },
      { mesh: 0, matrix: [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 0 }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 4,
        type: 'VEC3',
        min: [0, 0, 0],
        max: [1, 2, 3],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 64, byteStride: 16 }],
    buffers: [{ uri, byteLength: 64 }],
    ...more,
  });
}

function glb() {
  const json = bytesOf(gltf().padEnd(1000));
  const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
  const header = [...bytesOf('glTF'), ...words(2, 28 + 1000 + 64, 1000), ...bytesOf('JSON')];
  return Uint8Array.from([...header, ...json, ...words(64), ...bytesOf('BIN\0'), ...GLTF_BUFFER]);
}
export const GLB = glb();
