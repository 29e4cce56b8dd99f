// Runs the command line once, and adds all that V8 compiled on the way to the code caches of its bundles.
// Usage: node scripts/write-code-cache.cjs program|packages ARGUMENTS...
const { writeFileSync } = require('node:fs');
const vm = require('node:vm');

// V8 takes a cache only under the flags that it was made with. The program loads before it tunes them, and packages after.
const isForProgram = process.argv.splice(2, 1)[0] === 'program';
if (isForProgram) require('node:v8').setFlagsFromString = () => undefined;

vm.Script = class extends vm.Script {
  /** @param {string} code @param {vm.ScriptOptions & { filename: string }} options */
  constructor(code, options) {
    super(code, options);
    if (options.filename.endsWith('program.cjs') !== isForProgram) return;
    process.on('exit', () => {
      writeFileSync(`${options.filename}.cache`, this.createCachedData());
    });
  }
};
process.on('exit', () => {
  // The examples have faults on purpose.
  if (process.exitCode === 1) process.exitCode = 0;
});
require(`${__dirname}/../dist/cli.cjs`);
