// Runs the command line once, as app/cli/launch.ts does, and keeps all that V8 compiled on the way.
const { readFileSync, writeFileSync } = require('node:fs');
const { resolve } = require('node:path');
const { Script } = require('node:vm');

const filename = resolve(__dirname, '../dist/program.cjs');
const script = new Script(readFileSync(filename, 'utf8'), { filename });
process.on('exit', () => {
  writeFileSync(`${filename}.cache`, script.createCachedData());
  process.exitCode = 0;
});
script.runInThisContext()(require, filename);
