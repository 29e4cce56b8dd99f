// The built Action, away from this project's packages, on checkouts made as actions/checkout makes them.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { gitCredentials } from '../../../app/action/credentials.js';
import { pool } from '../../support/terraform.js';
import { repository, scratch } from '../cli/scratch.js';

const ACTION = parse(readFileSync('action.yml', 'utf8'));
const BAD = pool('"windows1"');
const NO_COMMIT = '0'.repeat(40);
const installed = mkdtempSync(join(tmpdir(), 'poolguard-action-'));
beforeAll(() => execFileSync(process.execPath, ['scripts/build-action.js', installed]));
afterAll(() => rmSync(installed, { recursive: true }));

const shaOf = (folder, ref = 'HEAD') => folder.git('rev-parse', ref).trim();

function checkOut(origin, ref, depth = ['--depth=1']) {
  const folder = scratch();
  folder.git('init');
  folder.git('remote', 'add', 'origin', `file://${origin.top}`);
  folder.git(
    'fetch',
    '--no-tags',
    ...depth,
    'origin',
    ref,
    ...(depth.length ? [] : ['+refs/heads/*:refs/remotes/origin/*']),
  );
  folder.git('checkout', '--detach', shaOf(origin, ref));
  return folder;
}

function run(workspace, name, event = {}, inputs = {}, more = {}) {
  const payload = { repository: { full_name: 'acme/infra', default_branch: 'main' }, ...event };
  const runner = scratch({ 'event.json': JSON.stringify(payload), summary: '', output: '' });
  expect(Object.keys(ACTION.inputs)).toEqual(expect.arrayContaining(Object.keys(inputs)));
  const given = Object.entries(ACTION.inputs).map(([key, about]) => [
    `INPUT_${key.toUpperCase()}`,
    inputs[key] ?? about.default ?? '',
  ]);
  const env = {
    PATH: process.env.PATH,
    HOME: runner.top,
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: runner.path('event.json'),
    GITHUB_STEP_SUMMARY: runner.path('summary'),
    GITHUB_OUTPUT: runner.path('output'),
    GITHUB_SERVER_URL: 'https://github.example',
    GITHUB_REPOSITORY: 'acme/infra',
    ...Object.fromEntries(given),
    ...more,
  };
  const options = { cwd: workspace.top, env, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(installed, ACTION.runs.main)], options);
  expect(stderr).toBe('');
  const [summary, output] = ['summary', 'output'].map((file) => readFileSync(runner.path(file), 'utf8'));
  const blamed = [...new Set([...stdout.matchAll(/^::error file=([^,]*)/gm)].map(([, file]) => file))];
  return { status, stdout, summary, blamed, ...Object.fromEntries(output.split('\n').map((line) => line.split('='))) };
}

/** A branch with a fault and then a harmless commit, while somebody else's fault lands on main. */
function diverged() {
  const origin = repository({ 'old/main.tf': BAD });
  const fork = shaOf(origin);
  origin.git('switch', '--create', 'topic');
  origin.commit({ 'mine/main.tf': BAD });
  origin.commit();
  origin.commit({ 'README.md': 'Hello' });
  origin.git('switch', 'main');
  origin.commit({ 'theirs/main.tf': BAD });
  origin.git('switch', '--detach');
  origin.git('merge', '--no-edit', 'topic');
  origin.git('update-ref', 'refs/pull/7/merge', 'HEAD');
  const [tip, head] = [shaOf(origin, 'main'), shaOf(origin, 'topic')];
  const pull = { number: 7, merged: false, base: { ref: 'main', sha: fork }, head: { ref: 'topic', sha: head } };
  return {
    origin,
    fork,
    tip,
    head,
    event: { action: 'synchronize', number: 7, before: shaOf(origin, 'topic^'), after: head, pull_request: pull },
  };
}

