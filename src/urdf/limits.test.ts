import { describe, expect, it } from 'vitest';
import { MOST_TIED_FREEDOMS } from '../kinematics/close.ts';
import { LIMITS } from './limits.ts';
import { parseUrdf } from './parse.ts';
import { joint, link, read, refusal, robot, WORLD } from './testing/build.ts';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('\n');
const withEntities = (entities, body) => `<!DOCTYPE robot [\n${entities}\n]>\n${robot(body)}`;

const PIN = '<pin body1="a" body2="world" anchor="0 0 0"/>';

/** A chain of hinges whose end is pinned short of its reach. */
const slackChain = (count) =>
  robot(
    times(count, (i) => {
      const parent = i === 0 ? 'world' : `l${i - 1}`;
      return link(`l${i}`) + joint(`j${i}`, 'continuous', parent, `l${i}`, '<origin xyz="0 1 0"/>');
    }),
    `<loop_joint type="ball"><link1 link="l${count - 1}"/><link2 link="world"/></loop_joint>`,
  );

describe('a file past a limit is refused', () => {
  const doubling = times(40, (i) => `<!ENTITY e${i + 1} "&e${i};&e${i};">`);
  it.each([
    ['16 MiB', () => ' '.repeat(LIMITS.size + 1)],
    ['10000 links', () => robot(times(LIMITS.links + 1, (i) => `<link name="${i}"/>`))],
    ['400000 elements', () => robot('<a/>'.repeat(LIMITS.elements))],
    ['64 levels', () => robot('<a>'.repeat(100_000))],
    [
      '1000 entities',
      () =>
        withEntities(
          times(1001, (i) => `<!ENTITY e${i} "1">`),
          WORLD,
        ),
    ],
    ['1000000 characters', () => withEntities(`<!ENTITY e0 "ha">${doubling}`, WORLD)],
    ['500 joints', () => slackChain(LIMITS.loopLength + 1)],
    [
      '5000 closures',
      () =>
        robot(
          WORLD,
          link('a'),
          `<constraints>${PIN.repeat(5001)}</constraints>`,
          joint('j', 'ball', 'world', 'a'),
        ),
    ],
    [`${MOST_TIED_FREEDOMS};`, () => slackChain(MOST_TIED_FREEDOMS + 1)],
  ])('%s', (limit, make) => {
    expect(refusal(make())).toMatch(new RegExp(`^car.urdf.*limit of ${limit}`));
  });
});

describe('entities', () => {
  it('stand for their text, and move no line', () => {
    const entities = `<!ENTITY two "2">\n<!-- it's ]> -->\n<!ENTITY mass '&two;.5'>`;
    const [body] = parseUrdf(withEntities(entities, link('a', '&mass;')), 'f').links;
    expect([body.mass, body.source.line]).toEqual([2.5, 7]);
  });

  it('are never fetched', () => {
    const text = withEntities('<!ENTITY part SYSTEM "part.xml">', '&part;');
    expect(refusal(text)).toBe('car.urdf:2: external and parameter entities are not read');
  });
});

it('shuts many legs on one crank, which together are past the limit on tied freedoms', () => {
  const leg = (i) =>
    link(`a${i}`) +
    link(`b${i}`) +
    joint(`hip${i}`, 'continuous', 'crank', `a${i}`, '<origin xyz="0 0.1 0"/>') +
    joint(`knee${i}`, 'continuous', `a${i}`, `b${i}`, '<origin xyz="0 0.3 0.4"/>') +
    `<loop_joint type="ball"><link1 link="b${i}" xyz="0 0.5 0"/><link2 link="world" xyz="0 0.7 0"/></loop_joint>`;
  const { joints, nominal } = read(
    link('crank'),
    joint('drive', 'continuous', 'world', 'crank'),
    times(MOST_TIED_FREEDOMS, leg),
  );
  const knees = nominal.coordinates.filter((_, i) => joints[i].name.startsWith('knee'));
  expect(knees).toHaveLength(MOST_TIED_FREEDOMS);
  for (const knee of knees) expect(knee).toBeCloseTo(-Math.acos(0.6), 9);
});
