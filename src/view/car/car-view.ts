// A car on the screen: the visuals of its URDF, posed by the simulation.

import {
  Bone,
  Group,
  InstancedMesh,
  Mesh,
  SkinnedMesh,
  Texture,
  type BufferGeometry,
  type Object3D,
} from 'three';
import { IDENTITY } from '../../math/pose.ts';
import type { Model } from '../../model/model.ts';
import { linkPoses } from '../../model/poses.ts';
import { weld } from '../../model/weld.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Frame } from '../frame.ts';
import { batch, type Rider } from './batch.ts';
import { createForceArrows } from './force-arrows.ts';
import { readCoil, readSpan } from './hints.ts';
import { createLoadPaint } from './load-paint.ts';
import { mountsAtRest } from './mounts.ts';
import { place } from './place.ts';
import { Span } from './spans.ts';
import { createSpring, sprungSlides, type DeclaredCoil } from './springs.ts';
import { standInMaker } from './stand-ins.ts';
import { loadVisuals, type DrawnVisual, type VisualSource } from './visuals.ts';

export type CarViewOptions = VisualSource;

export interface CarView {
  readonly object: Object3D;
  /** What could not be drawn, and why. */
  readonly warnings: readonly string[];
  /** Its shape at rest, in the vehicle frame. */
  readonly shapes: readonly BufferGeometry[];
  update(frame: Frame): void;
  /** Shows or hides arrows for the ground's force on each tyre. */
  showForces(on: boolean): void;
  dispose(): void;
}

interface Parts {
  /** On the bones of the links, and after those, of the spans. */
  readonly riders: Rider[];
  readonly spans: Span[];
  /** By the index of their joint. */
  readonly coils: Map<number, DeclaredCoil>;
}

function sortVisuals(
  visuals: readonly DrawnVisual[],
  { model, vehicle }: CarViewOptions,
  warnings: string[],
): Parts {
  const parts: Parts = { riders: [], spans: [], coils: new Map() };
  const nominal = linkPoses(model.joints, model.nominal);
  const slides = sprungSlides(model, vehicle);
  for (const visual of visuals) {
    const { link, object } = visual;
    const warn = (cause: string): void => {
      const { file, line } = model.links[link].source;
      warnings.push(`${file}:${line}: link ${model.links[link].name}: ${cause}; drawn rigid`);
    };
    const coil = readCoil(visual, warn);
    const slide = slides.find((i) => model.joints[i].parent === link && !parts.coils.has(i));
    if (coil && slide !== undefined) {
      parts.coils.set(slide, coil);
      continue;
    }
    if (coil) warn('<coil> needs a sprung prismatic joint that hangs on this link');

    const layout = readSpan(visual, model, warn);
    const span = layout && new Span(layout, nominal);
    if (span?.restLength === 0) warn('<span> ends where it starts');
    if (span?.restLength) {
      place(object, IDENTITY);
      parts.riders.push({ object, bone: model.links.length + parts.spans.length });
      parts.spans.push(span);
    } else parts.riders.push({ object, bone: link });
  }
  return parts;
}

/** Stand-ins for the rigid bodies of which no link has a visual, or one has lost its mesh. */
function standIns(model: Model, vehicle: Vehicle, visuals: readonly DrawnVisual[]): Rider[] {
  const { bodyOfLink } = weld(model);
  const drawnLinks = new Set(visuals.map(({ link }) => link));
  const drawnBodies = new Set(visuals.map(({ link }) => bodyOfLink[link]));
  const standIn = standInMaker(model, vehicle);
  return model.links.flatMap((link, bone) => {
    const lost = link.visuals.length > 0 && !drawnLinks.has(bone);
    const needed = lost || !drawnBodies.has(bodyOfLink[bone]);
    return needed ? standIn(bone).map((object) => ({ object, bone })) : [];
  });
}

function disposeOf(object: Object3D): void {
  if (object instanceof SkinnedMesh) object.skeleton.dispose();
  if (object instanceof InstancedMesh) object.dispose();
  if (!(object instanceof Mesh)) return;
  object.geometry.dispose();
  for (const value of Object.values(object.material)) {
    if (value instanceof Texture) value.dispose();
  }
  object.material.dispose();
}

export async function loadCarView(options: CarViewOptions): Promise<CarView> {
  const { model, vehicle } = options;
  const warnings: string[] = [];
  const visuals = await loadVisuals(options, warnings);
  const { riders, spans, coils } = sortVisuals(visuals, options, warnings);

  const linkBones = model.links.map(() => new Bone());
  const springs = sprungSlides(model, vehicle).map((joint) =>
    createSpring(model, vehicle, joint, coils.get(joint)),
  );
  const mounts = mountsAtRest(model, vehicle, linkBones, spans);
  const arrows = createForceArrows(vehicle);
  arrows.object.visible = false;
  const meshes = batch([...riders, ...standIns(model, vehicle, visuals)], mounts);
  const loadPaint = createLoadPaint(model, vehicle, meshes);
  const object = new Group().add(
    ...mounts.map(({ bone }) => bone),
    ...meshes,
    ...springs.map((spring) => spring.object),
    arrows.object,
  );
  object.name = 'car';

  return {
    object,
    warnings,
    shapes: meshes.map(({ geometry }) => geometry),
    update(frame) {
      loadPaint.update(frame.linkLoads);
      linkBones.forEach((bone, link) => place(bone, frame.links[link]));
      for (const span of spans) span.update(frame.links);
      for (const spring of springs) spring.update(frame);
      arrows.update(frame);
    },
    showForces(on) {
      arrows.object.visible = on;
    },
    dispose() {
      loadPaint.dispose();
      object.removeFromParent().traverse(disposeOf);
    },
  };
}
