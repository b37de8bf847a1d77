// Colours a car's links by the forces in their joints, in place of their own paint.

import { DataTexture, MeshLambertMaterial, type SkinnedMesh } from 'three';
import { GRAVITY, interpolate } from '../../math/scalar.ts';
import type { Model } from '../../model/model.ts';
import { weld } from '../../model/weld.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import { extend } from '../shader-chunks.ts';

/** sRGB, in even steps from no load to full scale. It grows lighter and hotter, then ends in red. */
export const LOAD_COLOURS = [
  [40, 70, 220],
  [30, 200, 220],
  [250, 225, 40],
  [255, 130, 20],
  [235, 25, 25],
];
const STOPS = LOAD_COLOURS.map((_, i) => i / (LOAD_COLOURS.length - 1));
const CHANNELS = [0, 1, 2].map((channel) => LOAD_COLOURS.map((rgb) => rgb[channel] / 255));
/** Of the body, which carries every load, and of the parts that are only drawn. */
const GREY = 110;
/** Full scale is this many times a wheel's share of the weight. */
const WHEEL_LOADS = 5;

/** N, a round figure: the force that is drawn red. */
export function fullScaleLoad({ mass, wheels }: Vehicle): number {
  const force = mass * GRAVITY * (wheels.length > 0 ? WHEEL_LOADS / wheels.length : 2);
  return Number(force.toPrecision(1));
}

export interface LoadPaint {
  /** N for each link. Without them, the car has its own paint. */
  update(loads: readonly number[] | undefined): void;
  dispose(): void;
}

/** The first bones of `meshes` are those of the links. */
export function createLoadPaint(
  model: Model,
  vehicle: Vehicle,
  meshes: readonly SkinnedMesh[],
): LoadPaint {
  const { bodyOfLink } = weld(model);
  const full = fullScaleLoad(vehicle);
  const last = model.links.length;
  const texels = new Uint8Array(4 * (last + 1)).fill(GREY);
  const texture = new DataTexture(texels, last + 1, 1);
  const material = extend(new MeshLambertMaterial(), {
    uniforms: { loadColours: { value: texture } },
    vertex: {
      common: 'uniform sampler2D loadColours; varying vec3 vLoad;',
      begin_vertex: `vLoad = texelFetch(loadColours, ivec2(min(int(skinIndex.x), ${last}), 0), 0).rgb;`,
    },
    fragment: {
      common: 'varying vec3 vLoad;',
      // Half of it glows, so that a colour can be told in the shade.
      color_fragment: `
        diffuseColor.rgb = 0.5 * pow(vLoad, vec3(2.2));
        totalEmissiveRadiance += 0.7 * diffuseColor.rgb;`,
    },
  });
  const own = meshes.map((mesh) => mesh.material);

  function update(loads: readonly number[] | undefined): void {
    meshes.forEach((mesh, i) => (mesh.material = loads ? material : own[i]));
    if (!loads) return;
    loads.forEach((load, link) => {
      if (bodyOfLink[link] === 0) return;
      const rgb = CHANNELS.map((values) => 255 * interpolate(STOPS, values, load / full));
      texels.set(rgb, 4 * link);
    });
    texture.needsUpdate = true;
  }

  return {
    update,
    dispose() {
      update(undefined);
      texture.dispose();
      material.dispose();
    },
  };
}
