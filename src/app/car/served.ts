// The car that the server gives out.

import { decodeXml } from '../../urdf/decode.ts';
import type { CarSource } from './source.ts';

/** launch.json, which lies beside index.html. Addresses are relative to the page. */
export interface LaunchFile {
  /** The URDF's name, for messages. */
  readonly file: string;
  readonly urdf: string;
  /** The address of each mesh, by the name that the URDF gives it. */
  readonly meshes: Record<string, string>;
  /** The same for tyre and damper files. */
  readonly attachments: Record<string, string>;
  /** Settings that hold unless the page's address gives others. */
  readonly defaults: Record<string, string>;
  /** Present if the server watches the car's files. revision.json then has the newest. */
  readonly revision?: number;
  /** The address of a recording to watch. */
  readonly recording?: string;
}

/** ms between looks at the revision, and after a look that got no answer. */
const POLL = 700;
const POLL_UNANSWERED = 10_000;

async function fetchFile(address: string): Promise<Response> {
  const response = await fetch(address).catch(() => undefined);
  if (response?.ok) return response;
  const cause = response ? `the server answered ${response.status}` : 'the server did not answer';
  throw new Error(`Could not load ${address}: ${cause}.`);
}

export async function fetchBytes(address: string): Promise<Uint8Array> {
  return new Uint8Array(await (await fetchFile(address)).arrayBuffer());
}

export async function fetchLaunch(): Promise<LaunchFile> {
  return (await fetchFile('launch.json')).json();
}

/** A file that does not arrive is left out. The car's reader then says what that costs. */
export async function fetchCar({
  file,
  urdf,
  meshes,
  attachments,
}: LaunchFile): Promise<CarSource> {
  const text = fetchBytes(urdf).then((bytes) => decodeXml(bytes, file));
  const fetches = Object.entries({ ...meshes, ...attachments }).map(
    async ([name, address]) => [name, await fetchBytes(address)] as const,
  );
  const [urdfText, results] = await Promise.all([text, Promise.allSettled(fetches)]);
  const files = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  return { file, urdfText, files: new Map(files), inFolder: false };
}

/** Hands over the car whenever its files have changed, or says why it cannot be read now. */
export async function watchCar(
  first: number,
  onCar: (source: CarSource) => Promise<unknown>,
  onFault: (message: string) => void,
): Promise<never> {
  let known = first;
  let pause = POLL;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (document.hidden) continue;
    try {
      const { revision, fault } = await (await fetchFile('revision.json')).json();
      pause = POLL;
      if (revision === known) continue;
      if (fault) onFault(fault);
      else await onCar(await fetchCar(await fetchLaunch()));
      known = revision;
    } catch {
      pause = POLL_UNANSWERED;
    }
  }
}
