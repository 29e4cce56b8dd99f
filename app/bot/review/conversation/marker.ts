// A hidden first line says what a review or comment of ours stands for. Pull requests outlive releases,
// so it is a stored format: a marker of another version is left alone.
import { environmentsWith, type Finding } from '../../../../lib/engine.js';
import { digestOf } from '../digest.js';

export interface Marker {
  readonly state: 'open' | 'resolved';
  /** A comment's rule, or the push that a review answers. */
  readonly topic: string;
  /** Of what it says about its findings, apart from their places. */
  readonly digest: string;
  /** The findings that it shows. A review's are those without an inline comment. */
  readonly keys: readonly string[];
}

/** With the longest text, this many still fit in a comment. */
const MAX_KEYS = 2000;
/** At the very start, where no text from a repository can be. */
const MARKER = /^<!-- poolguard:v1 (open|resolved) ([\w/-]+) (\w+) ([\w,]*) -->\s*/;

export const markerKeyOf = ({ fingerprint }: Finding): string => digestOf(fingerprint);

export function openMarker(topic: string, findings: readonly Finding[], suggestion?: readonly string[]): Marker {
  const said = findings.map((finding) => {
    const { severity, message, consequence, help } = finding;
    const words = [markerKeyOf(finding), severity, message, consequence, help, environmentsWith(finding)];
    // Nothing is added without a lock, so that stored digests still match and no comment is rewritten for nothing.
    return JSON.stringify(finding.suppression === 'locked' ? [...words, 'locked'] : words);
  });
  const digest = digestOf(JSON.stringify([said.sort(), suggestion]));
  return { state: 'open', topic, digest, keys: [...new Set(findings.map(markerKeyOf))].slice(0, MAX_KEYS) };
}

export const withMarker = ({ state, topic, digest, keys }: Marker, text: string): string =>
  `<!-- poolguard:v1 ${state} ${topic} ${digest} ${keys.join(',')} -->\n\n${text}`;

export function readMarker(body: string): { marker: Marker; text: string } | undefined {
  const [line, state, topic = '', digest = '', keys = ''] = MARKER.exec(body) ?? [];
  if (line === undefined) return undefined;
  const marker = {
    state: state === 'open' ? 'open' : 'resolved',
    topic,
    digest,
    keys: keys.split(',').filter(Boolean),
  } as const;
  return { marker, text: body.slice(line.length) };
}
