import type { EngineName, Fidelity } from '../../sim/api.ts';
import type { Game } from '../game.ts';
import { dismissStorageTrouble, storageTrouble } from '../storage.ts';
import type { Notice } from './notices.ts';

const FAST_ENGINE: EngineName = 'exact';

function laggingNotice(game: Game): Notice {
  const { lagging, realTimeFactor } = game.pace;
  const text = lagging
    ? `This machine cannot keep up: time runs at ${Math.round(100 * realTimeFactor)} %.`
    : 'This machine is only just keeping up.';
  if (game.snapshot.engine === FAST_ENGINE) return { text, tone: 'warning' };
  const run = (): void => game.setEngine(FAST_ENGINE);
  return { text, tone: 'warning', offer: { label: `Use the faster ${FAST_ENGINE} engine`, run } };
}

const ENDINGS: Readonly<Record<Fidelity, string>> = {
  exact: 'The recording has ended in the recorded state.',
  guided:
    'The recording has ended. Its car or its physics was different, so its path was followed.',
  different: 'The recording has ended in another state.',
  unchecked: 'The recording has ended. It holds only inputs, so its path may have been different.',
};

function endNotice(game: Game, fidelity: Fidelity): Notice {
  const offer = { label: 'Look again (Y)', run: () => void game.drawers.toggle('replay') };
  return { text: ENDINGS[fidelity], tone: 'plain', offer };
}

/** The most pressing thing that the driver should know now. */
export function statusOf(game: Game): Notice | undefined {
  const { failure, telemetry, readout, watching } = game.snapshot;
  const reset = { label: 'Reset (R)', run: () => game.command('recover') };
  if (game.refusal) {
    const dismiss = { label: 'Dismiss', run: () => (game.refusal = undefined) };
    return { text: game.refusal, tone: 'error', offer: dismiss };
  }
  const trouble = storageTrouble();
  if (trouble) {
    return {
      text: trouble,
      tone: 'error',
      offer: { label: 'Dismiss', run: dismissStorageTrouble },
    };
  }
  if (game.drawers.present?.stopsTime) return undefined;
  if (failure) return { text: `Stopped: ${failure}.`, tone: 'error', offer: reset };
  if (game.paused) return { text: `Paused at ${telemetry.time.toFixed(3)} s`, tone: 'plain' };
  if (watching && watching !== 'playing') return endNotice(game, watching);
  if (!telemetry.upright && !watching && !game.isMechanism)
    return { text: 'The car has tipped over.', tone: 'plain', offer: reset };
  if (readout.race?.waiting) return { text: 'The race starts when you do.', tone: 'plain' };
  if (game.pace.strained) return laggingNotice(game);
  if (game.timeScale < 1) return { text: `Slow motion: ${game.timeScale} ×`, tone: 'plain' };
  return undefined;
}
