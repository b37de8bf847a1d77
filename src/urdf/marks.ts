// What `export --to urdf` writes, so that plain URDF reads back as the model that it came from.

/** On a link, joint or loop that was not the original file's own. */
export const IMPLIED = 'wishbone:implied';

/** On the links and hinges that other tools read in place of a ball joint. We pass them over. */
export const STAND_IN = 'wishbone:stand_in';

/** Never written: on a link or joint that the model has and its file lacks, so that it can be named. */
export const UNLISTED = 'wishbone:unlisted';

/** A `<joint>` that only we read. */
export const OWN_JOINT = 'wishbone:joint';

/** On `<constraints>` whose pose we worked out, so that one past a limit is no slip of the pen. */
export const ASSEMBLED = 'wishbone:assembled';

/** URDF demands limits. From this size on they mean none, as they do in SDF. */
export const NO_LIMIT = 1e16;
