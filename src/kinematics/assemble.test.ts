import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toOuter } from '../math/pose.ts';
import { normalize } from '../math/vec3.ts';
import { InputError } from '../model/errors.ts';
import { linkPoses } from '../model/poses.ts';
import { reframeModel, scaleModel } from '../model/testing/transform.ts';
import { assemble } from './assemble.ts';
import { mechanism, sliderCrank, widestGap } from './testing/mechanisms.ts';

const hold = (values) => new Map(Object.entries(values).map(([j, q]) => [Number(j), q]));
const stroke = (crank, rod, angle) =>
  crank * Math.cos(angle) + Math.sqrt(rod ** 2 - (crank * Math.sin(angle)) ** 2) - crank - rod;
const withAnchor = (model, anchor2) => ({
  ...model,
  closures: [{ ...model.closures[0], anchor2 }],
});

describe('loops', () => {
  it.each(['revolute', 'spherical'])(
    'follows a slider-crank with a %s rod round many turns',
    (type) => {
      const property = fc.property(
        fc.double({ min: -14, max: 14, noNaN: true }),
        fc.double({ min: 1.05, max: 5, noNaN: true }),
        fc.constantFrom(1e-3, 1, 100),
        (angle, rod, size) => {
          const model = scaleModel(sliderCrank(1, rod, { type }), size);
          const result = assemble(model, hold({ 0: angle }));
          expect(result.coordinates[0]).toBeCloseTo(angle, 14);
          expect(result.coordinates[2] / size).toBeCloseTo(stroke(1, rod, angle), 9);
          expect(widestGap(model, result) / size).toBeLessThan(1e-11);
        },
      );
      fc.assert(property, { seed: 1, numRuns: 12 });
    },
  );

  it('stays on the assembly that it starts from', () => {
    const model = sliderCrank(1, 3);
    for (const side of [1, -1]) {
      const start = assemble(model, hold({ 0: 0.5 * side }));
      const result = assemble(model, hold({ 2: stroke(1, 3, 2.8) }), start);
      expect(result.coordinates[0]).toBeCloseTo(2.8 * side, 9);
    }
  });

  it('gives the same place in other frames, and keeps a distant base', () => {
    const model = reframeModel(sliderCrank(1, 3), 5);
    const result = assemble(model, hold({ 0: 1.2 }));
    const end = toOuter(linkPoses(model.joints, result)[2], model.closures[0].anchor2);
    expect(end[0]).toBeCloseTo(4 + stroke(1, 3, 1.2), 10);

    const base = { ...model.nominal.base, position: [1e6, 0, 0] };
    const far = assemble(model, hold({ 0: 1.2 }), { ...model.nominal, base });
    expect(far).toEqual({ base, coordinates: result.coordinates });
  });

  it('leaves an assembled model exactly as it is', () => {
    const model = sliderCrank(1, 3, { type: 'spherical' });
    expect(assemble(model)).toEqual(model.nominal);
  });

  it('shuts an open loop whose links start in one line', () => {
    const chain = mechanism([{ parent: 0 }, { parent: 1, at: [1, 0, 0] }], [[0, 2, [1.2, 0, 0]]]);
    const { coordinates } = assemble(withAnchor(chain, [1, 0, 0]));
    expect(Math.abs(coordinates[0])).toBeCloseTo(Math.acos(0.6), 9);
    expect(coordinates[1]).toBeCloseTo(-2 * coordinates[0], 9);
  });

  it('moves a spring only when nothing else will do', () => {
    const model = mechanism(
      [
        { parent: 0 },
        { parent: 1, at: [0, 1, 0], stiffness: 10 },
        { parent: 2, at: [1, 0.5, 0] },
        { parent: 0, at: [2, 0, 0] },
      ],
      [[4, 3, [0, 1, 0]]],
    );
    const free = assemble(model, hold({ 3: 0.1 }));
    expect(widestGap(model, free)).toBeLessThan(1e-12);
    expect(Math.abs(free.coordinates[1])).toBeLessThan(1e-7);
    const forced = assemble(model, hold({ 0: 0, 3: 0.1 }));
    expect(widestGap(model, forced)).toBeLessThan(1e-12);
    expect(Math.abs(forced.coordinates[1])).toBeGreaterThan(0.01);
  });

  it('is not locked by a rounded axis in a planar loop', () => {
    const model = sliderCrank(1, 3, { axis: normalize([0, 4e-6, 1]) });
    expect(assemble(model, hold({ 0: 2 })).coordinates[2]).toBeCloseTo(stroke(1, 3, 2), 7);
  });

  it('takes dependent joints if they agree, and says how far apart they are if not', () => {
    const model = sliderCrank(1, 3);
    const start = assemble(model, hold({ 0: 0.3 }));
    const result = assemble(model, hold({ 0: 2, 2: stroke(1, 3, 2) }), start);
    expect(result.coordinates[1]).toBeCloseTo(-2 - Math.asin(Math.sin(2) / 3), 9);
    expect(() => assemble(model, hold({ 0: 2, 2: stroke(1, 3, 2) + 0.1 }), start)).toThrow(
      /test\.urdf:300: <pin>: the loop cannot close with .* stay 95\.\d mm apart/,
    );
  });

  it('names the closure, and the value at which it locks', () => {
    // A rod of half the crank's length stands upright at asin(1/2).
    const attempt = () => assemble(sliderCrank(2, 1), hold({ 0: 3 }));
    expect(attempt).toThrow(InputError);
    expect(attempt).toThrow(
      /test\.urdf:300: <pin>: .*"joint0" at 3: it locks with "joint0" at 0\.523/,
    );
  });

  it('names a closure that no pose shuts', () => {
    expect(() => assemble(withAnchor(sliderCrank(1, 3), [3, 0, 0.25]))).toThrow(
      'test.urdf:300: <pin>: the loop cannot close: its ends stay 250 mm apart',
    );
  });
});

