import { rke1WindowsNetwork } from '../../../../../lib/platforms/rancher/rules/rke1-windows-network.js';
import { testRule } from '../../../../support/rule.js';
import { rke1 } from '../fixtures.js';

const FOR_WINDOWS = 'windows_prefered_cluster = true';
const network = (body, more = FOR_WINDOWS) => rke1(`network {\n${body}\n}`, more);
const flannel = (options) => network(`plugin = "flannel"\noptions = {\n${options}\n}`);
const [PORT, VNI] = ['flannel_backend_port', 'flannel_backend_vni'];

testRule(rke1WindowsNetwork, {
  fails: {
    canal: { files: network('plugin = "canal"'), at: 'plugin' },
    weave: { files: network('plugin = "Weave"'), at: 'plugin' },
    'no network': { files: rke1('', FOR_WINDOWS), at: 'rke_config', severity: 'warning' },
    'no options': { files: network('plugin = "flannel"'), at: 'network', severity: 'warning' },
    'empty options': { files: flannel(''), at: 'options', severity: 'warning' },
    "RKE's defaults": { files: flannel('flannel_backend_type = "vxlan"'), at: 'options', says: 'port 8472 and VNI 1' },
    'a wrong port beside an unknown VNI': { files: flannel(`${PORT} = "8472"\n${VNI} = var.unset`), at: PORT },
    'a low VNI in a new cluster': {
      base: '# Nothing yet.',
      files: flannel(`${PORT} = 4789\n${VNI} = 4095`),
      at: VNI,
      fixed: '"4096"',
    },
  },
  quiet: {
    'the right numbers': flannel(`${PORT} = "4789"\n${VNI} = 4097`),
    'host-gw': flannel('flannel_backend_type = "host-gw"'),
    'an unknown backend': flannel('flannel_backend_type = var.unset'),
    'unknown options': network('plugin = "flannel"\noptions = var.unset'),
    'an unknown plugin': network('plugin = var.unset'),
    calico: network('plugin = "calico"'),
    'a Linux cluster': network('plugin = "canal"', ''),
    'a cluster template': network('plugin = "canal"', `${FOR_WINDOWS}\ncluster_template_id = var.unset`),
  },
});
