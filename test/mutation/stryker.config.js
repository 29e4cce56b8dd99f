import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { area } from './areas.js';

const { SEED = '1', ONE_IN = area.oneIn } = process.env;

/** A line is drawn by its text, so that an edit elsewhere leaves the sample as it is. */
const isDrawn = (line) =>
  createHash('sha256')
    .update(SEED + line.trim())
    .digest()
    .readUInt32BE() %
    Number(ONE_IN) ===
  0;

const sampleOf = (file) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, index) => (isDrawn(line) ? `${file}:${index + 1}-${index + 1}` : []));

export default {
  testRunner: 'vitest',
  vitest: { configFile: 'test/mutation/vitest.config.js', related: false },
  mutate: area.files.flatMap(sampleOf),
  // Leaves out wording, and what runs on import, such as a rule's metadata.
  mutator: { excludedMutations: ['StringLiteral'] },
  ignoreStatic: true,
  concurrency: 1,
  // On a busy machine a slow run would pass for a caught mutant.
  timeoutMS: 30_000,
  disableTypeChecks: false,
  // Stryker would need a TypeScript of its own to rewrite the real one, which has no path that needs it.
  tsconfigFile: 'none',
  reporters: ['clear-text', 'progress-append-only'],
  clearTextReporter: { reportTests: false, logTests: false },
};