describe('mimics', () => {
  const train = mechanism([
    { parent: 0, mimic: { leader: 1, multiplier: -3, offset: 1 } },
    { parent: 0, type: 'prismatic', mimic: { leader: 3, multiplier: 2, offset: 0.5 } },
    { parent: 0, type: 'fixed' },
    { parent: 3 },
  ]);

  it('follows a chain with offsets from either end', () => {
    expect(assemble(train).coordinates).toEqual([-0.5, 0.5, 0, 0]);
    expect(assemble(train, hold({ 3: 1 })).coordinates).toEqual([-6.5, 2.5, 0, 1]);
    expect(assemble(train, hold({ 0: -6.5 })).coordinates).toEqual([-6.5, 2.5, 0, 1]);
  });

  it('passes motion between a loop and a leader outside it, both ways', () => {
    const plain = sliderCrank(1, 3);
    const mimic = { leader: 3, multiplier: 0.01, offset: 0 };
    const model = mechanism(
      [...plain.joints.slice(0, 2), { ...plain.joints[2], mimic }, { parent: 0 }],
      [[3, 2, [0, 0, 0]]],
    );
    const turned = assemble(model, hold({ 0: 1 }));
    expect(turned.coordinates[3]).toBeCloseTo(100 * stroke(1, 3, 1), 8);
    const pulled = assemble(model, hold({ 3: 100 * stroke(1, 3, 2) }), turned);
    expect(pulled.coordinates[0]).toBeCloseTo(2, 9);
  });

  it.each([
    [{ 0: 0, 3: 1 }, /test\.urdf:203: .*a mimic holds it at/],
    [{ 2: 1 }, /test\.urdf:202: .*a fixed joint cannot be set/],
    [{ 3: NaN }, /test\.urdf:203: .*cannot be set to NaN/],
  ])('refuses %o', (values, message) => {
    expect(() => assemble(train, hold(values))).toThrow(message);
  });

  it('refuses a value that would take for ever to reach', () => {
    expect(() => assemble(sliderCrank(1, 3), hold({ 0: 1e9 }))).toThrow(
      /test\.urdf:200: .*too far/,
    );
  });
});