describe('a pull request', () => {
  it("answers for its own fault alone, from the merge commit's first parent", () => {
    const { origin, tip, event } = diverged();
    const result = run(checkOut(origin, 'refs/pull/7/merge'), 'pull_request', event);
    expect(result).toMatchObject({ status: 1, verdict: 'failed', base: tip, blamed: ['mine/main.tf'] });
    expect(result.summary).toContain(`https://github.example/acme/infra/blob/${shaOf(origin)}/mine/main.tf#L`);
  });

  it('is compared with the merge base when its head is checked out', () => {
    const { origin, fork, event } = diverged();
    expect(run(checkOut(origin, 'topic'), 'pull_request', event)).toMatchObject({
      base: fork,
      blamed: ['mine/main.tf'],
    });
  });

  it('does not take a head that merges main in for the merge commit', () => {
    const { origin, tip, event } = diverged();
    origin.git('switch', 'topic');
    origin.git('merge', '--no-edit', 'main');
    event.pull_request.head.sha = shaOf(origin);
    expect(run(checkOut(origin, 'topic'), 'pull_request', event)).toMatchObject({
      base: tip,
      blamed: ['mine/main.tf'],
    });
  });

  it('looks past an older common commit that a shallow history shows first', () => {
    const { origin, fork, tip, event } = diverged();
    origin.commit();
    const head = origin.git('commit-tree', 'HEAD^{tree}', '-p', 'HEAD', '-p', fork, '-m', 'Merge').trim();
    origin.git('branch', '--force', 'topic', head);
    event.pull_request.head.sha = head;
    expect(run(checkOut(origin, 'topic'), 'pull_request', event)).toMatchObject({ base: tip });
  });

  it('deepens a checkout whose last commit the server lacks', () => {
    const { origin, fork, event } = diverged();
    const workspace = checkOut(origin, 'topic');
    workspace.commit();
    expect(run(workspace, 'pull_request', event)).toMatchObject({ base: fork });
  });

  it('does without the server in a full checkout, and says what to do in a shallow one', () => {
    const { origin, fork, event } = diverged();
    const [full, shallow] = [checkOut(origin, 'topic', []), checkOut(origin, 'topic')];
    rmSync(origin.path('.git'), { recursive: true });
    expect(run(full, 'pull_request', event)).toMatchObject({ base: fork });
    expect(run(shallow, 'pull_request', event)).toMatchObject({
      status: 2,
      summary: expect.stringContaining('fetch-depth: 0'),
    });
  });

  it('does not pass when the base branch is checked out in its place', () => {
    const { origin, tip, event } = diverged();
    const result = run(checkOut(origin, 'main'), 'pull_request_target', event, {}, { GITHUB_SHA: tip });
    expect(result).toMatchObject({ status: 2, stdout: expect.stringContaining('does not hold the pull request') });
  });
});

it('judges a merge group with the entries before it', () => {
  const { origin, tip } = diverged();
  const base_sha = shaOf(origin);
  origin.commit({ 'README.md': 'Behind a faulty entry' });
  const merge_group = { base_ref: 'refs/heads/main', base_sha, head_sha: shaOf(origin) };
  const result = run(checkOut(origin, 'HEAD'), 'merge_group', { action: 'checks_requested', merge_group });
  expect(result).toMatchObject({ status: 1, base: tip, blamed: ['mine/main.tf'] });
});

describe('a push', () => {
  const push = (origin, branch, before, flags = {}, more = {}) => {
    const event = {
      ref: `refs/heads/${branch}`,
      before,
      after: shaOf(origin, branch),
      created: before === NO_COMMIT,
      forced: false,
      ...flags,
    };
    return run(checkOut(origin, branch), 'push', event, {}, more);
  };

  it('to the default branch or a protected one is compared with the commit before', () => {
    const { origin, fork } = diverged();
    expect(push(origin, 'main', fork)).toMatchObject({ base: fork, blamed: ['theirs/main.tf'] });
    const before = shaOf(origin, 'topic^');
    expect(push(origin, 'topic', before, {}, { GITHUB_REF_PROTECTED: 'true' })).toMatchObject({
      status: 0,
      verdict: 'passed',
      base: before,
    });
  });

  it('to another branch, new or not, answers for the whole branch', () => {
    const { origin, fork } = diverged();
    for (const before of [NO_COMMIT, shaOf(origin, 'topic^')])
      expect(push(origin, 'topic', before)).toMatchObject({ base: fork, blamed: ['mine/main.tf'] });
  });

  it('by force is compared with the last commit that it kept', () => {
    const { origin, fork, head } = diverged();
    expect(push(origin, 'main', head, { forced: true })).toMatchObject({ base: fork, blamed: ['theirs/main.tf'] });
  });

  it.each([
    ['first push', NO_COMMIT, false],
    ['force push is gone', '1'.repeat(40), true],
  ])('judges everything, and says why: %s', (reason, before, forced) => {
    const result = push(repository({ 'main.tf': BAD }), 'main', before, { forced });
    expect(result).toMatchObject({ base: '', blamed: ['main.tf'], summary: expect.stringContaining(reason) });
  });
});

