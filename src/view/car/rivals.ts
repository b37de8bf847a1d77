// The other cars of a race. The nearest in view are whole cars, with moving linkages; the rest are
// rigid and plain. Those out of view are left out.

import { Color, Frustum, Group, Matrix4, Sphere, Vector3, type Camera, type Object3D } from 'three';
import type { Pose } from '../../math/pose.ts';
import type { World } from '../../world/world.ts';
import { readContact } from '../effects/contact.ts';
import { createDust } from '../effects/dust.ts';
import { createGroundShade, type GroundShade } from '../effects/ground-shade.ts';
import type { Quality, Frame } from '../frame.ts';
import { disposeMesh } from '../land/dispose.ts';
import { createNoiseTexture } from '../land/noise.ts';
import { loadCarView, type CarView, type CarViewOptions } from './car-view.ts';
import { createFarCars } from './far-cars.ts';
import { createPainter, paintOf } from './livery.ts';

/** How many are drawn whole, and how many more are drawn plain. Light ones cast no shadow. */
const MOST: Record<Quality, { readonly whole: number; readonly plain: number }> = {
  full: { whole: 4, plain: 24 },
  light: { whole: 1, plain: 7 },
};

/** In wheelbases round a car: room for it and for its shadow. */
const SEEN_RADIUS = 2;
/** The share of a car's usual dust that each raises, so that the road ahead can be seen. */
const DUST_SHARE = 0.45;
/** The dust has room for this many cars' worth. */
const DUSTY_CARS = 3;
/** s. A longer gap between frames raises no more dust than this would. */
const LONGEST_FRAME = 0.25;

export interface RivalFrame {
  /** Of its vehicle frame. */
  readonly pose: Pose;
  /** Goes up whenever it is put somewhere else. */
  readonly recoveries: number;
  /** Without this it is drawn plain, and raises no dust. */
  readonly close?: Frame;
}

export interface Rivals {
  /** Add it to the scene, and do not move it. */
  readonly object: Object3D;
  /** Call it once the camera is in place. `time` is in s. */
  update(rivals: readonly RivalFrame[], time: number, camera: Camera, quality: Quality): void;
  dispose(): void;
}

/** A whole car, which stands for one rival at a time. */
interface Actor {
  readonly view: CarView;
  readonly shade: GroundShade;
  repaint(colour: Color): void;
  /** The one whose colour it has. */
  rival?: number;
}

/** The indices of those in view, the nearest first. */
function inView(rivals: readonly RivalFrame[], camera: Camera, radius: number): number[] {
  const eye = camera.getWorldPosition(new Vector3());
  const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  const frustum = new Frustum().setFromProjectionMatrix(toClip);
  const centres = rivals.map(({ pose }) => new Vector3(...pose.position));
  return [...rivals.keys()]
    .filter((i) => frustum.intersectsSphere(new Sphere(centres[i], radius)))
    .toSorted((a, b) => centres[a].distanceTo(eye) - centres[b].distanceTo(eye));
}

/** Gives each of the `wanted` rivals an actor. One keeps the actor that it had, to save painting. */
function cast(
  actors: readonly Actor[],
  wanted: readonly number[],
  colours: readonly Color[],
): void {
  for (const rival of wanted) {
    if (actors.some((actor) => actor.rival === rival)) continue;
    const free = actors.find((actor) => !wanted.includes(actor.rival ?? -1))!;
    free.rival = rival;
    free.repaint(colours[rival]);
  }
}

/** One for each of `cssColours`, all of the same car. */
export async function loadRivals(
  car: CarViewOptions,
  world: World,
  cssColours: readonly string[],
): Promise<Rivals> {
  const { vehicle } = car;
  const colours = cssColours.map((css) => new Color(css));
  const length = Math.min(colours.length, MOST.full.whole);
  const views = await Promise.all(Array.from({ length }, () => loadCarView(car)));
  const paint = paintOf(views[0].shapes);
  const far = await createFarCars(views[0].shapes, paint, colours.length);
  const actors = views.map((view): Actor => {
    const shade = createGroundShade(vehicle, world.ground);
    view.object.add(shade.mesh);
    return { view, shade, repaint: createPainter(view.shapes, paint) };
  });
  const noise = createNoiseTexture();
  const dust = createDust(DUSTY_CARS * vehicle.wheels.length, noise);
  const object = new Group().add(far.object, dust.mesh, ...views.map((view) => view.object));
  object.name = 'rivals';
  const casters: Object3D[] = [];
  object.traverse((part) => part.castShadow && casters.push(part));
  let lastTime = Infinity;

  function raiseDust(rivals: readonly RivalFrame[], time: number): void {
    if (time < lastTime) dust.clear();
    const seconds = DUST_SHARE * Math.min(time - lastTime, LONGEST_FRAME);
    lastTime = time;
    dust.setTime(time);
    if (seconds <= 0) return;
    for (const { velocity, wheels } of rivals.flatMap(({ close }) => close?.telemetry ?? [])) {
      const speed = Math.hypot(velocity[0], velocity[1]);
      for (const [i, wheel] of wheels.entries()) {
        const contact = readContact(wheel, speed, vehicle.wheels[i].tyre.radius);
        if (contact) dust.raise(contact, velocity, time, seconds);
      }
    }
  }

  return {
    object,
    update(rivals, time, camera, quality) {
      const seen = inView(rivals, camera, SEEN_RADIUS * vehicle.wheelbase);
      const whole = seen.filter((i) => rivals[i].close).slice(0, MOST[quality].whole);
      const plain = seen.filter((i) => !whole.includes(i)).slice(0, MOST[quality].plain);
      for (const part of casters) part.castShadow = quality === 'full';
      cast(actors, whole, colours);
      for (const { view, shade, rival = -1 } of actors) {
        view.object.visible = whole.includes(rival);
        if (!view.object.visible) continue;
        view.update(rivals[rival].close!);
        shade.update(rivals[rival].pose);
      }
      far.show(plain.map((i) => ({ pose: rivals[i].pose, colour: colours[i] })));
      raiseDust(rivals, time);
    },
    dispose() {
      object.removeFromParent();
      for (const part of [...views, far, noise]) part.dispose();
      disposeMesh(dust.mesh);
    },
  };
}
