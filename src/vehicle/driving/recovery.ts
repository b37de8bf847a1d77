import { THINKING_INTERVAL } from './controls.ts';
import type { SensedMotion } from './senses.ts';

/** s of getting nowhere before the driver backs up, and s that it then backs up for. */
const PATIENCE = 1.5;
const BACKING_TIME = 2;
/** Below this fraction of a manoeuvring speed the car is getting nowhere. */
const STALLED = 0.1;

/** Notices that the car is stuck against something, and calls for a spell in reverse. */
export class Recovery {
  private readonly stalledSpeed: number;
  private stalledTime = 0;
  private backingTimeLeft = 0;

  constructor(manoeuvreSpeed: number) {
    this.stalledSpeed = STALLED * manoeuvreSpeed;
  }

  reset(): void {
    this.stalledTime = 0;
    this.backingTimeLeft = 0;
  }

  /** Ask once for every thought. */
  isBackingUp({ speed }: Pick<SensedMotion, 'speed'>): boolean {
    if (this.backingTimeLeft > 0) {
      this.backingTimeLeft -= THINKING_INTERVAL;
      return true;
    }
    this.stalledTime = speed < this.stalledSpeed ? this.stalledTime + THINKING_INTERVAL : 0;
    if (this.stalledTime > PATIENCE) {
      this.stalledTime = 0;
      this.backingTimeLeft = BACKING_TIME;
    }
    return false;
  }
}
