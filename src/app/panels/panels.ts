// The instruments over the picture. They keep to its sides; on a small screen they become tabs.

import type { Model } from '../../model/model.ts';
import type { Telemetry } from '../../sim/api.ts';
import type { Vehicle } from '../../vehicle/vehicle.ts';
import type { Frame } from '../../view/frame.ts';
import type { World } from '../../world/world.ts';
import { assistLamps } from './assists.ts';
import { ggDiagram, speedometer } from './dials.ts';
import { HISTORY_SPAN, RecentReadings } from './history.ts';
import { group, tag, value, type Instrument, type ShownPace } from './instrument.ts';
import { lapClock, trackMap } from './lap.ts';
import { costsPanel, physicsPanel } from './physics.ts';
import { plotsPanel } from './plots.ts';
import { racePanel, racePosition } from './race.ts';
import type { Readout } from './readout.ts';
import { suspensionPanel } from './suspension.ts';
// oxlint-disable-next-line import/no-unassigned-import -- The bundler gathers style sheets so.
import './panels.css';

/** s of simulated time between paints: about as fast as figures can be read. */
const PAINT_INTERVAL = 1 / 15 - 1e-3;
/** ms after which a reading that was passed over is painted, if no other has been. */
const SETTLE_TIME = 100;

export interface PanelOptions {
  readonly vehicle: Vehicle;
  readonly world: World;
  /** Tells torsion springs from coils. Without it, every spring is taken for a coil. */
  readonly model?: Model;
  readonly opponents?: number;
}

export interface Panels {
  /** Records an instant. It is cheap: painting waits until the caller has finished. */
  update(frame: Frame, readout: Readout, pace: ShownPace): void;
  /** Shows the last instant now. */
  flush(): void;
  setVisible(on: boolean): void;
  dispose(): void;
}

/** A titled panel that folds away at a click on its title. */
function card(
  name: string,
  title: string,
  note: Instrument | string,
  body: Instrument,
  folded = false,
): Instrument {
  const button = tag('button', 'hud-title', title);
  const head = group('hud-head', button, group('hud-note', note));
  const whole = group(`hud-card hud-card-${name}`, head, group('hud-body', body));
  whole.element.classList.toggle('hud-folded', folded);
  button.setAttribute('aria-expanded', String(!folded));
  button.addEventListener('click', () => {
    button.setAttribute('aria-expanded', String(!whole.element.classList.toggle('hud-folded')));
  });
  return whole;
}

/** On a small screen, at most one panel is open. The style sheet reads which from `data-tab`. */
function tabBar(root: HTMLElement, titles: Readonly<Record<string, string>>): HTMLElement {
  const buttons = Object.entries(titles).map(([name, title]) => {
    const button = tag('button', '', title);
    button.setAttribute('aria-pressed', 'false');
    button.addEventListener('click', () => {
      const opens = root.dataset.tab !== name;
      root.dataset.tab = opens ? name : '';
      for (const other of buttons) {
        other.setAttribute('aria-pressed', String(opens && other === button));
      }
    });
    return button;
  });
  return tag('nav', 'hud-tabs', ...buttons);
}

function layOut(history: RecentReadings, options: PanelOptions): Instrument {
  const { vehicle, world, model, opponents = 0 } = options;
  const lap = world.track ? [group('hud-card hud-lap', lapClock(), trackMap(world.track))] : [];
  const isRace = opponents > 0;
  const race = isRace ? [group('hud-card hud-race', racePosition(), racePanel(opponents + 1))] : [];
  const engine = value('engine', ({ pace }) => pace.engine);
  if (vehicle.wheels.length === 0) {
    return group('hud', group('hud-column', card('physics', 'Physics', engine, costsPanel())));
  }
  const all = group(
    'hud',
    group(
      'hud-column',
      ...lap,
      ...race,
      // In a race these two would hide the cars alongside.
      card('suspension', 'Suspension', 'bump +', suspensionPanel(vehicle, world, model), isRace),
    ),
    group(
      'hud-column',
      card('physics', 'Physics', engine, physicsPanel(vehicle)),
      card('plots', 'Plots', `last ${HISTORY_SPAN} s`, plotsPanel(history, vehicle, model), isRace),
      group(
        'hud-dials',
        ggDiagram(history),
        group('hud-driver', assistLamps(), speedometer(vehicle)),
      ),
    ),
  );
  const titles = { suspension: 'Wheels', physics: 'Physics', plots: 'Plots', grip: 'g-g' };
  all.element.append(tabBar(all.element, titles));
  return all;
}

export function createPanels(parent: HTMLElement, options: PanelOptions): Panels {
  const history = new RecentReadings();
  const all = layOut(history, options);
  const { element } = all;
  let painted: Telemetry | undefined;
  let isQueued = false;
  let settling: ReturnType<typeof setTimeout> | undefined;

  function flush(): void {
    clearTimeout(settling);
    settling = undefined;
    isQueued = false;
    const reading = history.readings.at(-1);
    if (!reading || element.hidden) return;
    painted = reading.telemetry;
    all.paint(reading);
  }

  const resizes = new ResizeObserver(flush);
  resizes.observe(element);
  element.addEventListener('click', flush);
  // A button that took the focus would also take the space bar, which is the handbrake.
  element.addEventListener('mousedown', (event) => event.preventDefault());
  parent.append(element);

  return {
    update({ telemetry }, readout, pace) {
      const { time } = telemetry;
      const hasStopped = time === history.readings.at(-1)?.telemetry.time && telemetry !== painted;
      history.add({ telemetry, readout, pace });
      if (isQueued) return;
      isQueued = hasStopped || Math.abs(time - (painted?.time ?? -Infinity)) >= PAINT_INTERVAL;
      if (isQueued) queueMicrotask(flush);
      else settling ??= setTimeout(flush, SETTLE_TIME);
    },
    flush,
    setVisible(on) {
      if (element.hidden === !on) return;
      element.hidden = !on;
      flush();
    },
    dispose() {
      clearTimeout(settling);
      resizes.disconnect();
      element.remove();
    },
  };
}
