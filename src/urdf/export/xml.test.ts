import { expect, test } from 'vitest';
import { element, writeXml } from './xml.ts';

test('numbers are plain decimals, text is escaped, and absent attributes are left out', () => {
  const child = element('b', { xyz: [100, -1e-12, 0.1 + 0.2, 2e-7], none: undefined });
  expect(writeXml(element('a', { name: '<"&' }, [child]), 'note').split('\n')).toEqual([
    '<?xml version="1.0"?>',
    '<!-- note -->',
    '<a name="&#60;&#34;&#38;"><b xyz="100 0 0.3 0.0000002"/></a>',
    '',
  ]);
});

test('a number that is not finite is never written', () => {
  expect(() => writeXml(element('a', { mass: NaN }), '')).toThrow('cannot write NaN');
});
