// Joins the sound to the game. A browser allows none before the first key or click.

import type { Game } from '../game.ts';
import { mixOf } from './mix.ts';
import type { Synth } from './synth.ts';

/** Returns the function that brings the sound into line with the game; call it for each frame. */
export function connectSound(game: Game): () => void {
  let context: AudioContext | undefined;
  let synth: Synth | undefined;
  let allowed = false;
  let playing = false;
  for (const type of ['keydown', 'pointerup']) {
    addEventListener(type, () => {
      allowed = navigator.userActivation?.hasBeenActive ?? true;
      // Safari resumes only within the event.
      if (playing) void context?.resume();
    });
  }
  game.listener = ({ impact }) => {
    if (playing && impact > 0) synth?.strike(impact);
  };

  return () => {
    const { snapshot, page, rate } = game;
    const silent = game.preferences.muted || game.isMechanism || snapshot.failure;
    const wanted = allowed && rate > 0 && !silent;
    if (wanted && !context) {
      const opened = (context = new AudioContext());
      import('./synth.ts')
        .then(({ createSynth }) => (synth = createSynth(opened)))
        .catch(game.complain);
    }
    if (wanted !== playing) void (wanted ? context?.resume() : context?.suspend());
    playing = wanted;
    if (playing) synth?.play(mixOf(snapshot.telemetry, page.vehicle), Math.min(Math.sqrt(rate), 1));
  };
}
