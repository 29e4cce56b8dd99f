import { lockFile } from '../../../support/check.js';

export const block = (header, ...lines) => `${header} {\n${lines.join('\n')}\n}\n`;

export const UNKNOWN = 'data.external.lookup.result.value';

export const AZURE_CNI = block('network_profile', 'network_plugin = "azure"');

const named = (name, lines) =>
  lines.some((line) => line.startsWith('name =')) ? lines : [`name = "${name}"`, ...lines];

export const defaultPool = (...lines) => block('default_node_pool', ...named('system', lines));

/** With a default pool, unless the lines have one. */
export const cluster = (...lines) =>
  block(
    'resource "azurerm_kubernetes_cluster" "main"',
    ...named('main', lines),
    ...(lines.some((line) => line.startsWith('default_node_pool')) ? [] : [defaultPool()]),
  );

export const labelledPool = (label, ...lines) =>
  block(
    `resource "azurerm_kubernetes_cluster_node_pool" "${label}"`,
    ...(lines.some((line) => line.startsWith('kubernetes_cluster_id'))
      ? []
      : ['kubernetes_cluster_id = azurerm_kubernetes_cluster.main.id']),
    ...named(label, lines),
  );

export const pool = (...lines) => labelledPool('app', ...lines);
export const windows = (...lines) => labelledPool('win', 'os_type = "Windows"', ...lines);
export const ignoring = (paths) => block('lifecycle', `ignore_changes = [${paths}]`);

export const locked = (version, ...blocks) => ({
  ...lockFile('hashicorp/azurerm', version),
  'main.tf': blocks.join(''),
});

export const requiring = (constraint) =>
  block(
    'terraform',
    block('required_providers', `azurerm = { source = "hashicorp/azurerm", version = "${constraint}" }`),
  );

export const registryModule = (source, version, ...lines) =>
  block('module "aks"', `source = "${source}"`, `version = "${version}"`, ...lines);

export const AVM = 'Azure/avm-res-containerservice-managedcluster/azurerm';
export const aksModule = (version, ...lines) => registryModule('Azure/aks/azurerm', version, ...lines);
export const avmModule = (version, ...lines) => registryModule(AVM, version, ...lines);

/** A module's map of pools, with the one entry `extra`. */
export const entry = (input, ...lines) => block(`${input} =`, block('extra =', ...lines));
export const WINDOWS_ENTRY = ['name = "w"', 'os_type = "Windows"'];

const azapi = (label, type, name, properties, ...lines) =>
  block(
    `resource "azapi_resource" "${label}"`,
    `type = "Microsoft.ContainerService/${type}@2025-05-01"`,
    `name = "${name}"`,
    ...lines,
    block('body =', block('properties =', ...properties)).trimEnd(),
  );

export const azapiCluster = (...properties) => azapi('main', 'managedClusters', 'main', properties);
export const azapiPool = (name, properties, ...lines) =>
  azapi('pool', 'managedClusters/agentPools', name, properties, 'parent_id = azapi_resource.main.id', ...lines);
export const azapiWindows = (...properties) => azapiPool('win', ['osType = "Windows"', ...properties]);

/** The same azapi resource, with its body as JSON text. */
export const jsonencoded = (resource) =>
  resource.replace('body = {', 'body = jsonencode({').replace(/\}\n\}\n$/, '})\n}\n');
