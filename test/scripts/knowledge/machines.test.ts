import { expect, it } from 'vitest';
import { awsFacts } from '../../../scripts/knowledge/machines/aws.js';
import { azureFacts } from '../../../scripts/knowledge/machines/azure.js';
import { fileText } from '../../../scripts/knowledge/machines/file-text.js';
import { gcpFacts } from '../../../scripts/knowledge/machines/gcp.js';
import { openUpstream } from '../../../scripts/knowledge/machines/upstream.js';

/** An upstream whose files are found by how their paths end. */
const upstream = (files: Record<string, string>, date = '2026-01-02') => ({
  repository: 'owner/name',
  commit: 'abc',
  date,
  read: (path: string) => Object.entries(files).find(([end]) => path.endsWith(end))?.[1] ?? '',
  filesIn: () => Object.keys(files),
});

const LABELS = '### `x1.big`\n|kubernetes.io/arch|arm64|\n|k/instance-cpu|4|\n|k/instance-memory|1536|\n';
const LIMITS = '\t"x1.big": {\n\t"x1.old": {';
const IMAGE = upstream({ '.jsonl': '{"instanceType":"x1.rare"}\n' });

it('reads the hardware of AWS types, and the names of further ones', () => {
  expect(awsFacts(upstream({ '.md': LABELS, '.go': LIMITS }), IMAGE).rows).toEqual({
    'x1.big': ['Arm', 4, 1.5, null, 0, null],
    'x1.old': Array(6).fill(null),
    'x1.rare': Array(6).fill(null),
  });
});

it('stops at an upstream whose format has changed', () => {
  expect(() => awsFacts(upstream({ '.md': LABELS.replace('cpu', 'cores'), '.go': LIMITS }), IMAGE)).toThrow(
    'x1.big lacks',
  );
  expect(() => awsFacts(upstream({ '.md': LABELS }), IMAGE)).toThrow('nothing matches');
  expect(() => gcpFacts(upstream({ '.csv': 'NAME;MEMORY_GB' }), upstream({}))).toThrow('format has changed');
});

it('leaves out what the sources of an Azure size differ on', () => {
  const region = (premiumIO: boolean) =>
    JSON.stringify({ skus: [{ name: 'Standard_X2', vCPUs: 2, memoryGB: 3.5, hyperVGenerations: 'V2', premiumIO }] });
  const { rows } = azureFacts(
    upstream({ '.yaml': '- name: Standard_X2\n- name: Standard_X4' }),
    upstream({ '.go': '\t"Standard_x2": {\n VCPU: 2, GPU: 1, Architecture: "amd64"' }),
    upstream({ 'data/east.json': region(true), 'data/west.json': region(false) }),
  );
  expect(rows).toEqual({ Standard_X2: ['x86', 2, 3.5, 1, [2], null, null], Standard_X4: Array(7).fill(null) });
});

it('reads GCP types and the disks of their series', () => {
  const facts = gcpFacts(
    upstream({ '.csv': 'NAME;CPUS;SHARED_CPU;MEMORY_GB;ZONE\nx1-small;2;True;0.60;\n' }),
    upstream({ '.yaml': `data:\n  machine-pd-compatibility.json: '{"x1": {"pd-ssd": true, "pd-standard": false}}'` }),
  );
  expect(facts).toMatchObject({ rows: { 'x1-small': [2, 0.6] }, diskTypesBySeries: { x1: ['pd-ssd'] } });
});

it('writes a row a line, in order, under the newest date', () => {
  const text = fileText([upstream({}, '2026-03-04'), upstream({})], 'command', { rows: { x16: [16], x2: [2, null] } });
  expect(text).toContain('      "x2": [2,null],\n      "x16": [16]\n');
  expect(JSON.parse(text).release).toBe('2026-03-04');
});

it('names the folder that is no clone', () => {
  expect(() => openUpstream('owner/name', 'no-such-folder')).toThrow('no-such-folder must be a clone of owner/name');
});
