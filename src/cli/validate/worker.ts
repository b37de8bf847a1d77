// A thread of `--validate`: runs each group of checks that it is sent.

import { runGroup, type GroupName } from '../../../validate/groups.ts';
import type { Subject } from '../../../validate/subject.ts';
import { serve } from '../../threads/pool.ts';
import type { WorldName } from '../../world/worlds.ts';
import { loadWorld } from '../../disk/files.ts';

export interface ValidationJob {
  readonly group: GroupName;
  readonly subject: Omit<Subject, 'progress'>;
  /** Of the lap. */
  readonly world: WorldName;
  readonly seed?: number;
}

serve(({ group, subject, world, seed }: ValidationJob, progress) =>
  runGroup(group, { ...subject, progress }, () => loadWorld(world, seed)),
);
