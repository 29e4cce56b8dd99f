import { windowsDriver } from '../../../../../lib/platforms/rancher/rules/windows-driver.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, config, elsewhere, locked, pool, servers, uses, WINDOWS, WORKER } from '../fixtures.js';

const on = (driver, values, body = WORKER, name = 'iis') =>
  config('vm', values, driver) + cluster(servers + pool(name, body, uses('vm')));

testRule(windowsDriver, {
  fails: {
    'a Windows pool on EC2': { files: on('amazonec2_config', '', WINDOWS), at: 'machine_os', says: 'Amazon EC2' },
    'a literal kind': { files: cluster(pool('iis', WINDOWS, elsewhere('HarvesterConfig'))), at: 'machine_os' },
    'a kind by reference': {
      files:
        config('vm', '', 'linode_config') +
        cluster(pool('iis', WINDOWS, 'kind = rancher2_machine_config_v2.vm.kind\nname = var.unset')),
      at: 'machine_os',
    },
    'a Windows image on Azure': {
      files: on('azure_config', 'image = "MicrosoftWindowsServer:WindowsServer:2022-Datacenter:latest"'),
      at: 'image =',
      without: ['rancher-windows-pool-os'],
    },
    'a provider whose drivers were not read': {
      ...locked('15.0.0', on('azure_config', '', WINDOWS)),
      at: 'machine_os',
      severity: 'warning',
    },
  },
  quiet: {
    vSphere: on('vsphere_config', '', WINDOWS),
    'a third-party kind': cluster(pool('iis', WINDOWS, elsewhere('HetznerConfig'))),
    'an unknown kind': cluster(pool('iis', WINDOWS, elsewhere('${var.unset}'))),
    'a name alone': on('amazonec2_config', '', WORKER, 'windows'),
    'a Linux image': on('openstack_config', 'image_name = "rocky-9"'),
    'no machines': on('azure_config', '', `${WINDOWS}\nquantity = 0`),
  },
});
