import { windowsPoolOs } from '../../../../../lib/platforms/rancher/rules/windows-pool-os.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, config, elsewhere, ignoring, locked, pool, servers, uses, WINDOWS, WORKER } from '../fixtures.js';

const cloning = (template, { name = 'apps', body = '', vsphere = '', label = 'vm', more = '' } = {}) =>
  config(label, `clone_from = ${template}\n${vsphere}`) +
  cluster(servers + pool(name, `${WORKER}\n${body}`, uses(label)), { more });
const WINDOWS_TEMPLATE = '"/dc/vm/win2022-core"';
const NAME = 'rancher2_machine_config_v2.vm.name';
const HOLDER = 'variable "template_windows" {}\n';

testRule(windowsPoolOs, {
  fails: {
    'a Windows template': { files: cloning(WINDOWS_TEMPLATE), at: '# apps', says: '`win2022-core`' },
    'a Windows template in an unknown folder': { files: cloning('"${var.unset}/WindowsServer2022"'), at: '# apps' },
    'a config that says Windows': { files: cloning('var.unset', { vsphere: 'os = "windows"' }), at: '# apps' },
    'a config that says Windows of a Linux image': {
      files: cloning('"ubuntu-2204"', { vsphere: 'os = "Windows"' }),
      at: '# apps',
      says: 'remove the argument',
    },
    'a capital letter, without a fix for a live pool': {
      files: cluster(pool('apps', 'machine_os = "Windows"')),
      at: '"Windows"',
    },
    'a capital letter in a new pool': {
      base: cluster(servers),
      files: cluster(servers + pool('apps', 'machine_os = "Windows"')),
      at: '"Windows"',
      fixed: 'machine_os = "windows"',
    },
    'a capital letter in a new pool, without a fix when a label overrules it': {
      base: cluster(servers),
      files: cluster(servers + pool('apps', 'machine_os = "Windows"\nmachine_labels = { "cattle.io/os" = "linux" }')),
      at: 'cattle.io/os',
    },
    'a capital letter in a new pool, without a fix when the image is Linux': {
      base: cluster(servers),
      files: cloning('"ubuntu-2204"', { body: 'machine_os = "Windows"' }),
      at: '"Windows"',
    },
    'a new pool that says Linux of a Windows template, without a fix': {
      base: cluster(servers),
      files: cloning(WINDOWS_TEMPLATE, { body: 'machine_os = "linux"' }),
      at: '"linux"',
    },
    'a label that overrules machine_os': {
      files: cluster(pool('apps', `${WINDOWS}\nmachine_labels = { "cattle.io/os" = "linux" }`)),
      at: 'cattle.io/os',
      says: 'overrules',
    },
    'the label in labels, which never reach the machines': {
      files: cloning(WINDOWS_TEMPLATE, { body: 'labels = { "cattle.io/os" = "windows" }' }),
      at: '# apps',
    },
    'a pool and a variable that are both named for Windows': {
      files: HOLDER + cloning('var.template_windows', { name: 'win' }),
      at: '# win',
      says: '`var.template_windows`',
    },
    'a pool and a local that are both named for Windows': {
      files: 'locals {\nwin_template = "golden"\n}' + cloning('local.win_template', { name: 'win' }),
      at: '# win',
    },
    'a variable that is only a part of the template': {
      files: HOLDER + cloning('var.template_windows["a"]', { name: 'win' }),
      at: '# win',
      severity: 'warning',
    },
    'a name alone': { files: cloning('"golden"', { name: 'win-apps' }), at: '# win-apps', severity: 'warning' },
    'a name with a config made elsewhere': {
      files: cluster(pool('windows', WORKER)),
      at: '# windows',
      severity: 'warning',
    },
    'the label of the config': { files: cloning('"golden"', { label: 'windows' }), at: '# apps', severity: 'warning' },
    'unknown labels': {
      files: cloning(WINDOWS_TEMPLATE, { body: 'machine_labels = var.unset' }),
      at: '# apps',
      severity: 'warning',
    },
    'an ignored pool': {
      files: cloning(WINDOWS_TEMPLATE, { more: ignoring('rke_config[0].machine_pools') }),
      at: '# apps',
      severity: 'warning',
    },
    'an unknown quantity': { files: cloning(WINDOWS_TEMPLATE, { body: 'quantity = var.unset' }), at: '# apps' },
    'a provider without the arguments': {
      ...locked('7.11.1', cloning(WINDOWS_TEMPLATE)),
      at: '# apps',
      says: 'neither exists',
    },
    'a change of the template alone': { base: cloning('"ubuntu"'), files: cloning(WINDOWS_TEMPLATE), at: 'clone_from' },
    'a name that is cut out of the id': {
      files: cloning(WINDOWS_TEMPLATE).replace(NAME, 'replace(rancher2_machine_config_v2.vm.id, "fleet-default/", "")'),
      at: '# apps',
    },
    'a name that is passed through a function': {
      files: cloning(WINDOWS_TEMPLATE).replace(NAME, `replace(${NAME}, "_", "-")`),
      at: '# apps',
    },
    'a config with an unknown count': {
      files: cloning(WINDOWS_TEMPLATE)
        .replace('generate_name = "nc"', 'count = var.unset')
        .replaceAll('.vm.', '.vm[0].'),
      at: '# apps',
    },
    'a variable that is read only through a local of another name': {
      files: HOLDER + 'locals {\ntemplate = var.template_windows\n}' + cloning('local.template', { name: 'win' }),
      at: '# win',
      severity: 'warning',
    },
  },
  quiet: {
    'a config that the pool may not use': cloning(WINDOWS_TEMPLATE).replace(NAME, `var.unset ? ${NAME} : "nc-1"`),
    'a config that is only a fallback': cloning(WINDOWS_TEMPLATE).replace(NAME, `coalesce(var.unset, ${NAME})`),
    'a Windows pool': cloning(WINDOWS_TEMPLATE, { body: 'machine_os = "windows"' }),
    'a Windows pool by its label': cloning(WINDOWS_TEMPLATE, {
      body: 'machine_labels = merge(var.unset, { "cattle.io/os" = "windows" })',
    }),
    'an unknown OS': cloning(WINDOWS_TEMPLATE, { body: 'machine_os = var.unset' }),
    'an unknown OS label': cloning(WINDOWS_TEMPLATE, { body: 'machine_labels = { "cattle.io/os" = var.unset }' }),
    'no machines': cloning(WINDOWS_TEMPLATE, { body: 'quantity = 0' }),
    'a Linux image that serves Windows': cloning('"ubuntu-${var.unset}"', { name: 'windows-proxy' }),
    'a Windows folder': cloning('"/dc/vm/Windows/golden"'),
    'an image whose name has a gap': cloning('"windows-${var.unset}"'),
    'a Windows variable alone': HOLDER + cloning('var.template_windows'),
    'names that disagree': cloning('"golden"', { name: 'windows', label: 'linux' }),
    'a third-party driver': cluster(pool('windows', WORKER, elsewhere('HetznerConfig'))),
  },
});
