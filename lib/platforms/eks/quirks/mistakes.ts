// The faults that are rows of knowledge/eks/mistakes.json.
import { distinct } from '../../../grouping.js';
import { mistakes, type Mistake, type RuleWithRows } from '../../../knowledge/eks/module.js';
import { code, isEmpty, isFilled, titleOf, type Fault, type Fields } from '../../../rules/index.js';
import type { EksPool, ModuleGroup } from '../model.js';
import { releaseChosen } from './citations.js';

/** Of several rows or keys with one clause, the first counts. */
export function mistakesIn(pool: EksPool, rule: RuleWithRows): Fault[] {
  const { resource, template, group } = pool;
  const holders = { pool: resource.fields, template: template.peek?.fields, group: group?.keys, entry: group?.own };
  const faults = mistakes()[rule].flatMap((row) => {
    const fields = holders[row.of];
    if (!fields || !concerns(row, group)) return [];
    return row.keys.filter((key) => isMistaken(row, fields, key, group)).map((key) => faultOf(pool, row, fields, key));
  });
  return distinct(faults, ({ clause = '' }) => clause);
}

function concerns({ kinds, releases, onlyIfCertain }: Mistake, group: ModuleGroup | undefined): boolean {
  if (!kinds) return true;
  if (!group || (onlyIfCertain && !group.isCertain)) return false;
  return kinds.includes(group.kind) && (!releases || group.call.version.always(releases));
}

/** The rest is read only for a key that may be wrong, since each unknown that is read is listed as not checked. */
function isMistaken(row: Mistake, fields: Fields, key: string, group: ModuleGroup | undefined): boolean {
  const { matches, unless = [], family, templateOwners } = row;
  const [setting, text] = [fields.value(key), fields.string(key)];
  // An entry that is unknown as a whole is not worth listing for each key that it might have.
  const isThere = setting.reason === undefined ? setting.peek !== undefined : fields.has(row.block ?? key);
  if (!isThere || (matches && text.peek?.match(matches) === null)) return false;
  if (family && group?.family.value !== family) return false;
  if (templateOwners && !templateOwners.some((owner) => owner === group?.templateOwner.value)) return false;
  return unless.every((other) => isEmpty(fields.value(other))) && (matches ? !text.isUnknown : isFilled(setting));
}

function faultOf(pool: EksPool, row: Mistake, fields: Fields, key: string): Fault {
  const { group } = pool;
  const { clause, severity, block, says, consequence, help, supersedes } = row;
  const related = [];
  if (group && row.releases) related.push(releaseChosen(group.call));
  if (group && row.family) related.push({ at: group.family, note: 'This picks the OS.' });
  if (group && row.templateOwners?.includes('nobody'))
    related.push({ at: group.templateOwner, note: "This turns the module's launch template off." });

  const at = block ? fields.block(block) : fields.value(key);
  const what = says.replace('{key}', code(key)).replace('{value}', () => code(fields.string(key).value ?? ''));
  const message = `${titleOf(pool)} ${what}.`;
  return { clause: clause?.replace('{key}', key), severity, at, related, message, consequence, help, supersedes };
}
