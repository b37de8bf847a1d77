// A coil spring whose turns close up as it shortens, while its wire keeps its thickness.

import { BufferAttribute, BufferGeometry, Mesh, MeshStandardMaterial } from 'three';
import { clamp } from '../../math/scalar.ts';
import { springColour } from './spring-colour.ts';

/** All in m. The radius is to the wire's centre. */
export interface CoilSize {
  readonly radius: number;
  readonly wireRadius: number;
  readonly turns: number;
}

const STEPS_PER_TURN = 14;
const WIRE_SIDES = 6;
/** Turns that lie flat on each seat. */
const CLOSED_TURNS = 0.75;
/** The share of its colour that a coil gives off, so that it can be read in the car's shadow. */
const GLOW = 0.3;

/** It runs along its own z, from 0 to its length. */
export class Coil {
  readonly mesh: Mesh<BufferGeometry, MeshStandardMaterial>;
  private readonly size: CoilSize;
  private readonly rings: number;

  constructor(size: CoilSize) {
    this.size = size;
    this.rings = Math.round(size.turns * STEPS_PER_TURN) + 1;
    const positions: number[] = [];
    const normals: number[] = [];
    const corners: number[] = [];
    for (let ring = 0; ring < this.rings; ring++) {
      const angle = (2 * Math.PI * ring) / STEPS_PER_TURN;
      for (let side = 0; side < WIRE_SIDES; side++) {
        const round = (2 * Math.PI * side) / WIRE_SIDES;
        const [out, up] = [Math.cos(round), Math.sin(round)];
        const reach = size.radius + size.wireRadius * out;
        positions.push(reach * Math.cos(angle), reach * Math.sin(angle), 0);
        normals.push(out * Math.cos(angle), out * Math.sin(angle), up);
        if (ring === 0) continue;
        const here = ring * WIRE_SIDES + side;
        const next = ring * WIRE_SIDES + ((side + 1) % WIRE_SIDES);
        corners.push(here - WIRE_SIDES, here, next, here - WIRE_SIDES, next, next - WIRE_SIDES);
      }
    }
    const geometry = new BufferGeometry().setIndex(corners);
    geometry.setAttribute('position', new BufferAttribute(new Float32Array(positions), 3));
    geometry.setAttribute('normal', new BufferAttribute(new Float32Array(normals), 3));
    const material = new MeshStandardMaterial({
      roughness: 0.45,
      metalness: 0.4,
      emissiveIntensity: GLOW,
    });
    this.mesh = new Mesh(geometry, material);
    this.mesh.name = 'coil';
    this.mesh.frustumCulled = false;
    this.mesh.castShadow = true;
  }

  /** `length` is in m from seat to seat; `compression` runs from -1 (droop) to 1 (bump). */
  set(length: number, compression: number): void {
    const { wireRadius, turns } = this.size;
    const { position, normal } = this.mesh.geometry.attributes;
    const rise = Math.max(length - 2 * wireRadius, 0);
    const closedPitch = Math.min(2 * wireRadius, rise / turns);
    for (let ring = 0; ring < this.rings; ring++) {
      const turn = (turns * ring) / (this.rings - 1);
      const open = clamp((turn - CLOSED_TURNS) / (turns - 2 * CLOSED_TURNS), 0, 1);
      const centre = wireRadius + turn * closedPitch + open * (rise - turns * closedPitch);
      for (let vertex = ring * WIRE_SIDES; vertex < (ring + 1) * WIRE_SIDES; vertex++) {
        position.setZ(vertex, centre + wireRadius * normal.getZ(vertex));
      }
    }
    position.needsUpdate = true;
    const { color, emissive } = this.mesh.material;
    emissive.copy(color.setStyle(springColour(compression)));
  }
}
