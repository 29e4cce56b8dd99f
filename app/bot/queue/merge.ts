import type { Job } from '../review/job.js';

/** One job that does the work of two with the same key. */
export function mergeJobs(older: Job, newer: Job): Job {
  if (older.kind === 'commit' || newer.kind === 'commit') return newer;
  const isRerun = older.isRerun || newer.isRerun;
  if (older.kind === 'merge-group' || newer.kind === 'merge-group') return { ...newer, isRerun };
  // The head to clean up after is the last one that a job saw through.
  return { ...newer, isRerun, previousHeadSha: older.previousHeadSha ?? newer.previousHeadSha };
}

/** Only a push makes the running job's work useless: not a repeated delivery, nor a late one of the push before. */
export function supersedes(newer: Job, running: Job): boolean {
  if (newer.kind !== 'pull-request' || running.kind !== 'pull-request') return false;
  if (newer.previousHeadSha === undefined) return false;
  return newer.headSha !== running.headSha && newer.headSha !== running.previousHeadSha;
}
