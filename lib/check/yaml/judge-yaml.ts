// Decides how much plain YAML a check must read for Karpenter: none, the changed files, or all.
import { distinct } from '../../grouping.js';
import { shiftsIn } from '../../model/workloads/index.js';
import { karpenterYamlIn } from '../../platforms/eks/quirks/karpenter/plain-yaml.js';
import { YamlFiles } from '../../resources/yaml-files.js';
import type { Change } from '../../terraform/change/change.js';
import { limitBehind } from '../../terraform/past-limit.js';
import { detectionsOf, runRules } from '../findings/detect.js';
import { reportDetection } from '../findings/finding.js';
import type { Inspection } from '../inspection.js';
import { combine, type Results } from '../results.js';
import { isKarpenterRoot } from '../roots/other-roots.js';
import { RootReader } from '../roots/reader.js';
import { heldBackIn, unevaluatedIn } from '../roots/unchecked.js';
import { judgeKarpenterYaml, listUnread } from './karpenter.js';

/** The workloads that a change to Karpenter's YAML strands, as a root sees them that the change leaves alone. */
function judgeStranded(inspection: Inspection, { head, base }: Change, folder: string): Partial<Results>[] {
  const [reader, former] = [new RootReader(head, folder), new RootReader(base, folder)];
  const rules = inspection.activeRules.filter(({ id }) => id.startsWith('workload-'));
  const parts: Partial<Results>[] = [];
  for (const environment of reader.mayBeApplied ? reader.root.environments : []) {
    try {
      const site = reader.site(environment, former.site(environment));
      if (shiftsIn(site).length === 0 || reader.exceededLimit() !== undefined) break;
      const runs = runRules(site, rules);
      const stranded = detectionsOf(runs).filter(({ fault }) => fault.clause === 'stranded');
      const surroundings = { inspection, reader, environment, site };
      parts.push(...stranded.map((one) => reportDetection(one, { isNew: true, mayBeOld: false }, surroundings)), {
        unchecked: [
          ...heldBackIn(runs, reader.start()),
          ...unevaluatedIn(site.deployment, reader.root, reader.start()),
        ],
      });
    } catch (error) {
      const reason = `The workloads of this root were not checked, because ${limitBehind(error)}.`;
      return [...parts, { unchecked: [{ file: reader.start().source.path, line: 1, reason }] }];
    }
  }
  return parts;
}

export function judgeYaml(inspection: Inspection, judged: Results): Partial<Results> {
  const { head, change, settings } = inspection;
  if (change && ![...change.difference.paths].some((path) => /\.ya?ml$/.test(path))) return {};
  const roots = head.layout.roots.filter((root) => inspection.covers(root) && isKarpenterRoot(head, root));
  if (roots.length === 0 || settings.plan) return {};
  if (!change) return judgeKarpenterYaml(inspection, judged);

  const [now, before] = [YamlFiles.of(head), YamlFiles.of(change.base)];
  const changed = karpenterYamlIn(now, now.differingFrom(before));
  if (changed.documents.length + karpenterYamlIn(before, before.differingFrom(now)).documents.length === 0)
    return { unchecked: listUnread(changed.unread) };

  const others = roots.filter((root) => !judged.roots.includes(root));
  const stranded = combine(others.flatMap((root) => judgeStranded(inspection, change, root)));
  // Several roots may each see the same workload.
  const findings = distinct([...judged.findings, ...stranded.findings], ({ rule, address }) => rule + address);
  return combine([
    judgeKarpenterYaml(inspection, judged),
    { ...stranded, findings: findings.filter((one) => stranded.findings.includes(one)) },
  ]);
}
