// Reduces a name, however it is written, to plain words: `UCA_Fore` gives "upper arm front".

/** Each plain word or phrase, and what people write for it. */
const SPELLINGS: Readonly<Record<string, string>> = {
  'upper arm': 'uca|uaa|uwb|uw',
  'lower arm': 'lca|laa|lwb|lw',
  'upper ball': 'ubj|uobj',
  'lower ball': 'lbj|lobj',
  ball: 'balljoint|bj',
  arm: 'a arm|aarm|control arm|wishbone',
  upper: 'top|upp|upr|up',
  lower: 'bottom|low|lwr|bot',
  front: 'fore|forward|fwd|frt|f|leading',
  rear: 'back|aft|rearward|r',
  'front left': 'fl|lf',
  'front right': 'fr|rf',
  'rear left': 'rl|lr',
  'rear right': 'rr',
  left: 'lh|lhs',
  right: 'rh|rhs',
  inner: 'inboard|inside|ib|in|chassis|frame|chas|body',
  outer: 'outboard|outside|ob|out|upright|knuckle|upri',
  tierod: 'tie rod|track rod|trackrod|toe link|toelink|toe rod|steering link|steering rod|tie|tr',
  pushrod: 'push rod|pull rod|pullrod|push pull|prod',
  rocker: 'bell crank|bellcrank',
  damper: 'shock absorber|spring damper|coil over|coilover|shock|spring',
  springrate: 'spring rate|spring stiffness|spring constant',
  link: 'radius rod',
  rack: 'steering rack',
  centre: 'center|ctr',
  'wheel centre': 'wc',
  'centre of mass': 'centre of gravity|center of gravity|center of mass|cg|cog|com',
  tyre: 'tire|tyres|tires',
  mass: 'weight|masses',
  brakes: 'brake',
  colour: 'color',
};

/** Words that tell no two names apart. */
const FILLER = new Set(
  'the of at to on arm pivot point points pt pnt joint mount mounting pickup attachment end eye static suspension ride'.split(
    ' ',
  ),
);

const PLAIN = new Map(
  Object.entries(SPELLINGS).flatMap(([plain, others]) =>
    others.split('|').map((other) => [other, plain] as const),
  ),
);
const ANY_SPELLING = new RegExp(
  `(?<=^| )(?:${[...PLAIN.keys()].toSorted((a, b) => b.length - a.length).join('|')})(?= |$)`,
  'g',
);

/** The last names, since a reader asks for those of one row many times. */
const recent = new Map<string, readonly string[]>();
const MOST_RECENT = 500;

export function wordsOf(name: string): readonly string[] {
  if (recent.size > MOST_RECENT) recent.clear();
  if (!recent.has(name)) recent.set(name, plainWords(name));
  return recent.get(name)!;
}

function plainWords(name: string): string[] {
  const spaced = name
    .normalize('NFKC')
    .replace(/\bCoG\b|\bCoM\b/g, 'cg')
    .replace(/(\p{Ll})(\p{Lu})|(\p{L})(\d)/gu, '$1$3 $2$4')
    .replace(/(\p{Lu}{2,})(\p{Lu}\p{Ll})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
  return spaced
    .replace(ANY_SPELLING, (found) => PLAIN.get(found)!)
    .split(' ')
    .filter((word) => word !== '' && !FILLER.has(word));
}

/** The same for any order of the same words. */
export function signature(words: readonly string[]): string {
  return words.toSorted().join(' ');
}
