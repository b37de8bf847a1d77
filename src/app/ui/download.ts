import { element } from './dom.ts';

/** ms for which the browser may go on reading a download. */
const LIFETIME = 60_000;

/** Hands a file to the browser to save. `stem` may be any text, such as a robot's name. */
export function download(stem: string, ending: string, content: string | Uint8Array | Blob): void {
  const link = element('a');
  link.download = stem.replace(/[^\p{L}\p{N}_-]+/gu, '_') + ending;
  link.href = URL.createObjectURL(new Blob([content as BlobPart]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LIFETIME);
}
