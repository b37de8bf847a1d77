// Everything that is drawn, put together.

import { DEGREE } from '../math/scalar.ts';
import { createCameraRig, type CameraRig } from '../view/cameras/camera-rig.ts';
import { loadCarView, type CarView } from '../view/car/car-view.ts';
import { createEffects } from '../view/effects/effects.ts';
import type { Frame, Quality } from '../view/frame.ts';
import { createLand } from '../view/land/land.ts';
import { createScenery } from '../view/scenery/scenery.ts';
import { createStage, type Stage } from '../view/stage.ts';
import type { World } from '../world/world.ts';
import type { Car } from './physics/protocol.ts';
import { isSoftwareRenderer, pixelRatioFor } from './quality.ts';
import type { Settings } from './settings.ts';
import type { Progress } from './ui/cover.ts';

export interface Scene {
  readonly stage: Stage;
  readonly rig: CameraRig;
  readonly carView: CarView;
  readonly quality: Quality;
  setQuality(quality: Quality): void;
  /** Moves everything to `frame`. The camera follows in simulated time, like all else. */
  update(frame: Frame): void;
  render(frame: Frame): void;
}

interface SceneSources {
  readonly settings: Settings;
  readonly world: World;
  /** The worker reads the car while the land is being built. */
  readonly car: Promise<Car>;
  readonly urdfText: string;
  readonly meshUrl: (filename: string) => string | undefined;
}

const NO_WEBGL =
  'This browser cannot draw with WebGL 2. Turn on hardware acceleration in its settings, ' +
  'or open the page in a recent Chrome, Edge, Firefox or Safari.';

function openStage(canvas: HTMLCanvasElement, quality: Quality): Stage {
  try {
    return createStage(canvas, quality);
  } catch (cause) {
    throw new Error(NO_WEBGL, { cause });
  }
}

export async function buildScene(
  canvas: HTMLCanvasElement,
  sources: SceneSources,
  progress: Progress,
): Promise<Scene> {
  const { settings, world, urdfText, meshUrl } = sources;
  let quality = settings.quality ?? (isSoftwareRenderer() ? 'light' : 'full');
  const stage = openStage(canvas, quality);
  await progress(0.3, 'Shaping the land');
  const land = createLand(world, { quality, grass: settings.grass });
  await progress(0.5, 'Setting up the venue');
  const scenery = createScenery(world, { quality });
  await progress(0.7, 'Assembling the car');
  const { model, vehicle } = await sources.car;
  const carView = await loadCarView({ urdfText, model, vehicle, meshUrl });
  const effects = createEffects(vehicle, world);
  stage.scene.add(land.object, scenery.object, carView.object, effects.object);
  carView.showForces(settings.forces);

  const rig = createCameraRig({ model, vehicle, world });
  rig.mode = settings.camera;
  if (settings.view) {
    const [x, y, z, yaw, pitch] = settings.view;
    rig.fix([x, y, z], yaw * DEGREE, pitch * DEGREE);
  }

  let shownTime = 0;
  let fitted = '';
  const fitCanvas = (): void => {
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    const pixelRatio = pixelRatioFor(quality, width * height, devicePixelRatio);
    const size = `${width} ${height} ${pixelRatio}`;
    if (size === fitted || width * height === 0) return;
    fitted = size;
    stage.setSize(width, height, pixelRatio);
    rig.camera.aspect = width / height;
  };

  return {
    stage,
    rig,
    carView,
    get quality() {
      return quality;
    },
    setQuality(next) {
      quality = next;
      for (const part of [stage, land, scenery]) part.setQuality(next);
    },
    update(frame) {
      fitCanvas();
      carView.update(frame);
      effects.update(frame);
      rig.update(frame, Math.max(0, frame.telemetry.time - shownTime));
      shownTime = frame.telemetry.time;
    },
    render(frame) {
      land.update(rig.camera, frame.telemetry.time);
      scenery.update(rig.camera, frame);
      stage.render(rig.camera, frame.telemetry.pose.position);
    },
  };
}
