import assert from 'node:assert/strict';
import { writeFiles } from '../support/workspace.js';
import { cloneOf } from './clone.js';
import { calicoLsp, medians, rounded } from './measure.js';
import { controllerGen, generators, kubeApiLinter, parseAll } from './peers.js';
import { lastChangeOf, textWithNewField } from './subject.js';

const BASELINE = 'parse-all';

/** Each command that has a peer, beside it. */
export async function targets(subject, { runs, quick, withPeers, renamed, renamedElsewhere }) {
  const { root, module, kind } = subject;
  const changed = withNewField(subject);
  const merged = atLastChange(subject);
  const peers = {
    [BASELINE]: () => parseAll(root),
    ...(withPeers && {
      'controller-gen': () => controllerGen(subject),
      'kube-api-linter': () => kubeApiLinter(subject),
    }),
  };
  const work = [
    ['crd, API module', 'controller-gen', () => calicoLsp(module, 'crd')],
    ['check, API module', 'kube-api-linter', () => calicoLsp(module, 'check')],
    ['check', BASELINE, () => calicoLsp(root, 'check')],
    [`generate, new field of ${kind}`, 'seven generators', () => generate(changed.root)],
    [`diff, new field of ${kind}`, BASELINE, () => calicoLsp(changed.root, 'diff')],
    [`diff, last change of ${kind}`, BASELINE, () => calicoLsp(merged.root, 'diff', '--base', 'HEAD^')],
    ['new', BASELINE, () => calicoLsp(root, 'new', 'Benchmarked', '--status')],
    ...renamed.map((name) => [`rename ${name}`, BASELINE, () => calicoLsp(root, 'rename', name, 'Benchmarked')]),
  ];
  if (renamedElsewhere) {
    const [other, name] = renamedElsewhere;
    peers['parse-all there'] = () => parseAll(other);
    work.push([`rename ${name} elsewhere`, 'parse-all there', () => calicoLsp(other, 'rename', name, 'Benchmarked')]);
  }

  const figures = await medians({ ...peers, ...Object.fromEntries(work.map(([title, , run]) => [title, run])) }, runs);
  if (withPeers) {
    // They take longer than all the rest together, so they have rounds of their own.
    const copy = withNewField(subject);
    Object.assign(figures, await medians({ 'seven generators': () => generators(copy) }, quick ? 1 : runs));
  }
  const beside = (ours, peer) =>
    figures[peer] && {
      peer,
      'its ms': figures[peer].ms,
      ...(figures[peer]['peak MB'] && { 'its CPU ms': figures[peer]['CPU ms'], 'its MB': figures[peer]['peak MB'] }),
      'times as fast': rounded(figures[peer].ms / ours.ms, 2),
      'of its time': rounded(ours.ms / figures[peer].ms, 2),
    };
  return Object.fromEntries(
    work.map(([title, peer]) => [title, { ...figures[title], ...beside(figures[title], peer) }]),
  );
}

function withNewField(subject) {
  const clone = cloneOf(subject);
  writeFiles(clone.root, { [subject.path]: textWithNewField(subject) });
  return clone;
}

function atLastChange(subject) {
  const clone = cloneOf(subject);
  clone.git('checkout', '--quiet', lastChangeOf(subject));
  return clone;
}

function generate(root) {
  const result = calicoLsp(root, 'generate');
  assert.match(result.stdout, /^\+ +benchmarked:/m, result.stderr);
  return result;
}
