// Everything that is drawn, put together.

import { PerspectiveCamera, type Object3D } from 'three';
import { DEGREE } from '../math/scalar.ts';
import { createCameraRig, type CameraRig } from '../view/cameras/camera-rig.ts';
import { loadCarView, type CarView } from '../view/car/car-view.ts';
import type { Rivals } from '../view/car/rivals.ts';
import { createEffects, type Effects } from '../view/effects/effects.ts';
import type { Quality } from '../view/frame.ts';
import { createLand, type Land } from '../view/land/land.ts';
import { createScenery } from '../view/scenery/scenery.ts';
import { createStage, type Stage } from '../view/stage.ts';
import type { World } from '../world/world.ts';
import { filesOf, type CarSource } from './car/source.ts';
import { liveryOf } from './liveries.ts';
import type { PageFrame } from './physics/playback.ts';
import type { PageCar } from './physics/protocol.ts';
import { bestLevel, isSoftwareRenderer, LEVELS, pixelRatioFor, type Level } from './quality.ts';
import type { RecordedField } from './replay/recorded-field.ts';
import type { PageSettings } from './settings.ts';
import type { Progress } from './ui/cover.ts';

export interface Scene {
  readonly stage: Stage;
  readonly land: Land;
  readonly rig: CameraRig;
  readonly carView: CarView;
  readonly level: Level;
  /** Replaces `carView` and `rig`. */
  setCar(car: PageCar, source: CarSource): Promise<void>;
  setLevel(level: Level): void;
  /** Moves everything to `frame`. The camera follows in simulated time, like all else. */
  update(frame: PageFrame): void;
  render(frame: PageFrame): void;
  /** Waits until all that has been rendered is really drawn. */
  finished(): Promise<void>;
}

interface SceneSources {
  readonly settings: PageSettings;
  readonly world: World;
  /** Present if the world is a training episode's, whose hills the land cannot draw. */
  readonly field?: RecordedField;
  /** The worker reads the car while the land is being built. */
  readonly car: Promise<PageCar>;
  readonly source: CarSource;
}

/** The parts of the scene that belong to one car. */
interface CarParts {
  readonly carView: CarView;
  /** Absent for a mechanism without wheels. */
  readonly effects?: Effects;
  /** Present in a race. */
  readonly rivals?: Rivals;
  readonly rig: CameraRig;
}

/** The camera that suits a mechanism. */
const FREE_ORBIT = 3;

const NO_WEBGL =
  'This browser cannot draw with WebGL 2. Turn on hardware acceleration in its settings, ' +
  'or open the page in a recent Chrome, Edge, Firefox or Safari.';

/** ms */
const FENCE_POLL = 10;

/** A `rough` stage smooths neither edges nor distant textures, which cost a processor dearly. */
function openStage(canvas: HTMLCanvasElement, quality: Quality, rough: boolean): Stage {
  // A canvas keeps the first context that it is asked for.
  const gl = canvas.getContext('webgl2', {
    antialias: !rough,
    powerPreference: 'high-performance',
  });
  if (!gl) throw new Error(NO_WEBGL);
  const stage = createStage(canvas, quality);
  if (rough) stage.renderer.capabilities.getMaxAnisotropy = () => 1;
  return stage;
}

async function finishDrawing(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) {
    await new Promise((resolve) => setTimeout(resolve, FENCE_POLL));
  }
  gl.deleteSync(fence);
}

async function buildCar(
  car: PageCar,
  source: CarSource,
  { world, settings }: SceneSources,
): Promise<CarParts> {
  const { model, vehicle } = car;
  const files = filesOf(source);
  const meshUrl = (name: string): Uint8Array | undefined => {
    const file = files.find(name, source.file);
    return file === undefined ? undefined : files.read(file);
  };
  const colours = Array.from({ length: settings.opponents }, (_, i) => liveryOf(i + 1).colour);
  const racing = colours.length > 0 ? await import('../view/car/rivals.ts') : undefined;
  return {
    rivals: await racing?.loadRivals({ ...car, meshUrl }, world, colours),
    carView: await loadCarView({ ...car, meshUrl }),
    effects: vehicle.wheels.length > 0 ? createEffects(vehicle, world) : undefined,
    rig: createCameraRig({ model, vehicle, world }),
  };
}

export async function buildScene(
  canvas: HTMLCanvasElement,
  sources: SceneSources,
  progress: Progress,
): Promise<Scene> {
  const { settings, world, field } = sources;
  const rough = !settings.quality && isSoftwareRenderer();
  let level = rough ? LEVELS.at(-1)! : bestLevel(settings.quality ?? 'full');
  const { quality } = level;
  const stage = openStage(canvas, quality, rough);
  // The card compiles each part's shaders while the next part is being built.
  const show = ({ object }: { readonly object: Object3D }): void => {
    stage.renderer.compile(object, new PerspectiveCamera(), stage.scene);
    stage.renderer.getContext().flush();
    stage.scene.add(object);
  };
  await progress(0.3, 'Shaping the land');
  const land = createLand(world, { quality, grass: settings.grass });
  stage.setClimate(land.climate);
  const fieldView = field && (await import('./replay/field-view.ts'));
  show(fieldView?.createFieldView(world.ground, field?.goal) ?? land);
  await progress(0.5, 'Setting up the venue');
  const scenery = createScenery(world, { quality });
  show(scenery);
  await progress(0.7, 'Assembling the car');
  const car = await sources.car;
  let { carView, effects, rivals, rig } = await buildCar(car, sources.source, sources);
  const showCar = (camera: number): void => {
    show(carView);
    if (effects) show(effects);
    if (rivals) show(rivals);
    rig.mode = effects || camera !== 0 ? camera : FREE_ORBIT;
  };
  showCar(settings.camera);
  carView.showForces(settings.forces);
  if (settings.view) {
    const [x, y, z, yaw, pitch] = settings.view;
    rig.fix([x, y, z], yaw * DEGREE, pitch * DEGREE);
  }

  let shownTime = 0;
  let fitted = '';
  const fitCanvas = (): void => {
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    const pixelRatio = pixelRatioFor(level, width * height, devicePixelRatio);
    const size = `${width} ${height} ${pixelRatio}`;
    if (size === fitted || width * height === 0) return;
    fitted = size;
    stage.setSize(width, height, pixelRatio);
    rig.camera.aspect = width / height;
  };

  return {
    stage,
    land,
    get rig() {
      return rig;
    },
    get carView() {
      return carView;
    },
    async setCar(next, source) {
      const parts = await buildCar(next, source, sources);
      const camera = effects && parts.effects ? rig.mode : 0;
      carView.dispose();
      effects?.object.removeFromParent();
      effects?.dispose();
      rivals?.dispose();
      ({ carView, effects, rivals, rig } = parts);
      showCar(camera);
      fitted = '';
    },
    get level() {
      return level;
    },
    setLevel(next) {
      if (next.quality !== level.quality) {
        for (const part of [stage, land, scenery]) part.setQuality(next.quality);
      }
      level = next;
    },
    update(frame) {
      fitCanvas();
      carView.update(frame);
      effects?.update(frame);
      rig.update(frame, Math.max(0, frame.telemetry.time - shownTime));
      rivals?.update(frame.rivals, frame.telemetry.time, rig.camera, level.quality);
      shownTime = frame.telemetry.time;
    },
    render(frame) {
      land.update(rig.camera, frame.telemetry.time);
      scenery.update(rig.camera, frame);
      stage.render(rig.camera, frame.telemetry.pose.position);
    },
    finished: () => finishDrawing(stage.renderer.getContext() as WebGL2RenderingContext),
  };
}
