import { userDataFormat } from '../../../../../lib/platforms/eks/rules/user-data-format.js';
import { testRule } from '../../../../support/rule.js';
import { block, eks, LINUX, managed, nodeGroup, template, UNKNOWN, usesTemplate, WINDOWS } from '../fixtures.js';

const SCRIPT = 'pre_bootstrap_user_data = "echo ready"';
const BOOTSTRAP = 'enable_bootstrap_user_data = true';
const CLOUDINIT = block('data "cloudinit_config" "x"', 'gzip = false', block('part', 'content = "#!/bin/sh"'));
const pool = (text, ...more) => template(`user_data = base64encode(${text})`) + nodeGroup(usesTemplate(), ...more);

testRule(userDataFormat, {
  fails: {
    'a shell script with unknown parts on Windows': {
      files: pool(`"#!/bin/bash\\necho \${${UNKNOWN}}"`, WINDOWS),
      at: 'user_data',
      says: 'PowerShell',
    },
    'a file': {
      files: {
        'main.tf': template('user_data = filebase64("init.yaml")') + nodeGroup(WINDOWS, usesTemplate()),
        'init.yaml': '#cloud-config\n',
      },
      at: '#cloud-config',
    },
    'cloudinit_config on Windows': {
      files: CLOUDINIT + template('user_data = data.cloudinit_config.x.rendered') + nodeGroup(WINDOWS, usesTemplate()),
      at: 'user_data',
    },
    template_file: {
      files:
        block('data "template_file" "x"', 'template = "#!/bin/sh\\n$${more}"') + pool('data.template_file.x.rendered'),
      at: 'user_data',
    },
    'a bare script without a type': { files: pool('"#!/bin/bash"'), at: 'user_data', says: 'MIME' },
    'PowerShell on Linux': { files: pool('"<powershell></powershell>"', LINUX), at: 'user_data', says: 'PowerShell' },
    "the module's wrapping of a Windows script": {
      files: eks('19.21.0', 'manage_aws_auth_configmap = true', managed(WINDOWS, SCRIPT)),
      at: 'pre_bootstrap',
      without: ['eks-windows-node-auth'],
    },
    "the module's script on a stock image": { files: eks('20.37.2', managed(BOOTSTRAP)), at: BOOTSTRAP },
    'the same in a new group, with a fix': {
      base: eks('20.37.2'),
      files: eks('20.37.2', managed(BOOTSTRAP)),
      at: BOOTSTRAP,
      fixed: '= false',
    },
  },
  quiet: {
    'MIME on Linux': pool('"MIME-Version: 1.0"', LINUX),
    'MIME with PowerShell on Windows': pool('"MIME-Version: 1.0\\n<powershell></powershell>"', WINDOWS),
    'cloudinit_config on Linux':
      CLOUDINIT + template('user_data = data.cloudinit_config.x.rendered') + nodeGroup(usesTemplate()),
    'an unknown start': pool(`"\${${UNKNOWN}}#!/bin/bash"`),
    Bottlerocket: pool('"#!not read"', 'ami_type = "BOTTLEROCKET_x86_64"'),
    'a custom image':
      template('image_id = "ami-1"', 'user_data = base64encode("#!/bin/bash")') + nodeGroup(usesTemplate()),
    'an image that may be set':
      template(`image_id = ${UNKNOWN}`, 'user_data = base64encode("#!/bin/bash")') + nodeGroup(usesTemplate()),
    'the Windows platform': eks('19.21.0', managed(WINDOWS, SCRIPT, 'platform = "windows"')),
    'a release that follows the type': eks('20.9.0', managed(WINDOWS, SCRIPT)),
    'Amazon Linux 2023, which the module wraps': eks('~> 21.0', managed(BOOTSTRAP)),
    'a script of its own': eks('20.37.2', managed(BOOTSTRAP, 'user_data_template_path = "x"')),
    'no template': eks('20.37.2', managed(BOOTSTRAP, 'use_custom_launch_template = false')),
  },
});
