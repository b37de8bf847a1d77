import { run, startEngine } from '../../engine/testing/bench.ts';
import { weld } from '../../model/weld.ts';
import { writeSpringLoads } from '../../vehicle/elements/testing/springs.ts';

/** Releases a model from rest under gravity and its springs. Gives a joint's value at each step. */
export async function release(engineName, original, steps) {
  const { model } = weld(original);
  const engine = await startEngine(engineName, model);
  const history = [];
  let gap = 0;
  run(engine, steps + 1, () => {
    history.push([...engine.motion.jointPosition]);
    gap = Math.max(gap, ...engine.closureGaps);
    writeSpringLoads(model, engine.motion, engine.loads);
  });
  const trace = (name) => {
    const index = model.joints.findIndex((joint) => joint.name === name);
    return history.map((values) => values[index]);
  };
  return { trace, gap };
}
