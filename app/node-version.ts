/** Its V8 has other flags than later ones, and other defaults. */
export const isNode20 = process.versions.v8.startsWith('11.');
