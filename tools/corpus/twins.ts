// A xacro file must give the model of the URDF that ROS's xacro made of it.

import { loadModel, setFileOptions } from '../../src/disk/files.ts';

/** Our sine and cosine may differ from Python's in the last bits. */
const TOLERANCE = 1e-12;

/** Places differ by nature, and only the xacro file lies where its meshes can be found. */
const UNCOMPARED = new Set(['source', 'warnings', 'hull']);

/** `$(find)` gives us a `package://` name, and gave ROS a folder. */
function withoutScheme(name: string): string {
  return name.replace(/^(\w+:\/\/)+/, '');
}

function differences(ours: unknown, theirs: unknown, path: string): string[] {
  if (typeof ours === 'object' && typeof theirs === 'object' && ours && theirs) {
    const [a, b] = [ours, theirs].map((data) =>
      data instanceof Map ? data : new Map(Object.entries(data)),
    );
    return [...new Set([...a.keys(), ...b.keys()])]
      .filter((key) => !UNCOMPARED.has(key))
      .flatMap((key) => differences(a.get(key), b.get(key), `${path}.${key}`));
  }
  const same =
    ours === theirs ||
    (typeof ours === 'number' && Math.abs(ours - Number(theirs)) <= TOLERANCE) ||
    (path.endsWith('.filename') && withoutScheme(String(ours)) === withoutScheme(String(theirs)));
  return same ? [] : [`${path} is ${String(ours)} from xacro, and ${String(theirs)} in its twin`];
}

/** `args` are `name:=value`. */
export function twinFaults(xacro: string, twin: string, args: readonly string[] = []): string[] {
  const expected = loadModel(twin);
  setFileOptions({ arg: new Map(args.map((text) => text.split(':=') as [string, string])) });
  try {
    return differences(loadModel(xacro), expected, 'model').slice(0, 5);
  } finally {
    setFileOptions({});
  }
}
