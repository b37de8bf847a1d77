import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,validate,tools,examples}/**/*.test.ts'],
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: '100%',
    // Whole-car tests simulate tens of seconds; the limit only catches a hang.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
