import { eksModule, launchTemplate, managedGroups, nodeGroup } from '../../../../lib/platforms/eks/examples.js';
import { eksNeverSettles } from '../../../../lib/platforms/eks/rules/never-settles.js';
import { eksReplacementNameClash } from '../../../../lib/platforms/eks/rules/replacement-name-clash.js';
import { block, file } from '../../../../lib/rules/examples.js';
import { poolReplacedEveryApply } from '../../../../lib/rules/pool-replaced-every-apply.js';
import { poolReplaced } from '../../../../lib/rules/pool-replaced.js';
import { testRule } from '../../../support/rule.js';

const LATEST = 'aws_launch_template.app.latest_version';
const DEFAULT = 'aws_launch_template.app.default_version';
const ignoring = (path) => block('lifecycle', `ignore_changes = [${path}]`);

const written = (version, template, ...lines) =>
  file(
    launchTemplate(...template),
    nodeGroup(block('launch_template', 'id = aws_launch_template.app.id', `version = ${version}`), ...lines),
  );
const newImage = (version, more = [], ...lines) => ({
  base: written(version, ['image_id = "ami-1"', ...more], ...lines),
  files: written(version, ['image_id = "ami-2"', ...more], ...lines),
});
const called = (input, ...keys) =>
  eksModule('20.37.2', 'cluster_name = "shop"', input, managedGroups(block('app =', ...keys)));
const newTag = (...keys) => ({
  base: called('tags = { team = "a" }', ...keys),
  files: called('tags = { team = "b" }', ...keys),
});
const newKey = (...keys) => ({ base: called('', ...keys.slice(1)), files: called('', ...keys) });

testRule(poolReplaced, {
  fails: {
    'a first Spot capacity': { base: nodeGroup(), files: nodeGroup('capacity_type = "SPOT"'), at: 'SPOT' },
    'a new latest version': { ...newImage(LATEST), at: 'ami-2', disruption: 'cycles' },
    'a default version that moves': { ...newImage(DEFAULT, ['update_default_version = true']), at: 'ami-2' },
    'another pinned version': { base: written('1', []), files: written('2', []), at: 'version = 2' },
    "the module's tags": { ...newTag(), at: 'team', disruption: 'cycles', says: '`cluster_tags`' },
    'tags with a fixed name': {
      ...newTag('use_name_prefix = false'),
      at: 'team',
      without: ['eks-replacement-name-clash'],
    },
    "a group's tags": {
      ...newKey('launch_template_tags = { team = "a" }'),
      at: 'team',
      says: '`launch_template_tags`',
    },
    "a group's script": { ...newKey('pre_bootstrap_user_data = "true"'), at: 'pre_bootstrap' },
  },
  quiet: {
    'the default capacity, written out': { base: nodeGroup(), files: nodeGroup('capacity_type = "ON_DEMAND"') },
    'a capacity that the state keeps': { base: nodeGroup('capacity_type = "SPOT"'), files: nodeGroup() },
    'a default version that stays': newImage(DEFAULT),
    'a pinned version': newImage('3'),
    'an ignored version': newImage(LATEST, [], ignoring('launch_template[0].version')),
    'an ignored image': newImage(LATEST, [ignoring('image_id')]),
    "the template's own tags": { base: written(LATEST, []), files: written(LATEST, ['tags = { team = "a" }']) },
    'a default that is written out': {
      base: written(LATEST, []),
      files: written(LATEST, ['disable_api_stop = false']),
    },
    'no template': newTag('use_custom_launch_template = false'),
    'a pinned group': newTag('launch_template_version = "3"'),
    'a group whose default stays': newTag('update_launch_template_default_version = false'),
    'no tag specifications': newTag('tag_specifications = []'),
    'a script that the image does not run': newKey(
      'pre_bootstrap_user_data = "true"',
      'ami_type = "AL2023_x86_64_STANDARD"',
    ),
  },
});

const legacy = (...keys) =>
  `variable "id" {}\n${launchTemplate()}\n${eksModule('17.24.0', 'cluster_name = "shop"', block('node_groups =', block('app =', 'name = "app"', ...keys)))}`;

testRule(eksReplacementNameClash, {
  fails: {
    'a template for a group of module 17': {
      base: legacy(),
      files: legacy('launch_template_id = aws_launch_template.app.id'),
      at: 'launch_template_id',
      severity: 'warning',
    },
    "that module's own template": {
      base: legacy(),
      files: legacy('create_launch_template = true'),
      at: 'create_',
      severity: 'warning',
    },
  },
  quiet: { 'an id that may be null': { base: legacy(), files: legacy('launch_template_id = var.id') } },
});

const STAMPED = 'user_data = base64encode("# ${timestamp()}")';

testRule(eksNeverSettles, {
  fails: {
    'a time among the tags': { files: called('tags = { built = formatdate("YYYY", timestamp()) }'), at: 'built' },
    'a time in a script': { files: written(LATEST, [STAMPED]), at: 'user_data' },
    'a version by name': { files: written('"$Latest"', []), at: '$Latest' },
  },
  quiet: {
    'an ignored script': written(LATEST, [STAMPED, ignoring('user_data')]),
    "a time among the template's own tags": written(LATEST, ['tags = { built = timestamp() }']),
  },
});

const named = (...lines) => file(block('resource "aws_eks_node_group" "app"', 'cluster_name = "shop"', ...lines));

testRule(poolReplacedEveryApply, {
  fails: { 'a random name': { files: named('node_group_name = "app-${uuid()}"'), at: 'uuid', says: '`uuid()`' } },
  quiet: {
    'an ignored name': named('node_group_name = uuid()', ignoring('node_group_name')),
    'a time among the labels': named('labels = { built = timestamp() }'),
  },
});
