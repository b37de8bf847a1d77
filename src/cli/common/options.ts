// The options that several commands take.

import { Option } from 'commander';
import { ENGINE_NAMES } from '../../sim/api.ts';

export function urdfOption(): Option {
  return new Option('--urdf <file>', 'the car (default: the bundled buggy)');
}

export function freeBaseOption(): Option {
  return new Option('--free-base', 'release a model that is tied to the link "world"');
}

export function engineOption(): Option {
  const about = 'the solver (default: rapier, or exact for a model that Rapier gets wrong)';
  return new Option('--engine <name>', about).choices(ENGINE_NAMES);
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON document').default(false);
}

export function forceOption(): Option {
  return new Option(
    '--force',
    'replace files that were edited, or that this command did not write',
  );
}
