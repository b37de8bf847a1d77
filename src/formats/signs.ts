// Sign conventions as people state them in a note: "rebound is positive", "+ = toe-out".

const SIGN =
  /(?<plus>\bpos(?:iti[vf]\w*)?\b|\babove (?:zero|the [\w-]* ?(?:axis|line))|\bplus\b|(?<![\w/])\+(?:ve\b|(?![\d/.]))|> ?0(?![\d.,]))|\bn[eé]g(?:ati[vf]\w*)?\b|\bbelow (?:zero|the [\w-]* ?(?:axis|line))|\bminus\b|(?<!\w)-ve\b|(?<![\w/])-(?= ?[=)]| (?:is|for|means)\b)|(?<=[=:] ?)-(?![\d.,\w])|< ?0(?![\d.,])/gi;

/**
 * 1 if the text makes `ours` positive or `theirs` negative, and -1 for the reverse. 0 if it speaks
 * of their signs and cannot be followed, and undefined if it does not speak of them.
 */
export function statedSign(text: string, ours: RegExp, theirs: RegExp): number | undefined {
  const ways = new RegExp(`(?<ours>${ours.source})|${theirs.source}`, 'gi');
  const verdicts = (part: string): number[] => {
    const signs = [...part.matchAll(SIGN)].map(({ groups }) => (groups!.plus ? 1 : -1));
    const named = [...part.matchAll(ways)].map(({ groups }) => (groups!.ours ? 1 : -1));
    if (signs.length === 0 || named.length === 0) return [];
    if (/\b(not|never|unlike)\b|n't\b/i.test(part)) return [0];
    if (signs.length === named.length) return signs.map((sign, i) => sign * named[i]);
    return signs.flatMap((sign) => named.map((way) => sign * way));
  };
  const plain = text.replace(/[−–]/g, '-').replaceAll('_', ' ');
  const byClause = plain.split(/[;,]|\.\s| \/ |\b(?:and|but)\b/i).flatMap(verdicts);
  const all = new Set(byClause.length > 0 ? byClause : verdicts(plain));
  return all.size > 1 ? 0 : [...all][0];
}
