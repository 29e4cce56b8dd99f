// Rancher never looks at the image, so whether a pool is meant to run Windows shows only in how things are named.
import type { Os } from '../../../model/index.js';
import { code } from '../../../prose.js';
import { holderOf, partsOf, textsIn, type Located, type Setting } from '../../../resources/index.js';
import type { MachinePool } from '../model.js';
import { isVsphere } from './machine-config.js';
import { osSaidBy } from './os-words.js';

interface WindowsSign {
  readonly isCertain: boolean;
  readonly at: Located;
  /** Completes "Pool `name` …". */
  readonly fact: string;
}

/** Stands for an unknown stretch of a text, and makes no word of its neighbours. */
const GAP = 'q';

const spelt = (text: Setting<string>): string =>
  textsIn(text)
    .map((part) => part ?? GAP)
    .join('');

const lastSegment = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The strongest sign that a pool is meant to run Windows, whatever Rancher will make of it. */
export function signOfWindows(pool: MachinePool): WindowsSign | undefined {
  const settings = { machine_os: pool.machineOs, 'vsphere_config.os': pool.config?.vsphere.string('os') };
  for (const [name, at] of Object.entries(settings)) {
    if (at?.value?.toLowerCase() === 'windows')
      return { isCertain: true, at, fact: `has ${code(`${name} = "${at.value}"`)}` };
  }

  const imageOs = imageOsOf(pool);
  if (imageOs === 'linux') return undefined;
  if (imageOs === 'windows')
    return { isCertain: true, at: pool.image, fact: `boots the Windows image ${code(lastSegment(spelt(pool.image)))}` };

  const holder = osSaidBy(spelt(pool.name), 'name') === 'windows' && windowsHolderOfTemplate(pool);
  return holder ? { isCertain: true, at: pool.image, fact: `clones the template in ${code(holder)}` } : byNames(pool);
}

/** Folders do not count. A name with a gap may say Linux, but never Windows, since the gap could hold a Linux word. */
export function imageOsOf({ config, driver, image }: MachinePool): Os | undefined {
  if (!config || !driver.value?.namesImage) return undefined;
  const os = osSaidBy(lastSegment(spelt(image)), 'image');
  if (os === 'linux') return os;
  const isNameKnown = !image.isUnknown || partsOf(image).at(-1)?.includes('/');
  return isNameKnown ? os : undefined;
}

/** The variable or local with a Windows name that `clone_from` reads directly and as a whole. */
function windowsHolderOfTemplate({ config, driver }: MachinePool): string | undefined {
  const holder = config && isVsphere(driver.value) ? holderOf(config.vsphere.string('clone_from')) : undefined;
  return holder !== undefined && osSaidBy(holder, 'name') === 'windows' ? holder : undefined;
}

function byNames({ name, config }: MachinePool): WindowsSign | undefined {
  const names: { at: Located; text: string; fact: string }[] = [
    { at: name, text: spelt(name), fact: 'is named for Windows' },
  ];
  if (config) {
    const { label, key } = config.resource;
    const prefix = config.resource.fields.string('generate_name');
    const fact = `uses a config named for Windows, ${code(config.address)}`;
    names.push(
      { at: config, text: label, fact },
      { at: config, text: String(key ?? ''), fact },
      { at: prefix, text: spelt(prefix), fact: 'uses a config whose `generate_name` says Windows' },
    );
  }
  const said = names.map(({ text }) => osSaidBy(text, 'name'));
  const first = said.includes('linux') ? undefined : names[said.indexOf('windows')];
  return first && { isCertain: false, at: first.at, fact: first.fact };
}
