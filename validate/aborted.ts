import type { Model } from '../src/index.ts';

/** A test could not be carried out on this car. Its checks fail with this message. */
export class TestAborted extends Error {
  override readonly name = 'TestAborted';

  /** `source` is the part of the file that is the cause, if one is. */
  constructor(cause: string, source?: Model['source']) {
    const place = source && [source.file, source.line].filter(Boolean).join(':');
    super([place, source?.element, cause].filter(Boolean).join(': '));
  }
}

/** The car lacks what a test is about, or has what its prediction leaves out. It is skipped. */
export class NotApplicable extends TestAborted {}
