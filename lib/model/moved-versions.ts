// The versions that a cluster and its pools would have if the cluster moved to another Kubernetes minor.
import { Setting } from '../resources/index.js';
import { ancestry, firstStepOf } from '../terraform/values/origin.js';
import { unknownValue } from '../terraform/values/value.js';
import { minorOf } from './kubernetes.js';

/** Rancher's and RKE's versions name a patch and a build, and the distribution between them. */
const BUILD = /^v1\.\d+\.\d+(\+rke2r|\+k3s|-rancher)/;

/** In the place of the version that is written. A cluster that is there already, or beyond, stays. */
export function movedTo(minor: string, written: Setting<string>): Setting<string> {
  if ((minorOf(written.peek ?? '') ?? 0) >= (minorOf(minor) ?? 0)) return written;
  const [, distribution] = BUILD.exec(written.peek ?? '') ?? [];
  if (distribution === undefined) return written.implying(minor);
  const { origin, sensitive } = written.raw;
  const parts = [`v${minor}.`, undefined, distribution, undefined];
  const build = { ...unknownValue(`\`--kubernetes\` names no build of ${minor}`, origin), sensitive, parts };
  return Setting.reading<string>(
    written.name,
    () => build,
    (raw) => raw,
  );
}

/** Whether an edit of a cluster's version changes a pool's too, as when both come from one variable. */
export function follows(pool: Setting<string>, cluster: Setting<string>): boolean {
  const source = firstStepOf(cluster.origin);
  if (!source || pool.raw.kind === 'null' || minorOf(pool.peek ?? '') !== minorOf(cluster.peek ?? '')) return false;
  return [...ancestry([pool.origin])].some(
    ({ span, name }) => span.source === source.span.source && span.start === source.span.start && name === source.name,
  );
}
