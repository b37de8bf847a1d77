// The options of driving in the browser and of screenshots.

import { InvalidArgumentError, Option } from 'commander';
import { parseDecimal } from '../../urdf/element.ts';
import { forceOption } from '../common/options.ts';
import { opponentsOption } from '../common/world-options.ts';

const MAX_GRASS = 4;
/** An hour of simulated time. */
const MAX_FRAMES = 216_000;
/** Pixels along either side. */
const SIZE_RANGE = [64, 4096];

function numberIn(least: number, most: number, kind = 'number'): (text: string) => number {
  return (text) => {
    const value = parseDecimal(text);
    if (value >= least && value <= most && (kind === 'number' || Number.isInteger(value))) {
      return value;
    }
    throw new InvalidArgumentError(`Give a ${kind} from ${least} to ${most}.`);
  };
}

function parseStart(text: string): number | 'yard' {
  if (text === 'yard') return text;
  if (Number.isNaN(parseDecimal(text))) throw new InvalidArgumentError('Give metres, or "yard".');
  return numberIn(-1e6, 1e6)(text);
}

function addViewNumber(text: string, earlier: number[] = []): number[] {
  const value = parseDecimal(text);
  if (Number.isFinite(value)) return [...earlier, value];
  throw new InvalidArgumentError('Give five numbers: X Y Z in metres, YAW PITCH in degrees.');
}

function parseSize(text: string): { width: number; height: number } {
  const [least, most] = SIZE_RANGE;
  const [width, height] = /^\d+x\d+$/.test(text) ? text.split('x').map(Number) : [];
  if ([width, height].every((side) => side >= least && side <= most)) return { width, height };
  throw new InvalidArgumentError(`Write WIDTHxHEIGHT, each from ${least} to ${most}.`);
}

/** For both. */
export function sceneOptions(): Option[] {
  const cameras = 'chase (default), rear suspension, side, free orbit, driver’s seat';
  return [
    opponentsOption(),
    new Option('--replay <file>', 'watch a recording').conflicts([
      'engine',
      'world',
      'opponents',
      'at',
    ]),
    new Option('--grass <density>', 'times the usual grass').argParser(numberIn(0, MAX_GRASS)),
    new Option('--quality <name>', 'how much is drawn').choices(['full', 'light']),
    new Option('--camera <n>', cameras).choices(['0', '1', '2', '3', '4']),
    new Option('--at <m>', 'start this far along the track, or in the rally’s "yard"').argParser(
      parseStart,
    ),
  ];
}

export function serveOptions(): Option[] {
  return [
    new Option('--port <n>', 'the port; 0 for any free one').argParser(
      numberIn(0, 65535, 'whole number'),
    ),
    new Option('--no-open', 'print the address, and open no browser'),
  ];
}

export function screenshotOptions(): Option[] {
  return [
    new Option('--screenshot <file.png>', 'let the autopilot drive, and save a picture'),
    new Option('--frames <n>', 'how long it drives, in 1/60 s (default: 600)').argParser(
      numberIn(0, MAX_FRAMES, 'whole number'),
    ),
    new Option('--hud', 'show the panels'),
    new Option(
      '--view <numbers...>',
      'fix the camera: X Y Z YAW PITCH, in m and degrees',
    ).argParser(addViewNumber),
    new Option('--size <WxH>', 'in pixels (default: 1600x900)').argParser(parseSize),
    forceOption(),
  ];
}
