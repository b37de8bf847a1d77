// The public API. Everything exported here is a promise to users, so it stays small.

export { parseUrdf } from './urdf/parse.ts';
export { readAttachments } from './formats/attachments.ts';
export { filesInMemory } from './formats/files.ts';
export { describeVehicle } from './vehicle/describe/describe.ts';
export { createSimulation } from './sim/simulation.ts';
export { createAutopilot, createCircleDriver } from './sim/drivers.ts';
export { addCar } from './game/game-car.ts';
export { addLightCar } from './game/light-car.ts';
export { createRace } from './race/race.ts';
export { createEnvironment } from './training/environment.ts';
export { startLog } from './log/log.ts';
export { flatWorld } from './world/flat.ts';
export { functionWorld, heightMapWorld, meshWorld } from './world/own-ground.ts';
export { generateWorld } from './world/worlds.ts';
export { SOILS, SURFACES } from './world/surfaces.ts';
export { decodeCircuit } from './world/circuit-file.ts';
export { DivergenceError, InputError } from './model/errors.ts';

// The types that those take and return. Their parts are reached by indexing: `Model['closures']`.
export type { LinearModel } from './linear/model.ts';
export type { Log } from './log/log.ts';
export type { GameCar, GameOptions } from './game/game-car.ts';
export type { LightCar, LightOptions } from './game/light-car.ts';
export type { Race, RaceOptions } from './race/race.ts';
export type { InputSequence, Rollout, RolloutOptions } from './rollout/api.ts';
export type { Pose } from './math/pose.ts';
export type { Quat } from './math/quat.ts';
export type { Vec3 } from './math/vec3.ts';
export type { Joint, Link, Model } from './model/model.ts';
export type { ParameterValue } from './urdf/edit.ts';
export type { Environment } from './training/environment.ts';
export type { EnvironmentOptions } from './training/options.ts';
export type { Episode, Outcome } from './training/task.ts';
export type { Input } from './vehicle/input.ts';
export type { WheelTelemetry } from './vehicle/telemetry.ts';
export type { Steering, Vehicle, Wheel } from './vehicle/vehicle.ts';
export type { Ground, GroundSample, Soil, Surface } from './world/ground.ts';
export type { GroundOptions, HeightMap, TriangleMesh } from './world/own-ground.ts';
export type { Prop, Solid, Spot, Track, World } from './world/world.ts';
export type {
  Coordinates,
  Driver,
  EngineName,
  Fidelity,
  JointLoads,
  Placement,
  Playback,
  Recorder,
  ReplayOptions,
  Simulation,
  SimulationOptions,
  Telemetry,
  VehicleEvents,
} from './sim/api.ts';
