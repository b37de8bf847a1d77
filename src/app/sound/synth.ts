// Makes the sound from oscillators and filtered noise. There are no samples.

import { createRandom } from '../../math/random.ts';
import type { Mix } from './mix.ts';

/** s in which a level follows the mix: short enough for a shift, long enough not to click. */
const GLIDE = 0.03;
const VOLUME = 0.6;
/** Harmonics of the engine's cycle. Four cylinders fire at each fourth; the others are their burble. */
const HARMONICS = 48;
const CYLINDERS = 4;
/** m/s of the loudest blow. */
const HARDEST_BLOW = 4;

export interface Synth {
  /** `pitch` is below 1 in slow motion. */
  play(mix: Mix, pitch: number): void;
  /** A blow that changed the car's speed by this many m/s. */
  strike(speed: number): void;
}

interface Voice {
  readonly gain: AudioParam;
  /** Hz, of its filter. */
  readonly tone: AudioParam;
}

function noiseOf(context: BaseAudioContext): AudioBuffer {
  const random = createRandom(1, 'sound');
  const buffer = context.createBuffer(1, 3 * context.sampleRate, context.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = 2 * random() - 1;
  return buffer;
}

function exhaustOf(context: BaseAudioContext): PeriodicWave {
  const random = createRandom(2, 'sound');
  const [real, imaginary] = [new Float32Array(HARMONICS + 1), new Float32Array(HARMONICS + 1)];
  for (let n = 1; n <= HARMONICS; n++) {
    const share = n % CYLINDERS === 0 ? 1 : (n % 2 === 0 ? 0.4 : 0.22) * (0.5 + random());
    const size = share / Math.max(1, n / CYLINDERS) ** 0.9;
    const phase = 2 * Math.PI * random();
    [real[n], imaginary[n]] = [size * Math.cos(phase), size * Math.sin(phase)];
  }
  return context.createPeriodicWave(real, imaginary);
}

export function createSynth(context: BaseAudioContext): Synth {
  const out = new GainNode(context, { gain: VOLUME });
  out.connect(new DynamicsCompressorNode(context)).connect(context.destination);
  const buffer = noiseOf(context);

  function voice(source: AudioScheduledSourceNode, options: BiquadFilterOptions): Voice {
    const filter = new BiquadFilterNode(context, options);
    const level = new GainNode(context, { gain: 0 });
    source.connect(filter).connect(level).connect(out);
    source.start();
    return { gain: level.gain, tone: filter.frequency };
  }
  const hiss = (options: BiquadFilterOptions): Voice =>
    voice(new AudioBufferSourceNode(context, { buffer, loop: true }), options);

  const exhaust = new OscillatorNode(context, { periodicWave: exhaustOf(context), frequency: 8 });
  const motor = new OscillatorNode(context, { type: 'triangle', frequency: 0 });
  const engine = voice(exhaust, { type: 'lowpass', Q: 2 });
  const whine = voice(motor, { type: 'highpass', frequency: 80 });
  const intake = hiss({ type: 'bandpass', Q: 1.5 });
  const squeal = hiss({ type: 'bandpass', Q: 22 });
  const scrabble = hiss({ type: 'bandpass', Q: 0.6, frequency: 1700 });
  const rumble = hiss({ type: 'lowpass' });
  const wind = hiss({ type: 'bandpass', Q: 0.5 });
  const blow = hiss({ type: 'lowpass', Q: 4 });
  const glide = (parameter: AudioParam, value: number): void => {
    parameter.setTargetAtTime(value, context.currentTime, GLIDE);
  };

  return {
    play(mix, pitch) {
      const { cycle, effort } = mix;
      const firing = CYLINDERS * cycle * pitch;
      glide(exhaust.frequency, cycle * pitch);
      glide(engine.tone, 180 + firing * (2 + 7 * effort));
      glide(engine.gain, cycle > 0 ? 0.2 + 0.25 * effort : 0);
      glide(intake.tone, 200 + 4 * firing);
      glide(intake.gain, cycle > 0 ? 0.18 * effort : 0);
      glide(motor.frequency, mix.whine * pitch);
      glide(whine.gain, mix.whine > 1 ? 0.03 + 0.07 * effort : 0);
      glide(squeal.tone, (1150 - 250 * mix.squeal) * Math.sqrt(pitch));
      glide(squeal.gain, 2.5 * mix.squeal);
      glide(scrabble.gain, 0.3 * mix.scrabble);
      glide(rumble.tone, 90 + 160 * mix.rumble * pitch);
      glide(rumble.gain, 0.9 * mix.rumble);
      glide(wind.tone, 350 + 700 * mix.wind * pitch);
      glide(wind.gain, 0.3 * mix.wind);
    },
    strike(speed) {
      const now = context.currentTime;
      const force = Math.sqrt(Math.min(speed / HARDEST_BLOW, 1));
      // It begins bright, and dies away dull.
      blow.tone.cancelScheduledValues(now).setValueAtTime(200 + 1800 * force ** 2, now);
      blow.tone.setTargetAtTime(70, now, 0.05);
      blow.gain.cancelScheduledValues(now).setValueAtTime(3 * force, now);
      blow.gain.setTargetAtTime(0, now + 0.02, 0.05 + 0.07 * force);
    },
  };
}
