import { basename } from 'node:path';
import { readTir } from '../../formats/tir.ts';
import { DEGREE } from '../../math/scalar.ts';
import { InputError, located } from '../../model/errors.ts';
import type { TyreFit } from '../../model/tyre-fit.ts';
import { describeVehicle } from '../../vehicle/describe/describe.ts';
import { summariseFit, type FrictionFigures } from '../../vehicle/tyre/figures.ts';
import {
  steadyFit,
  steadyTyre,
  type SteadySlips,
  type SteadyTyre,
} from '../../vehicle/tyre/steady.ts';
import { loadModel, readBytes } from '../../disk/files.ts';
import { brief, columns, printJson, printWarnings } from '../common/output.ts';
import { FIRM_SURFACES } from '../common/world-options.ts';
import { plotTyre } from './plot.ts';
import { KINDS } from '../common/outputs/kinds.ts';
import { Outputs } from '../common/outputs/outputs.ts';

export interface TyreOptions {
  readonly load?: number;
  readonly slipRatio: number;
  /** Degrees. */
  readonly slipAngle: number;
  readonly camber: number;
  readonly wheel?: string;
  readonly surface?: string;
  readonly plot?: string;
  readonly force?: boolean;
  readonly json: boolean;
}

interface Specimen {
  readonly title: string;
  readonly forces: SteadyTyre;
  /** N, that it is tested at. */
  readonly load: number;
  readonly figures: FrictionFigures;
  readonly warnings: readonly string[];
}

function fromTir(file: string, options: TyreOptions): Specimen {
  for (const name of ['wheel', 'surface'] as const) {
    if (options[name] !== undefined) throw new InputError(`--${name} needs a URDF`, { file });
  }
  const { fit, warnings } = readTir(readBytes(file), file);
  const nominal = fit.coefficients.FNOMIN * fit.coefficients.LFZO;
  const load = options.load ?? nominal;
  const title = `${basename(file)} (${fit.version})`;
  return {
    title,
    forces: steadyFit(fit),
    load,
    figures: summariseFit(fit, load || nominal),
    warnings,
  };
}

function fromUrdf(file: string, options: TyreOptions): Specimen {
  const model = loadModel(file);
  const { wheels } = describeVehicle(model);
  const wheel = wheels.find(({ label }) => label === (options.wheel ?? label));
  if (!wheel) {
    const labels = wheels.map(({ label }) => label).join(', ');
    throw new InputError(`--wheel ${options.wheel} is none of ${labels}`, { file });
  }
  const surface = FIRM_SURFACES.get(options.surface ?? 'tarmac')!;
  return {
    title: `${basename(file)}, wheel ${wheel.label}, on ${surface.name}`,
    forces: steadyTyre(wheel.tyre, wheel.side, surface),
    load: options.load ?? wheel.tyre.ratedLoad,
    figures: wheel.tyre,
    warnings: model.warnings,
  };
}

function rangeWarnings(file: string, { load, camber }: SteadySlips, fit?: TyreFit): string[] {
  if (!fit) return [];
  return [
    ...(load > fit.mostLoad ? [`loads up to ${brief(fit.mostLoad)} N`] : []),
    ...(Math.abs(camber) > fit.mostCamber
      ? [`camber up to ${(fit.mostCamber / DEGREE).toFixed(1)}°`]
      : []),
  ].map((range) => located({ file }, `the fit holds only for ${range}`));
}

function figureRows(figures: FrictionFigures): string[][] {
  const round = (value: number): string => String(Number(value.toPrecision(3)));
  return [
    ['grip', `${round(figures.grip)}, and ${round(figures.slidingGrip)} of the peak when sliding`],
    [
      'peaks',
      `slip ratio ${round(figures.peakSlipRatio)}, slip angle ${round(figures.peakSlipAngle / DEGREE)}°`,
    ],
    [
      'cornering stiffness',
      `${round(figures.corneringCoefficient * figures.ratedLoad * DEGREE)} N/°`,
    ],
    ['camber stiffness', `${round(figures.camberCoefficient * figures.ratedLoad * DEGREE)} N/°`],
    ['pneumatic trail', `${round(1000 * figures.pneumaticTrail)} mm`],
  ];
}

export function tyreCommand(file: string, options: TyreOptions): void {
  if (file === '') throw new InputError('the name of the tyre file is empty');
  const { plot } = options;
  if (plot !== undefined && !/\.svg$/i.test(plot)) {
    throw new InputError(`--plot draws an SVG, so "${plot}" must end in .svg`);
  }
  const specimen = /\.(urdf|xacro|xml)$/i.test(file)
    ? fromUrdf(file, options)
    : fromTir(file, options);
  const { title, load, figures } = specimen;
  const slips = {
    load,
    slipRatio: options.slipRatio,
    slipAngle: options.slipAngle * DEGREE,
    camber: options.camber * DEGREE,
  };
  const { fx, fy, mz } = specimen.forces(slips);
  if (!Number.isFinite(fx + fy + mz)) {
    throw new InputError(`its equations have no finite value at ${load} N`, { file });
  }
  const warnings = [...specimen.warnings, ...rangeWarnings(file, slips, figures.fit)];
  const point = `load ${brief(load)} N, slip ratio ${options.slipRatio}, slip angle ${options.slipAngle}°, camber ${options.camber}°`;
  if (plot !== undefined) {
    const outputs = new Outputs(options).claim(KINDS.tyrePlot, plot);
    outputs.write([plot], () => plotTyre(title, point, specimen.forces, slips));
    outputs.close();
  }

  printWarnings(warnings);
  if (options.json) return printJson({ fx, fy, mz, ...slips, warnings });
  console.log(`${title}: ${point}`);
  console.log(
    columns([
      ['Fx', `${fx.toFixed(1)} N`],
      ['Fy', `${fy.toFixed(1)} N`],
      ['Mz', `${mz.toFixed(2)} N·m`],
    ]),
  );
  console.log(`\nAt ${brief(figures.ratedLoad)} N on tarmac\n${columns(figureRows(figures))}`);
  if (plot !== undefined) console.log(`\nSaved ${plot}`);
}
