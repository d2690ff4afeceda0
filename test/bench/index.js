// Usage: npm run bench -- CHECKOUT [--only SECTION,…] [--no-peers] [--runs N] [--rename KIND,…]
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { commands } from './commands.js';
import { endurance } from './endurance.js';
import { requests } from './requests.js';
import { scaling } from './scaling.js';
import { startup } from './startup.js';
import { subjectIn } from './subject.js';

const SECTIONS = { commands, startup, requests, endurance, scaling };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: Object.keys(SECTIONS).join() },
    'no-peers': { type: 'boolean', default: false },
    runs: { type: 'string', default: '5' },
    rename: { type: 'string' },
  },
});
if (positionals.length !== 1) throw new Error('Give the path of a checkout.');

const subject = subjectIn(resolve(positionals[0]));
const options = {
  runs: Number(values.runs),
  withPeers: !values['no-peers'],
  renamed: values.rename?.split(',') ?? [subject.kind, ...subject.fields],
};
console.log(`${subject.path}: ${Math.round(subject.text.length / 1000)} kB, ${subject.markers.length} markers`);
for (const name of values.only.split(',')) {
  console.log(`\n${name}`);
  console.table(await SECTIONS[name](subject, options));
}
