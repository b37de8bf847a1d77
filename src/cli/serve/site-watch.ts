// A site that follows the user's files. They are looked at whenever the page asks for the revision,
// which also notices an editor that saves by renaming, and costs nothing while no page is open.

import { statSync } from 'node:fs';
import { InputError } from '../../model/errors.ts';
import type { Site } from './server.ts';
import type { SiteFiles } from './site.ts';

/** Makes a revision of the site. It adds the path of each file that it reads to `read`. */
export type SiteMaker = (revision: number, read: Set<string>) => SiteFiles;

function stampOf(path: string): string {
  try {
    const { mtimeMs, size, ino } = statSync(path);
    return `${mtimeMs} ${size} ${ino}`;
  } catch {
    return 'absent';
  }
}

/** A bad first revision is thrown. After a later one, the last good one is still given out. */
export function watchSite(make: SiteMaker): Site {
  const read = new Set<string>();
  // A page that outlives this server must not take the next one's car for its own.
  let revision = Date.now();
  let fault: string | undefined;
  let files = make(revision, read);
  const look = (): string => [...read].map(stampOf).join();
  let stamps = look();

  function update(): void {
    const [seen, count] = [look(), read.size];
    if (seen === stamps) return;
    try {
      files = make(++revision, read);
      fault = undefined;
    } catch (error) {
      fault = error instanceof InputError ? error.message : String(error);
      console.error(`error: ${fault}`);
    }
    // A file that was saved again while it was being read must be read once more.
    stamps = read.size === count ? seen : look();
  }

  return {
    get(address) {
      if (address === 'revision.json' || address === 'launch.json') update();
      if (address === 'revision.json') return { text: JSON.stringify({ revision, fault }) };
      return files.get(address);
    },
  };
}
