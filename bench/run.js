// Prints the tables of docs/performance.md.
// Usage: npm run bench -- [FOLDER...] [--only peers,start,growth,base,plan] [--peers tflint,trivy,checkov] [--runs N] [--slow SECONDS] [--limit SECONDS]
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { measure } from './measure.js';
import { plannedRoot } from './plans.js';
import { bareNode, findPeers, floor, poolguard } from './programs.js';
import { GROWTH, monorepo, smallRoot, write } from './repositories.js';

const { values: flags, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    peers: { type: 'string', default: 'tflint,trivy,checkov' },
    runs: { type: 'string', default: '5' },
    slow: { type: 'string', default: '5' },
    limit: { type: 'string', default: '120' },
  },
});
const settings = { runs: Number(flags.runs), slow: Number(flags.slow), limit: Number(flags.limit) };
const scratch = mkdtempSync(join(tmpdir(), 'poolguard-bench-'));
const generated = (name, files) => write(join(scratch, name), files);

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const seconds = (value) => `${value.toFixed(value < 10 ? 2 : 1)} s`;
const cell = ({ problem, cpu, wall, megabytes }) =>
  problem ?? `${seconds(cpu)}, ${seconds(wall)}, ${Math.round(megabytes)} MB`;
const ratio = (more, less) => (more.cpu && less.cpu ? `${(more.cpu / less.cpu).toFixed(1)}×` : '');

function table(title, ...heads) {
  console.log(`\n${title}\n`);
  row(...heads);
  row(...heads.map(() => '---'));
}

const SECTIONS = {
  peers() {
    const peers = findPeers(flags.peers.split(','));
    console.log(peers.map(({ name, version }) => `${name}: ${version}`).join('; '));
    table(
      'Whole repository',
      'Repository',
      '`.tf` files',
      'floor',
      'poolguard',
      ...peers.map(({ name }) => name),
      'Fastest peer / poolguard',
    );
    const targets =
      folders.length > 0
        ? folders.map((folder) => resolve(folder))
        : [50, 500, 5000].map((size) => generated(`generated-${size}`, monorepo(size)));
    for (const folder of targets) {
      const count = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith('.tf')).length;
      const results = measure([floor(folder), poolguard(folder), ...peers.map(({ on }) => on(folder))], settings);
      const [fastest] = results
        .slice(2)
        .filter(({ cpu }) => cpu)
        .sort((a, b) => a.cpu - b.cpu);
      row(basename(folder), count, ...results.map(cell), fastest ? ratio(fastest, results[1]) : '');
    }
  },

  start() {
    const clean = generated('small', smallRoot());
    const broken = generated('broken', [...smallRoot(), ['broken.tf', 'locals {\n  a = = 1\n}\n']]);
    const peers = findPeers(flags.peers.split(',').filter((name) => name === 'tflint'));
    const [bare, ...checks] = measure(
      [bareNode, poolguard(clean), poolguard(broken), ...peers.map(({ on }) => on(clean))],
      {
        ...settings,
        runs: settings.runs * 4 + 1,
      },
    );
    const milliseconds = ({ cpu, wall, megabytes }) =>
      `${Math.round(cpu * 1000)} ms, ${Math.round(wall * 1000)} ms, ${Math.round(megabytes)} MB`;
    table('A small root', 'Run', 'Cost', 'CPU against `node -e 0`');
    row('`node -e 0`', milliseconds(bare), '');
    for (const [index, name] of [
      '11 files',
      'with a syntax error',
      ...peers.map(() => 'tflint on the 11 files'),
    ].entries())
      row(name, milliseconds(checks[index]), ratio(checks[index], bare));
  },

  growth() {
    table('Ten times the input', 'What grows', 'From', 'Cost', 'Cost at ten times', 'CPU ratio');
    for (const [name, { size, make }] of Object.entries(GROWTH)) {
      const [small, large] = measure(
        [size, size * 10].map((count) => poolguard(generated(`${name}-${count}`, make(count)))),
        settings,
      );
      row(name, size, cell(small), cell(large), ratio(large, small));
    }
  },

  base() {
    table('`--base HEAD` in the generated repository of 5,000 files', 'Change', 'floor', 'poolguard', 'CPU ratio');
    const folder = generated('git', monorepo(5000));
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args], { cwd: folder });
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      ['commit', '-qm', 'Generate'],
    ])
      git(...args);
    const edit = (teams, path) => teams.forEach((n) => appendFileSync(join(folder, path(n)), '# Edited\n'));
    const cost = () => {
      const [least, own] = measure([floor(folder), poolguard(folder, '--base', 'HEAD')], settings);
      return [cell(least), cell(own), ratio(own, least)];
    };
    const cluster = (n) => `modules/team${n}/cluster/main.tf`;
    edit([0], (n) => `components/team${n}/README.md`);
    row('A README: the index alone', ...cost());
    edit([0], cluster);
    row('One file of one root', ...cost());
    edit([...Array(200).keys()], cluster);
    row('One file in each of 200 roots', ...cost());
  },

  plan() {
    table('`--plan`', 'Plan', 'Pools', 'Cost');
    for (const megabytes of [10, 100]) {
      const { pools, plan, main } = plannedRoot(megabytes);
      const folder = generated(`plan-${megabytes}`, Object.entries({ 'main.tf': main, 'plan.json': plan }));
      const [cost] = measure([poolguard(folder, '--plan', 'plan.json')], settings);
      row(`${Math.round(plan.length / 2 ** 20)} MB`, pools, cell(cost));
    }
  },
};

try {
  console.log(
    `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
  );
  console.log('Each cost is CPU time, wall time, peak memory.');
  for (const name of flags.only?.split(',') ?? (folders.length > 0 ? ['peers'] : Object.keys(SECTIONS))) {
    if (!Object.hasOwn(SECTIONS, name))
      throw new Error(`No such section: ${name}. There are ${Object.keys(SECTIONS).join(', ')}.`);
    SECTIONS[name]();
  }
} finally {
  rmSync(scratch, { recursive: true });
}