describe('inputs', () => {
  it.each(['main', 'origin/main'])('takes %s as the base', (base) => {
    const { origin, fork } = diverged();
    expect(run(checkOut(origin, 'topic'), 'workflow_dispatch', {}, { base })).toMatchObject({ base: fork });
  });

  it('writes SARIF for every root, while only the change is annotated', () => {
    const { origin, event } = diverged();
    const workspace = checkOut(origin, 'refs/pull/7/merge');
    const result = run(workspace, 'pull_request', event, { 'sarif-file': 'out/a.sarif', 'fail-on': 'never' });
    expect(result).toMatchObject({ status: 0, blamed: ['mine/main.tf'] });
    expect(readFileSync(workspace.path('out/a.sarif'), 'utf8')).toContain('old/main.tf');
  });

  it('takes a path and variables', () => {
    const workspace = repository({ 'a/main.tf': `variable "name" {}\n${pool('var.name')}`, 'b/main.tf': BAD });
    expect(run(workspace, 'schedule', {}, { path: 'a', vars: 'name=win\n' }).status).toBe(0);
    expect(run(workspace, 'schedule', {}, { path: 'a', vars: 'name=win\r\nname=windows1\r\n' }).blamed).toEqual([
      'a/main.tf',
    ]);
  });

  it('takes a plan', () => {
    const files = ['main.tf', 'cluster/main.tf', 'plan.json'].map((file) => [
      file,
      readFileSync(`test/lib/check/plan/recorded/aks/${file}`),
    ]);
    const result = run(scratch(Object.fromEntries(files)), 'schedule', {}, { base: 'none', plan: 'plan.json' });
    expect(result).toMatchObject({ status: 1, summary: expect.stringContaining('temporary_name_for_rotation') });
  });

  it('fetches modules only when asked', () => {
    const module = repository({ 'main.tf': BAD });
    const workspace = repository({
      'main.tf': 'module "pools" {\n  source = "git::https://git.example/pools.git"\n}\n',
    });
    const redirect = {
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `url.file://${module.top}.insteadOf`,
      GIT_CONFIG_VALUE_0: 'https://git.example/pools.git',
    };
    const advice = expect.stringContaining('add `fetch-modules: true`');
    expect(run(workspace, 'schedule', {}, {}, redirect)).toMatchObject({ status: 0, stdout: advice, summary: advice });
    expect(run(workspace, 'schedule', {}, { 'fetch-modules': 'true' }, redirect).status).toBe(1);
  });

  it.each([
    [{ 'fetch-modules': 'yes' }, 'takes `true` or `false`'],
    [{ 'fail-on': 'eror' }, 'Unknown `fail-on` level `eror`. Did you mean `error`'],
    [{ vars: 'stage' }, '`vars` takes NAME=VALUE, as in `vars: stage=prod`.'],
    [{ path: '--help' }, 'does not exist'],
    [{}, 'Run actions/checkout first'],
  ])('refuses %j in an empty workspace', (inputs, cause) => {
    const result = run(scratch(), 'schedule', {}, inputs);
    expect(result).toMatchObject({
      status: 2,
      stdout: expect.stringContaining(cause),
      summary: expect.stringContaining(cause),
    });
  });

  it('offers the token to its own server alone', () => {
    const env = {
      PATH: process.env.PATH,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_TERMINAL_PROMPT: '0',
      ...gitCredentials('https://github.example', 'made-up'),
    };
    const offeredTo = (host) =>
      spawnSync('git', ['credential', 'fill'], {
        cwd: scratch().top,
        env,
        input: `url=https://${host}/a/b\n`,
        encoding: 'utf8',
      }).stdout;
    expect(offeredTo('github.example')).toContain('password=made-up');
    expect(offeredTo('other.example')).toBe('');
  });
});

it("has the packages that load on need, HashiCorp's parser among them", () => {
  const name = 'replace(yamldecode("a: windows1").a, "/x+/", textencodebase64(cidrhost("10.0.0.0/8", 1), "UTF-16LE"))';
  const workspace = repository({
    '.github/poolguard.yml': 'fail-on: warning\n',
    'a/main.tf': pool(name),
    'b/main.tf': 'locals {\n  a = = 1\n}\n',
  });
  expect(run(workspace, 'schedule')).toMatchObject({
    blamed: ['a/main.tf'],
    stdout: expect.stringContaining('Expected the start of an expression'),
  });
});

it("keeps a repository's text from becoming a command or markup", () => {
  const folder = 'a\n::warning::<img src=x>';
  for (const inputs of [{}, { path: `${folder}/missing` }]) {
    const { stdout, summary } = run(repository({ [`${folder}/main.tf`]: BAD }), 'schedule', {}, inputs);
    expect(stdout).toMatch(/^::error /m);
    expect(stdout).not.toMatch(/^\s*::warning::/m);
    expect(summary.replace(/`[^`\n]*`/g, '')).not.toContain('<img');
  }
});
