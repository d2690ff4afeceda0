import assert from 'node:assert/strict';
import { join } from 'node:path';
import { underlying } from '../../server/src/go/resolved.js';
import { withDependencies } from '../../server/src/api/with-dependencies.js';
import { projectOf } from '../../server/src/go/project.js';
import { Types } from '../../server/src/go/types.js';
import { workspaceAt } from '../../server/src/service/engine.js';
import '../support/analysis.js';
import { onDisk, writeFiles } from '../support/workspace.js';

const LIB = 'example.com/Lib';
const moduleAt = (directory, field, name = LIB, more = '') => ({
  [`${directory}/go.mod`]: `module ${name}\n${more}`,
  [`${directory}/lib.go`]: `package lib\n\ntype T struct{ ${field} int }\n`,
});
const app = (directives = '', name = 'example.com/app', imported = LIB) => ({
  'repo/app/go.mod': `module ${name}\n\nrequire (\n\t"${imported}" v1.2.0 // indirect\n)\n${directives}\n`,
  'repo/app/a.go': `package app\n\nimport lib "${imported}"\n\nvar v lib.T\n`,
});
const SURROUNDINGS = {
  ...moduleAt('cache/example.com/!lib@v1.2.0', 'Required'),
  ...moduleAt('cache/example.com/!lib@v1.10.0', 'Higher'),
  ...moduleAt('cache/example.com/fork@v2.0.0', 'Fork'),
  ...moduleAt('gopath/pkg/mod/example.com/!lib@v1.2.0', 'InGoPath'),
  ...moduleAt('repo/third_party/lib', 'Copy'),
  ...moduleAt('repo/old', 'Old'),
  ...moduleAt('beside', 'Beside'),
};
const WORK = { 'repo/go.work': 'use (\n\t./app\n\t./third_party/lib\n)\n' };
const VENDOR = { [`repo/app/vendor/${LIB}/lib.go`]: 'package lib\n\ntype T struct{ Vendored int }\n' };

describe('the module that an import leads to', () => {
  const environment = process.env;
  afterEach(() => (process.env = environment));

  function fieldFound(files, settings = 'GOMODCACHE=HOME/cache', variables = {}) {
    const home = onDisk({ ...SURROUNDINGS, ...app(), ...files });
    writeFiles(home, { env: `${settings.replace('HOME', home)}\n` });
    process.env = { GOENV: join(home, 'env'), ...variables };
    const { snapshot } = workspaceAt(join(home, 'repo'));
    const file = snapshot.file('app/a.go');
    const type = new Types(withDependencies(projectOf(snapshot), file)).resolve(file, file.go.declared('v').type);
    return type.kind === 'unknown' ? `${type.importPath}.${type.name}` : underlying(type).fields[0].name;
  }

  const [calico, calicoApi] = ['github.com/projectcalico/calico', 'github.com/projectcalico/api'];
  // prettier-ignore
  const cases = [
    ['the required release, and no copy in the tree', 'Required', {}],
    ['a directory that replaces it', 'Old', app(`replace ${LIB} => ../old`)],
    ['a directory outside the root', 'Beside', app(`replace ${LIB} => ../../beside`)],
    ['the replacement of its own version', 'Old', app(`replace (\r\n\t${LIB} => ../../beside\r\n\t${LIB} v1.2.0 => ../old\r\n)`)],
    ['no replacement of another version', 'Required', app(`replace ${LIB} v1.1.0 => ../old`)],
    ['a fork', 'Fork', app(`replace ${LIB} => example.com/fork v2.0.0`)],
    ['no excluded version', 'Required', app(`exclude (\n\t${LIB} v1.10.0\n)`)],
    ["a go.work's module", 'Copy', { ...app(`replace ${LIB} => ../old`), ...WORK }],
    ['that of a go.work that git ignores', 'Copy', { ...WORK, 'repo/.gitignore': 'go.work\n' }],
    ['that of a go.work above the root', 'Beside', { 'go.work': 'use ./repo/app\nuse ./beside\n' }],
    ['none of a go.work that leaves the importer out', 'Required', { 'repo/go.work': 'use ./old\n' }],
    ['none of a go.work that is turned off', 'Required', WORK, undefined, { GOWORK: 'off' }],
    ["a go.work's replacement", 'Old', { ...app(`replace ${LIB} => ../../beside`), 'repo/go.work': `use ./app\nreplace ${LIB} => ./old\n` }],
    ["the highest version that a go.work's modules require", 'Higher', { ...moduleAt('repo/b', 'B', 'example.com/b', `require ${LIB} v1.10.0\n`), 'repo/go.work': 'use ./app\nuse ./b\n' }],
    ['the vendored copy', 'Vendored', VENDOR],
    ['no vendored copy under -mod=mod', 'Required', VENDOR, undefined, { GOFLAGS: '-v -mod=mod' }],
    ["no module's vendored copy in a go.work", 'Required', { ...VENDOR, 'repo/go.work': 'use ./app\n' }],
    ['the cache below a GOPATH that go env -w wrote', 'InGoPath', {}, 'GOPATH=HOME/gopath'],
    ["the process's cache before the written one", `${LIB}.T`, {}, undefined, { GOMODCACHE: '/nowhere' }],
    ["the repository's own submodule", 'Own', { ...app('', 'example.com/r/app', 'example.com/r/api'), ...moduleAt('repo/api', 'Own', 'example.com/r/api') }],
    ["Calico's API module, replaced or not", 'Own', { ...app('', calico, calicoApi), ...moduleAt('repo/x', 'Own', calicoApi) }],
  ];
  for (const [title, expected, ...given] of cases)
    it(`is ${title}`, () => assert.equal(fieldFound(...given), expected));
});
