// Each builder puts every given line on a line of its own, so that a test can name the one that a finding is on.

export const lines = (...parts) => `${parts.join('\n')}\n`;
export const block = (header, ...body) => lines(`${header} {`, ...body, '}');

export const WINDOWS = 'ami_type = "WINDOWS_CORE_2022_x86_64"';
export const LINUX = 'ami_type = "AL2023_x86_64_STANDARD"';
export const UNKNOWN = 'data.terraform_remote_state.other.outputs.value';

export const eks = (version, ...body) =>
  block('module "eks"', 'source = "terraform-aws-modules/eks/aws"', `version = "${version}"`, ...body);
export const submodule = (name, version, ...body) =>
  block(`module "sub"`, `source = "terraform-aws-modules/eks/aws//modules/${name}"`, `version = "${version}"`, ...body);

export const managed = (...keys) => block('eks_managed_node_groups =', block('app =', ...keys));
export const selfManaged = (...keys) => block('self_managed_node_groups =', block('app =', ...keys));
export const nodeGroups = (...keys) => block('node_groups =', block('app =', ...keys));
export const workers = (input, ...entries) => lines(`${input} = [`, ...entries.map((entry) => `{ ${entry} },`), ']');

export const cluster = (...body) => block('resource "aws_eks_cluster" "main"', 'name = "shop"', ...body);
export const namedGroup = (name, ...body) =>
  block(
    `resource "aws_eks_node_group" "${name}"`,
    'cluster_name = aws_eks_cluster.main.name',
    `node_group_name = "${name}"`,
    ...body,
  );
export const nodeGroup = (...body) => namedGroup('app', ...body);

export const template = (...body) => block('resource "aws_launch_template" "app"', ...body);
export const usesTemplate = (version = 'aws_launch_template.app.latest_version') =>
  block('launch_template', 'id = aws_launch_template.app.id', `version = ${version}`);
export const OUTSIDE_TEMPLATE = lines(
  'create_launch_template = false',
  'launch_template_id = aws_launch_template.app.id',
);

export const CLUSTER_TAG = block(
  'tag',
  'key = "kubernetes.io/cluster/${aws_eks_cluster.main.name}"',
  'value = "owned"',
);
export const scalingGroup = (...body) => block('resource "aws_autoscaling_group" "app"', 'name = "app"', ...body);

export const IMAGES = lines(
  block(
    'data "aws_ami" "windows"',
    block('filter', 'name = "name"', 'values = ["Windows_Server-2022-English-Core-*"]'),
  ),
  block('data "aws_ssm_parameter" "linux"', `name = "/aws/service/eks/optimized-ami/\${${UNKNOWN}}/image_id"`),
);
export const WINDOWS_IMAGE = 'data.aws_ami.windows.id';
export const LINUX_IMAGE = 'nonsensitive(data.aws_ssm_parameter.linux.value)';

export const nodeClass = (...spec) =>
  block(
    'resource "kubectl_manifest" "class"',
    'yaml_body = <<-YAML',
    '  kind: EC2NodeClass',
    '  metadata:',
    '    name: windows',
    '  spec:',
    ...spec.map((line) => `    ${line}`),
    'YAML',
  );

export const unreadModule = (...body) => block('module "other"', 'source = "example/unseen/aws"', ...body);
