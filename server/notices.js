import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** Writes the licences of the packages that the bundled files, relative to the project or absolute, came from. */
export function writeNotices(directory, bundledFiles) {
  const packages = bundledFiles.flatMap(
    (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file.replaceAll('\\', '/'))?.[0] ?? [],
  );
  const notices = new Set([...new Set(packages)].map((path) => noticeOf(resolve(import.meta.dirname, '..', path))));
  writeFileSync(join(directory, 'THIRD-PARTY-NOTICES.txt'), [...notices].sort().join(`\n${'-'.repeat(80)}\n\n`));
}

function noticeOf(directory) {
  const read = (file) => readFileSync(join(directory, file), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const files = readdirSync(directory).filter((file) => /^(licen[cs]e|copying|notice|thirdpartynotices)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file.`);
  return `${name} ${version} (${license})\n\n${files.map(read).join('\n\n')}\n`;
}
