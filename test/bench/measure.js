import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { EXECUTABLE } from '../support/cli.js';

const TICK_MS = 10;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const rounded = (value, digits = 0) => Number(value.toFixed(digits));

/** Runs a program to its end, under GNU time. Status 1 is findings, for us and for the peers. */
export function program(command, options = {}) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync('time', ['--format', '\n%U %S %M', ...command], {
    encoding: 'utf8',
    maxBuffer: Infinity,
    ...options,
  });
  const ms = performance.now() - start;
  if (error) throw new Error(`The benchmark needs GNU time: ${error.message}`);
  if (status !== 0 && status !== 1) throw new Error(`${command.join(' ')}: ${stderr}`);
  const [user, system, kilobytes] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { ms, 'CPU ms': (user + system) * 1000, 'peak MB': kilobytes / 1024, failed: status !== 0, stdout, stderr };
}

export function calicoLsp(root, ...args) {
  return program([process.execPath, EXECUTABLE, ...args, '--root', root]);
}

/** The median of each figure of each measurement. They take turns, after one round that warms the caches. */
export async function medians(measurements, runs) {
  const samples = Object.entries(measurements).map(([name, measure]) => ({ name, measure, taken: [] }));
  for (let run = 0; run <= runs; run++) for (const { measure, taken } of samples) taken.push(await measure());
  const medianOf = (taken, key) =>
    percentile(
      taken.slice(1).map((sample) => sample[key]),
      0.5,
    );
  const figuresOf = (taken) =>
    Object.keys(taken[0]).flatMap((key) =>
      typeof taken[0][key] === 'number' ? [[key, rounded(medianOf(taken, key))]] : [],
    );
  return Object.fromEntries(samples.map(({ name, taken }) => [name, Object.fromEntries(figuresOf(taken))]));
}

export function residentMegabytes({ pid }) {
  return Math.round(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024);
}

/** The CPU time that a running process uses while we wait. */
export async function cpuWhileWaiting({ pid }, milliseconds) {
  const used = () => {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
    return (Number(user) + Number(system)) * TICK_MS;
  };
  const before = used();
  await delay(milliseconds);
  return used() - before;
}
