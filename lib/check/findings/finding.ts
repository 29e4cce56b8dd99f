import { sourceText } from '../../hcl/source.js';
import { keyOf } from '../../model/counterparts.js';
import type { Site } from '../../model/model.js';
import { code } from '../../prose.js';
import { nameOfEnvironment, type Environment } from '../../terraform/roots/environment.js';
import type { Novelty } from '../base/novelty.js';
import type { Inspection } from '../inspection.js';
import { isPlanned } from '../plan/sites.js';
import type { Finding } from '../report.js';
import type { Results } from '../results.js';
import type { RootReader } from '../roots/reader.js';
import { suppressionsOf, suppressionStateOf } from '../suppression/apply.js';
import { isDeletedOutright } from './deletion.js';
import type { Detection } from './detect.js';
import { doubtAbout, restsOnSensitive } from './doubt.js';
import { inEnvironment } from './environments.js';
import { excerptOf } from './excerpt.js';
import { fingerprintOf } from './fingerprint.js';
import { fixOf } from './fix.js';
import { place } from './placement.js';
import { isEditable, placeOf, rangeOf } from './places.js';
import { blocks, severityOf } from './severity.js';

/** Where a fault was detected. */
interface Surroundings {
  readonly inspection: Inspection;
  readonly reader: RootReader;
  readonly environment: Environment;
  readonly site: Site;
}

function redacted({ rule, subject }: Detection): Pick<Finding, 'message' | 'consequence' | 'help'> {
  return {
    message: `${code(subject.address)} breaks this rule, by a sensitive value that is not shown. ${rule.summary}`,
    consequence: rule.why,
    help: `See ${code(`poolguard explain ${rule.id}`)} for what to write.`,
  };
}

/** The finding in one environment, or the comments that suppress it. Neither when it lands in an ignored file. */
export function reportDetection(detection: Detection, novelty: Novelty, surroundings: Surroundings): Partial<Results> {
  const { inspection, reader, environment, site } = surroundings;
  const { head, change, settings } = inspection;
  const { rule, subject, fault } = detection;
  const { isNew } = novelty;
  // An old fault is no doing of the lines that the change touches.
  const { span, written, isTouched, related, below } = place(
    detection,
    isNew ? change?.difference : undefined,
    reader.start(),
  );
  if (inspection.hides(span.source.path, reader.root.folder)) return {};
  const suppressions = suppressionsOf(inspection, detection, span, below);
  if (suppressions.length > 0) return { suppressions };

  const doubt =
    doubtAbout(detection) ?? (novelty.guess === undefined ? undefined : { reason: novelty.guess, step: undefined });
  const isGuess = doubt !== undefined || (novelty.mayBeOld && !isTouched);
  const support = fault.restsOn === 'base' && isPlanned(site) ? 'plan' : fault.restsOn;
  const severity = severityOf(settings.policy, rule, fault.severity, [support, isGuess ? 'guess' : undefined]);

  const range = rangeOf(span);
  const isSensitive = restsOnSensitive(detection);
  const mustRedact = isSensitive && !fault.concernsSecret;
  const { message, consequence, help } = mustRedact ? redacted(detection) : fault;
  // Of an object, only a part may be at fault. A template's braces make no object.
  const offending = /(?<![$%])\{/.test(sourceText(written)) ? undefined : written;
  const excerpt = isSensitive || fault.concernsSecret ? undefined : excerptOf(span, reader.secrets(), offending);
  const fix = excerpt && !doubt ? fixOf(detection, site, head.revision, reader.secrets()) : undefined;
  const doubted = doubt && {
    ...placeOf(doubt.step && isEditable(doubt.step) ? doubt.step.span : span),
    note: `This is not certain: ${doubt.reason}.`,
  };

  const cluster = fault.lostCluster?.raw.sensitive ? undefined : fault.lostCluster?.peek;
  const root = reader.root.folder;
  const varFile = nameOfEnvironment(environment);
  // A value written in an environment's own var file is that environment's fault: each has its own line to mend.
  const ownVarFile = varFile === written.source.path ? varFile : '';
  const finding: Finding = {
    rule: rule.id,
    severity,
    message,
    consequence,
    help,
    source: rule.sources[0],
    address: subject.address,
    ...range,
    excerpt,
    related: [
      ...related.map((other) => (mustRedact ? { ...other, note: 'This has a part in it.' } : other)),
      ...(doubted ? [doubted] : []),
    ],
    fix,
    disruption: fault.disruption,
    clusters: cluster === undefined ? undefined : [cluster],
    deliberate: fault.abandoned && change && isDeletedOutright(fault.abandoned, change.difference),
    suppression: suppressionStateOf(inspection, rule.id),
    root,
    ...inEnvironment(environment, root),
    fingerprint: fingerprintOf(rule.id, fault.clause ?? '', root, keyOf(subject.address), ownVarFile),
    new: isNew,
    blocks: blocks(settings.policy, severity, isNew),
  };
  return { findings: [finding] };
}
