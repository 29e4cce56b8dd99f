import { launchTemplateConflict } from '../../../../../lib/platforms/eks/rules/launch-template-conflict.js';
import { testRule } from '../../../../support/rule.js';
import {
  block,
  cluster,
  eks,
  IMAGES,
  LINUX,
  managed,
  nodeGroup,
  OUTSIDE_TEMPLATE,
  template,
  UNKNOWN,
  usesTemplate,
  WINDOWS_IMAGE,
} from '../fixtures.js';

const IMAGE = 'image_id = "ami-1"';
const pool = (inTemplate, ...body) => template(...inTemplate) + nodeGroup(usesTemplate(), ...body);

const withoutOwn = (key = '') => `module "eks" {
  source = "terraform-aws-modules/eks/aws"
  version = "20.33.1"
  eks_managed_node_groups = { app = { create_launch_template = false, ${key} } }
}`;

testRule(launchTemplateConflict, {
  fails: {
    'no template to use': { files: withoutOwn(), at: 'create_launch_template', severity: 'warning' },
    'a Spot request in the template': {
      files: cluster() + template(block('instance_market_options', 'market_type = "spot"')) + nodeGroup(usesTemplate()),
      at: 'market_type',
    },
    'a shutdown behaviour': {
      files: cluster() + template('instance_initiated_shutdown_behavior = "terminate"') + nodeGroup(usesTemplate()),
      at: 'shutdown',
    },
    'hibernation beside a shutdown behaviour, once': {
      files: pool(['instance_initiated_shutdown_behavior = "stop"', block('hibernation_options', 'configured = true')]),
      at: 'shutdown',
    },
    hibernation: { files: pool([block('hibernation_options', 'configured = true')]), at: 'configured' },
    'security groups in both places': {
      files:
        cluster() +
        template('vpc_security_group_ids = ["a"]', block('network_interfaces', 'security_groups = ["b"]')) +
        nodeGroup(usesTemplate()),
      at: 'vpc_security_group_ids',
    },
    "the cluster's version, at the pool's argument": {
      files: cluster('version = "1.33"') + pool([IMAGE], 'version = aws_eks_cluster.main.version'),
      at: 'main.version',
    },
    'a template that is used when its id is not null': {
      files:
        template() +
        nodeGroup(
          'disk_size = 50',
          block(
            'dynamic "launch_template"',
            'for_each = aws_launch_template.app.id == null ? [] : [1]',
            block('content', 'id = aws_launch_template.app.id'),
          ),
        ),
      at: 'disk_size',
    },
    'disk_size beside any template': {
      files: nodeGroup('disk_size = 50', block('launch_template', `id = ${UNKNOWN}`)),
      at: 'disk_size',
    },
    remote_access: { files: pool([], block('remote_access', 'ec2_ssh_key = "ops"')), at: 'remote_access' },
    'instance types on both sides': {
      files: pool(['instance_type = "m5.large"'], 'instance_types = ["m5.large"]'),
      at: 'instance_types',
    },
    'a type and a version beside an image, once': {
      files: pool([IMAGE], 'version = "1.33"', LINUX),
      at: '1.33',
      says: '`version` and `ami_type`',
    },
    "the cluster's computed version": {
      files: cluster() + pool([IMAGE], 'version = aws_eks_cluster.main.version'),
      at: 'main.version',
    },
    'an instance profile': {
      files: pool([block('iam_instance_profile', 'name = "nodes"')]),
      at: 'iam_instance_profile',
    },
    'a subnet': {
      files: block('resource "aws_subnet" "a"') + pool([block('network_interfaces', 'subnet_id = aws_subnet.a.id')]),
      at: 'subnet_id',
    },
    'a template that is found by name': {
      files: template('name = "nodes"', IMAGE) + nodeGroup(LINUX, block('launch_template', 'name = "nodes"')),
      at: 'ami_type',
    },
    "the module's remote_access": {
      files: eks('20.37.2', managed('remote_access = { ec2_ssh_key = "ops" }')),
      at: 'remote_access',
    },
    "the module's version": {
      files: template(IMAGE) + eks('20.37.2', managed(OUTSIDE_TEMPLATE)),
      at: 'launch_template_id',
      says: '`ami_id`',
    },
  },
  quiet: {
    'a template of the caller': withoutOwn('launch_template_id = "lt-1"'),
    'no template wanted': withoutOwn('use_custom_launch_template = false'),
    'hibernation that is off': pool([block('hibernation_options', 'configured = false')]),
    'a disk_size of zero': pool([], 'disk_size = 0'),
    'a market that is unknown': {
      files: pool([block('instance_market_options', `market_type = ${UNKNOWN}`)]),
      notChecked: 'market_type',
    },
    'a capacity block':
      cluster() +
      template(block('instance_market_options', 'market_type = "capacity-block"')) +
      nodeGroup(usesTemplate()),
    'an unknown that a resource passes on':
      block('resource "aws_eks_cluster" "main"', 'version = var.unset') +
      pool([IMAGE], 'version = aws_eks_cluster.main.version'),
    'no template': nodeGroup('disk_size = 50', block('remote_access', 'ec2_ssh_key = "ops"')),
    'null and empty values': pool(
      ['instance_type = "m5.large"', 'image_id = ""'],
      'disk_size = null',
      'instance_types = []',
      LINUX,
    ),
    'a dynamic block without elements': nodeGroup(
      'disk_size = 50',
      block('dynamic "launch_template"', 'for_each = []', block('content', 'id = "lt-1"')),
    ),
    'a dynamic block that may have none': nodeGroup(
      'disk_size = 50',
      block('dynamic "launch_template"', `for_each = ${UNKNOWN}`, block('content', 'id = "lt-1"')),
    ),
    'values that may be null': pool([IMAGE], `version = ${UNKNOWN}`, `disk_size = ${UNKNOWN}`),
    'a value that may be a resource or null':
      cluster() + pool([IMAGE], `version = ${UNKNOWN} ? aws_eks_cluster.main.version : null`),
    'an image that may be a lookup or null': IMAGES + pool([`image_id = ${UNKNOWN} ? ${WINDOWS_IMAGE} : null`], LINUX),
    CUSTOM: pool([IMAGE], 'ami_type = "CUSTOM"'),
    'a pinned version': template(IMAGE) + nodeGroup(LINUX, usesTemplate('"2"')),
    'a group that repeats the image': template(IMAGE) + eks('21.1.0', managed(OUTSIDE_TEMPLATE, 'ami_id = "ami-1"')),
    'a group without a template': eks(
      '20.37.2',
      managed('use_custom_launch_template = false', 'disk_size = 50', 'remote_access = { ec2_ssh_key = "ops" }'),
    ),
    'a disk_size that the module drops': eks('20.37.2', managed('disk_size = 50')),
  },
});
