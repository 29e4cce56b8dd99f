// The command line and the worker thread are tested as they ship.
export async function setup() {
  await import('../../scripts/build.js');
}
