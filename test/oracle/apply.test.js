import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { applyConfigurations } from '../../server/src/generate/apply/index.js';
import { assertSame, generated } from '../support/generated.js';
import { filesUnder, layoutExample, onDisk, writeFiles } from '../support/workspace.js';
import { GeneratedApi } from './support/generated-api.js';
import { installControllerGen, installGoTool, run } from './support/go.js';
import { addOpenApiMarkers } from './support/openapi-markers.js';
import { Random } from './support/random.js';

const STEPS = 6;
const { directory, module } = GeneratedApi;
const MACHINERY = ['apis/meta/v1', 'runtime', 'util/intstr', 'api/resource'].map(
  (path) => `k8s.io/apimachinery/pkg/${path}`,
);

/** Prints the OpenAPI definitions as Swagger 2.0, as each repository that wants a schema has a program do. */
const SWAGGER = `package main

import (
	"encoding/json"
	"os"
	"strings"

	"${module}/openapi"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

func friendly(name string) string {
	if strings.Contains(name, "/") {
		return util.ToRESTFriendlyName(name)
	}
	return name
}

func main() {
	schemas := map[string]spec.Schema{}
	ref := func(name string) spec.Ref { return spec.MustCreateRef("#/definitions/" + friendly(name)) }
	for name, definition := range openapi.GetOpenAPIDefinitions(ref) {
		definition.Schema.OneOf = nil
		schemas[friendly(name)] = definition.Schema
	}
	info := map[string]string{"title": "things", "version": "1"}
	json.NewEncoder(os.Stdout).Encode(map[string]any{"swagger": "2.0", "info": info, "paths": struct{}{}, "definitions": schemas})
}
`;

const gengo = (version, cwd, ...options) => {
  const generator = installGoTool('k8s.io/code-generator/cmd/applyconfiguration-gen', version);
  run(generator, ['--output-dir', 'apply', '--output-pkg', `${module}/apply`, ...options, `./${directory}`], { cwd });
};

const GENERATORS = [
  {
    name: 'applyconfiguration-gen v0.37.2, with a schema',
    output: 'apply',
    mark: addOpenApiMarkers,
    generate(cwd) {
      // The marker of a package counts only in its doc.go.
      const doc = (name) => `// +k8s:openapi-gen=true\npackage ${name}\n`;
      writeFiles(cwd, { 'lib/common/doc.go': doc('common'), 'lib/shared/v1/doc.go': doc('v1') });
      const openApi = installGoTool('k8s.io/kube-openapi/cmd/openapi-gen', 'v0.0.0-20260721132016-d427ff9ee9ad');
      const target = ['--output-dir', 'openapi', '--output-pkg', `${module}/openapi`, '--output-file', 'openapi.go'];
      run(openApi, [...target, `./${directory}`, './lib/...', ...MACHINERY], { cwd });
      writeFiles(cwd, { 'swagger/main.go': SWAGGER });
      writeFiles(cwd, { 'swagger.json': run('go', ['run', '-mod=mod', '-trimpath', './swagger'], { cwd }) });
      gengo('v0.37.2', cwd, '--openapi-schema', 'swagger.json');
    },
  },
  {
    name: 'applyconfiguration-gen v0.33.0',
    output: 'apply',
    without: ['aliases'],
    generate: (cwd) => gengo('v0.33.0', cwd),
  },
  {
    name: 'controller-gen v0.23.0',
    output: `${directory}/applyconfiguration`,
    without: ['arrays', 'aliases', 'interfaces'],
    markers: '// +kubebuilder:ac:generate=true\n',
    generate: (cwd) => run(installControllerGen('v0.23.0'), ['applyconfiguration', `paths=./${directory}`], { cwd }),
  },
];

/** Changes to a Kind, which the seeded edits leave alone. */
function editKind(api, random) {
  const kind = random.pick(api.declarations.filter(({ markers }) => markers?.includes('+genclient')));
  const toggle = (marker) => () =>
    (kind.markers = kind.markers.includes(marker)
      ? kind.markers.filter((each) => each !== marker)
      : [...kind.markers, marker]);
  const edits = {
    'change the scope of': toggle('+genclient:nonNamespaced'),
    'switch the status of': toggle('+genclient:noStatus'),
    rename() {
      const list = api.declarations.find(({ name }) => name === `${kind.name}List`);
      kind.name = `New${kind.name}`;
      list.name = `${kind.name}List`;
      list.fields.find(({ name }) => name === 'Items').type = `[]${kind.name}`;
    },
  };
  const name = random.pick(Object.keys(edits));
  edits[name]();
  return `${name} ${kind.name}`;
}

describe('apply configurations of seeded types', () => {
  for (const { name, output, without, mark, markers = '', generate } of GENERATORS) {
    it(`are what ${name} writes, after each edit`, async () => {
      const random = new Random();
      const api = new GeneratedApi(random, { kinds: 8, without });
      const { 'go.mod': goMod, 'go.sum': goSum } = layoutExample('kubernetes');
      const root = onDisk({ 'go.mod': goMod.replace(/^module .*/, `module ${module}`), 'go.sum': goSum });
      const partOf = (files, isOutput) =>
        Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith(`${output}/`) === isOutput));
      let before;
      for (let step = 0; step < STEPS; step++) {
        const edit = before ? [...random.several(4, 6, () => api.edit()), editKind(api, random)].join(', ') : 'none';
        mark?.(api, random);
        const sources = api.files();
        sources[`${directory}/doc.go`] = markers + sources[`${directory}/doc.go`];
        rmSync(join(root, output), { recursive: true, force: true });
        generate(writeFiles(root, sources));
        const after = filesUnder(root);

        const { files, left } = await generated(
          applyConfigurations,
          before ? { ...before, ...sources } : after,
          before,
        );
        const expected = partOf(after, true);
        // Only the schema may need what no file shows: the definition of another module's type.
        for (const [path, cause] of Object.entries(left)) {
          assert.match(`${path}: ${cause}`, /internal\.go: .*(IntOrString|Quantity|k8s\.io\/)/);
          expected[path] = before[path];
        }
        assert.deepEqual(Object.keys(partOf(files, true)).sort(), Object.keys(expected).sort(), edit);
        for (const path of Object.keys(expected)) assertSame(files[path], expected[path], path);
        before = after;
      }
    });
  }
});
