export interface Strike {
  /** A joint's `lower` or `upper` hard limit, or a `contact` with the ground, a wall or a prop. */
  readonly kind: 'lower' | 'upper' | 'contact';
  /** Absent for a contact. */
  readonly joint?: string;
  /** s, the end of the step in which it began. */
  readonly time: number;
  /** At which the two sides met, in `unit`. */
  readonly speed: number;
  readonly unit: 'm/s' | 'rad/s';
  /** J of motion that were lost in it. */
  readonly energy: number;
}
