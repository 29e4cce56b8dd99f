import { extended } from '../../extended.js';
import { REFUSALS, type RefusalRow } from '../../knowledge/refusals.js';
import { oncePer } from '../../lazy.js';
import {
  block,
  code,
  defineRule,
  file,
  ifKnown,
  mayBeSet,
  platformTitle,
  PROVIDER_STOPS,
  quietly,
  refusedAtApply,
  titleOf,
} from '../index.js';
import type { Cluster, Fault, Pool } from '../index.js';
import { RowArguments, type RowArgument } from './arguments.js';
import { matchOf, mayHoldOfAbsent, type MetCondition } from './conditions.js';

type Subject = Cluster | Pool;
type Met = RowArgument & MetCondition;

/** The rows of a table. Most need their first argument to be set, and `needs` then names it. */
const rowsOf = oncePer((table: readonly RefusalRow[]) =>
  table.map((row) => {
    const [name, condition] = Object.entries(row.when)[0] ?? [];
    return { row, needs: condition === undefined || mayHoldOfAbsent(condition) ? undefined : name };
  }),
);

/** Each argument of a row with what meets its condition. It stops, with nothing, at the first that fails. */
function outcomesOf(given: RowArguments, row: RefusalRow) {
  const lookUp = (name: string) => {
    const other = given.named(name, row);
    return other?.resource.fields.string(other.path).peek;
  };
  const met: Met[] = [];
  const undecided: RowArgument[] = [];
  for (const [name, condition] of Object.entries(row.when)) {
    const argument = given.named(name, row);
    const match = argument && matchOf(argument, condition, lookUp);
    if (!match) return undefined;
    if (match === 'unknown') undecided.push(argument);
    else met.push(extended(argument, match));
  }
  return { met, undecided };
}

/** Most rows end here. */
function rowsThatMayHold(given: RowArguments, isAdded: boolean): RefusalRow[] {
  const { platform, noun, resource } = given.subject;
  const { type, providerName } = resource;
  const provider = providerName.replace(/-beta$/, '');
  const isAbout = (row: RefusalRow) =>
    (isAdded || !row.onlyWhenAdded) &&
    (row.type ?? type) === type &&
    (row.provider ?? provider) === provider &&
    (row.releases === undefined || !resource.provider.never(row.releases));
  return rowsOf(REFUSALS[platform]()[noun])
    .filter(({ row, needs }) => isAbout(row) && (needs === undefined || !given.lacks(needs)))
    .map(({ row }) => row);
}

/** The engine lists each unknown that a rule looks at. */
const listAsNotChecked = ({ whole }: RowArgument): boolean => whole.isUnknown;

function consequenceOf(subject: Subject, row: RefusalRow): string {
  const refuser = row.provider ? 'the provider' : platformTitle(subject);
  if (row.atCreation)
    return `The plan passes, and ${refuser} refuses that whenever the ${subject.noun} is created or replaced.`;
  if (row.severity === 'warning') return `The plan passes, and ${refuser} may refuse the apply.`;
  return row.provider ? PROVIDER_STOPS : refusedAtApply(subject);
}

function faultOf(given: RowArguments, row: RefusalRow, isAdded: boolean): Fault | [] {
  const { subject } = given;
  const outcomes = quietly(() => outcomesOf(given, row));
  if (!outcomes) return [];
  const { met, undecided } = outcomes;
  const [first, ...others] = met;
  const [unknown, another] = undecided;
  if (!first || another || (row.atCreation && subject.resource.root.imports(subject))) return [];
  if (unknown) {
    // Most rows have an unknown somewhere. It matters only when the row's first argument is written and fits.
    if (first.path === given.named(Object.keys(row.when)[0] ?? '', row)?.path && mayBeSet(first.at))
      listAsNotChecked(unknown);
    return [];
  }

  const isIgnored = met.some(({ resource, path }) => resource.ignores(path));
  if (row.drifts && isIgnored) return [];
  for (const { at } of met) ifKnown(at);
  const spellings = met.map(({ resource, path }) => code(resource.spell(path)));
  const filled = (words: string) =>
    words.replace(/\{(\d|value)\}/g, (_, place: string) => spellings[Number(place) - 1] ?? code(first.text ?? ''));
  const mayBeLive = row.atCreation ?? isIgnored;
  return {
    clause: row.id,
    severity: mayBeLive && !isAdded ? 'warning' : row.severity,
    at: first.at,
    related: others.map(({ at }, index) => ({ at, note: `${spellings[index + 1] ?? ''} is decided here.` })),
    message: `${titleOf(subject)} ${filled(row.says)}.`,
    consequence: row.consequence ?? consequenceOf(subject, row),
    help: `${filled(row.help)} See ${row.source}`,
  };
}

const example = (plugin: string) =>
  file(
    block(
      'resource "azurerm_kubernetes_cluster" "main"',
      'name = "main"',
      block('network_profile', `network_plugin = "${plugin}"`, 'network_policy = "azure"'),
    ),
  );

export const platformRefusal = defineRule<Subject>({
  id: 'platform-refusal',
  severity: 'error',
  summary: 'A cluster or pool must not combine settings that its platform refuses.',
  why: "These pass `validate` and mostly `plan`, and stop the apply. They come from the platforms' documented limits and errors, and from the checks that providers make only at apply. Examples are a network policy that the network plugin lacks, a tainted or empty system pool on AKS, upgrade settings that let no node be replaced, and a reserved metadata key on GKE. Each finding names its source, and `knowledge/refusals/` lists them all.",
  quiet:
    'On unknown values, and on an omitted argument that a registry module may fill in. It only warns when `ignore_changes` covers an argument, of what is refused only when the cluster or pool is created, and where the sources leave doubt.',
  sources: [
    'https://learn.microsoft.com/troubleshoot/azure/azure-kubernetes/error-codes/aks-error-code-page',
    'https://docs.cloud.google.com/kubernetes-engine/docs/reference/rest/v1/NodeConfig',
    'https://github.com/rancher/webhook',
  ],
  examples: { bad: example('kubenet'), good: example('azure') },

  subjects: ({ clusters, pools }) => [...clusters, ...pools],
  check(subject, { isAdded }) {
    const given = new RowArguments(subject);
    return quietly(() => rowsThatMayHold(given, isAdded)).flatMap((row) => faultOf(given, row, isAdded));
  },
});
