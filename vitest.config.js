import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    chaiConfig: { truncateThreshold: 400 },
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/build.ts'],
    // Loading the engine anew for each of some hundred files would be most of the run.
    isolate: false,
    // The default leaves a core idle, and the bot's tests mostly wait for processes.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
