#!/usr/bin/env node
// Starts the bundled command line from V8's code cache: compiling it anew would be most of a small check.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { postponeFullCollection } from './tuning.js';

/** The packages that the build has put into one file each. */
declare const BUNDLED_PACKAGES: readonly string[];

function codeCache(filename: string): Buffer | undefined {
  try {
    return readFileSync(`${filename}.cache`);
  } catch {
    return undefined;
  }
}

/** Each bundle is one function, whose parameters the build names. */
function run(bundle: string): unknown {
  const filename = `${__dirname}/${bundle}.cjs`;
  // V8 ignores a cache that another version of Node wrote, and compiles as usual.
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData: codeCache(filename) });
  const start = script.runInThisContext() as (...parameters: unknown[]) => unknown;
  const loading = { exports: {} };
  start(loading, require, filename, loadPackage, (name: string) => import(name));
  return loading.exports;
}

const loaded = new Map<string, unknown>();

function loadPackage(name: string): unknown {
  if (!BUNDLED_PACKAGES.includes(name)) return module.require(name);
  if (!loaded.has(name)) loaded.set(name, run(`packages/${name}`));
  return loaded.get(name);
}

postponeFullCollection();
run('program');
