/** A bug's message may quote a file, and would go to the log and the check. Its kind and its place are enough. */
export function withoutMessage(error: unknown): Error {
  const kind = error instanceof Error ? error.name : typeof error;
  const safe = new Error(`poolguard's engine failed with an unexpected ${kind}. This is a bug in poolguard.`);
  if (!(error instanceof Error) || !error.stack?.includes(error.message)) return safe;
  const frames = error.stack
    .slice(error.stack.indexOf(error.message) + error.message.length)
    .split('\n')
    .slice(1);
  safe.stack = [String(safe), ...frames].join('\n');
  return safe;
}
