import { InputError } from '../../model/errors.ts';

/** The model is a sound mechanism, but has no wheels that could hold it up. */
export class NotAVehicle extends InputError {}
