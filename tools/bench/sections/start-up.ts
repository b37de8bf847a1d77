import { atMost, FAST_ENGINE, figure, table, type BenchOptions } from '../report.ts';
import { stopThreads, Thread } from '../thread.ts';

export async function benchStartUp({ urdf, engines }: BenchOptions): Promise<string[]> {
  const rows: string[][] = [];
  const verdicts: string[] = [];
  for (const engine of engines) {
    const times = await new Thread().call('startUp', engine, urdf);
    await stopThreads();
    const { read, describe, firstCar, secondCar, firstSecond } = times;
    rows.push([engine, ...[read, describe, firstCar, secondCar, firstSecond].map(figure)]);
    if (engine !== FAST_ENGINE) continue;
    verdicts.push(
      `  ${engine}, s to the first car, generation included: ${atMost(firstCar / 1000, 1)}`,
    );
  }
  return [
    'Start-up: ms in a fresh thread, on flat ground',
    ...table(
      ['', 'read the URDF', 'describe the car', 'first car', 'second car', 'first 1000 steps'],
      rows,
    ),
    ...verdicts,
  ];
}
