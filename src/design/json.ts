// A design's JSON, with faults told by their line.

import { InputError } from '../model/errors.ts';

/** `JSON.parse` keeps the last of two values under one key, and says nothing. */
function refuseRepeatedKeys(json: string, file: string): void {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: key, 2: colon, index } of json.matchAll(
    /("(?:[^"\\]|\\.)*")(\s*:)?|[{}]/g,
  )) {
    if (token === '{') open.push(new Set());
    else if (token === '}') open.pop();
    else if (colon && open.at(-1)!.has(key)) {
      const line = json.slice(0, index).split('\n').length;
      throw new InputError(`${key} is given twice; keep one`, { file, line });
    } else if (colon) open.at(-1)!.add(key);
  }
}

export function parseJson(json: string, file: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(json.replace(/^\uFEFF/, ''));
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /position (\d+)/.exec(message)?.[1];
    const line = position ? json.slice(0, Number(position)).split('\n').length : undefined;
    throw new InputError(`not valid JSON: ${message.replace(/\s+/g, ' ')}`, { file, line });
  }
  refuseRepeatedKeys(json, file);
  return value;
}
