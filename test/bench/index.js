// Usage: npm run bench -- CHECKOUT [--quick] [--only SECTION,…] [--no-peers] [--runs N] [--rename KIND,…]
//   [--rename-in CHECKOUT:KIND]
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { commands } from './commands.js';
import { endurance } from './endurance.js';
import { fixes } from './fixes.js';
import { requests } from './requests.js';
import { scaling } from './scaling.js';
import { startup } from './startup.js';
import { subjectIn } from './subject.js';
import { targets } from './targets.js';

const SECTIONS = { targets, fixes, commands, startup, requests, endurance, scaling };
/** Those that measure a target. Each also gets the option `quick`, to take fewer samples. */
const QUICK_SECTIONS = ['targets', 'fixes', 'startup', 'requests', 'endurance'];

// Node.js reads these certificates as it starts, which doubles its start. Nothing that is timed opens a connection.
delete process.env.NODE_EXTRA_CA_CERTS;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    quick: { type: 'boolean', default: false },
    'no-peers': { type: 'boolean', default: false },
    runs: { type: 'string' },
    rename: { type: 'string' },
    'rename-in': { type: 'string' },
  },
});
if (positionals.length !== 1) throw new Error('Give the path of a checkout.');

const subject = subjectIn(resolve(positionals[0]));
const options = {
  quick: values.quick,
  runs: Number(values.runs ?? (values.quick ? 3 : 5)),
  withPeers: !values['no-peers'],
  renamed: values.rename?.split(',') ?? [subject.kind, ...subject.fields],
  renamedElsewhere: values['rename-in']?.split(/:(?=\w+$)/),
};
console.log(`${subject.path}: ${Math.round(subject.text.length / 1000)} kB, ${subject.markers.length} markers`);
for (const name of values.only?.split(',') ?? (values.quick ? QUICK_SECTIONS : Object.keys(SECTIONS))) {
  console.log(`\n${name}`);
  console.table(await SECTIONS[name](subject, options));
}
