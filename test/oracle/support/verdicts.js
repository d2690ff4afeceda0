// The verdicts of real controller-gen and a real API server on generated packages, and ours on the same.
import { generateCrds } from './generate-crds.js';
import { FOREIGN_COMPLAINTS, generateApiFile } from './generated-verdicts.js';

const MODULES = ['api', 'apiextensions-apiserver', 'apimachinery'].map((name) => `\tk8s.io/${name} v0.34.1\n`);
const GO_MOD = `module example.com/oracle\n\ngo 1.24.0\n\nrequire (\n${MODULES.join('')})\n`;
const BATCH = 1000;

/** The workspace in which a source is put to controller-gen. */
export function workspaceOf(source, version) {
  const Makefile = `CONTROLLER_TOOLS_VERSION ?= ${version}\nmanifests:\n\tcontroller-gen crd paths=./... output:crd:dir=crds\n`;
  return { 'go.mod': GO_MOD, Makefile, 'v1/types.go': source };
}

/** Each case has its `source`, and in `refusal` the words of whichever refused it. */
export async function judgedCases(random, count, version, server) {
  const cases = Array.from({ length: count }, (_, index) => {
    const kind = `Widget${index}`;
    return { kind, source: generateApiFile(random, kind) };
  });
  for (let start = 0; start < count; start += BATCH) await judge(cases.slice(start, start + BATCH), version, server);
  return cases;
}

async function judge(cases, version, server) {
  const files = Object.fromEntries(cases.map(({ kind, source }) => [`${kind}/types.go`, source]));
  const { crds, errors } = generateCrds({ 'go.mod': GO_MOD, ...files }, version, 'crd');
  const crash = errors.find((line) => /^(panic|fatal error):/.test(line));
  if (crash && cases.length > 1) {
    // A crash names no package.
    await judge(cases.slice(0, cases.length >> 1), version, server);
    return judge(cases.slice(cases.length >> 1), version, server);
  }
  for (const each of cases) {
    const foreign = Object.entries(FOREIGN_COMPLAINTS).filter(([name]) => each.source.includes(name));
    const patterns = [new RegExp(`\\b${each.kind}[/:]`), ...foreign.map(([, pattern]) => pattern)];
    const complaint = crash ?? errors.find((line) => patterns.some((pattern) => pattern.test(culpritIn(line))));
    if (!complaint && !crds.has(each.kind)) throw new Error(`No word of ${each.kind}:\n${errors.slice(-9).join('\n')}`);
    each.refusal = complaint ? `controller-gen: ${complaint}` : (await server.judge(crds.get(each.kind))).message;
  }
}

/** A complaint about a CRD's versions is filed under the first package of its group. */
function culpritIn(line) {
  return line.replace(/^.*: CRD for (\w+)\..*/, '$1:');
}
