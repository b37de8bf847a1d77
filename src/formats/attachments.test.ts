import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { filesInMemory, parseUrdf, readAttachments } from '../index.ts';

test('readAttachments gives a mesh collider its hull, with no file system', () => {
  const shape = '<collision><geometry><mesh filename="wedge.obj"/></geometry></collision>';
  const bare = parseUrdf(`<robot name="r"><link name="a">${shape}</link></robot>`, 'r.urdf');
  const wedge = strToU8('v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\n');
  const model = readAttachments(bare, filesInMemory(new Map([['wedge.obj', wedge]])));
  expect(model.links[0].collisions[0].geometry).toMatchObject({ hull: { length: 4 } });
  expect([bare, model].map(({ warnings }) => /mesh/.test(warnings.join()))).toEqual([true, false]);
});
