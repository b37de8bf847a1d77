// Starts the installed program that is named, and fetches all that its page needs for driving.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const server = spawn(process.argv[2], ['--no-open', '--port', '0'], {
  stdio: ['ignore', 'pipe', 2],
});
try {
  const [line] = await Promise.race([once(server.stdout!, 'data'), once(server, 'exit')]);
  const [address] = /http\S+/.exec(String(line)) ?? assert.fail('no address was printed');
  const get = async (path: string): Promise<string> => {
    const response = await fetch(new URL(path, address));
    assert.ok(response.ok, `${path} gave ${response.status}`);
    return response.text();
  };
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await get('.'))!;
  const { urdf, meshes } = JSON.parse(await get('launch.json'));
  for (const path of [script, urdf, 'circuit.bin', ...Object.values(meshes)]) await get(path);
} finally {
  server.kill();
}
