// A sibling's controller is nearly all its own logic, so a new one is written afresh.
import { posix } from 'node:path';
import { fieldsOf } from '../../../api/kind-types.js';
import { lineAround } from '../../../base/span.js';
import { nameLocation } from '../../../go/package.js';
import { importPathOf, repeatCall, type GroupWriter } from '../../../layers/common/scaffold/package.js';
import { matchesIn } from '../../../layers/common/sites.js';
import type { Kind } from '../../../layers/layer.js';
import { declarationOf, expected, giveUp } from '../../../layers/writer.js';
import { placeAt } from '../../../workspace/place.js';
import type { SourceFile } from '../../../workspace/source-file.js';
import { controllers, reconcilerOf } from '../controllers.js';
import { mainOf } from '../files.js';
import { shortGroup } from './config.js';

function aliasOf(kind: Kind): string {
  return shortGroup(kind).replace(/\W/g, '') + kind.version;
}

function watchMarker({ kind, shape }: GroupWriter): string {
  return `// +kubebuilder:rbac:groups=${kind.group},resources=${shape.plural},verbs=get;list;watch`;
}

/** controller-gen reads the marker only where it stands free. */
export function writeRbacMarker(writer: GroupWriter): void {
  const [site = giveUp('it has no controller')] = writer.registry.sites(controllers, writer.kind);
  const reconcile = site.file.go.sections.find(
    ({ name, receiver }) => name === 'Reconcile' && receiver === site.receiver,
  );
  const { start } = declarationOf({ ...site, span: reconcile ?? site.span }).span;
  writer.replace({ file: site.file, span: { start, end: start } }, `${watchMarker(writer)}\n\n`);
}

/** The controllers share a package, or have one for each group or for each Kind. The model is a file to go beside. */
function placeOfController({ kind, registry }: GroupWriter): { directory: string; model: SourceFile } {
  const sites = registry.sites(controllers).filter(({ receiver }) => receiver);
  const site = sites.find((each) => each.kind.group === kind.group) ?? sites[0];
  if (!site) {
    const [file] = ['internal/controller', 'controllers'].flatMap(
      (path) => registry.project.packages.get(posix.join(registry.directory, path))?.files ?? [],
    );
    return {
      directory: file?.directory ?? posix.join(registry.directory, 'internal/controller'),
      model: file ?? kind.type.file,
    };
  }
  const folders = new Map([
    [site.kind.name.toLowerCase(), kind.name.toLowerCase()],
    [shortGroup(site.kind), shortGroup(kind)],
  ]);
  const folder = posix.basename(site.file.directory);
  return { directory: posix.join(site.file.directory, '..', folders.get(folder) ?? folder), model: site.file };
}

export function writeController(writer: GroupWriter): void {
  const { kind, registry, shape } = writer;
  const { name } = kind;
  const { directory, model } = placeOfController(writer);
  if (registry.project.packages.get(directory)?.declared(`${name}Reconciler`))
    giveUp(`${name}Reconciler is declared already`);
  const takesContext = !model.includes(') Reconcile(req ');
  const statusMarker = `// +kubebuilder:rbac:groups=${kind.group},resources=${shape.plural}/status,verbs=get;update;patch\n`;
  const text = `import (
${takesContext ? '\t"context"\n\n' : ''}\tctrl "sigs.k8s.io/controller-runtime"
\t"sigs.k8s.io/controller-runtime/pkg/client"

\t${aliasOf(kind)} "${importPathOf(writer, kind.type.package.directory)}"
)

// ${name}Reconciler reconciles ${name} objects.
type ${name}Reconciler struct {
\tclient.Client
}

${watchMarker(writer)}
${shape.status ? statusMarker : ''}
// Reconcile moves the cluster towards the state that the object asks for.
func (r *${name}Reconciler) Reconcile(${takesContext ? 'ctx context.Context, ' : ''}req ctrl.Request) (ctrl.Result, error) {
\treturn ctrl.Result{}, nil
}

// SetupWithManager sets up the controller with the Manager.
func (r *${name}Reconciler) SetupWithManager(mgr ctrl.Manager) error {
\treturn ctrl.NewControllerManagedBy(mgr).
\t\tFor(&${aliasOf(kind)}.${name}{}).
\t\tComplete(r)
}`;
  writer.create(posix.join(directory, `${name.toLowerCase()}_controller.go`), model, text);
  if (!mainOf(registry)) leaveSetup(writer);
}

/** The manager is made somewhere other than in main, in a way that cannot be followed. */
function leaveSetup(writer: GroupWriter): void {
  const { kind, registry } = writer;
  // Of several programs, the main one sets up the most.
  const [[other] = []] = registry
    .sourcesWith('', '.SetupWithManager(')
    .map((file) => matchesIn(file, /\.(SetupWithManager)\(/dg))
    .sort((a, b) => b.length - a.length);
  const where = other ? `beside the other controllers, at ${placeAt(other)}` : 'where the manager is made';
  writer.leave(
    other ?? nameLocation(kind.type),
    `${kind.name}Reconciler is not set up. Call its SetupWithManager ${where}.`,
  );
}

function mainFile({ registry }: GroupWriter): SourceFile {
  return mainOf(registry) ?? giveUp('there is no manager');
}

export function writeManagerScheme(writer: GroupWriter): void {
  const { kind, registry } = writer;
  // With no controller, it is a courtesy for a package that has only just been started.
  const isNew = registry.kindsIn(kind.type.package).length === 1 && mainOf(registry)?.includes('.AddToScheme');
  if (!isNew && registry.sites(controllers, kind).length === 0) return;
  if (!repeatCall(writer, mainFile(writer), 'AddToScheme', kind.type.package.directory, aliasOf(kind)))
    giveUp('main adds no other package to a scheme');
}

const FROM_MANAGER = new Map([
  ['Client', 'GetClient'],
  ['Scheme', 'GetScheme'],
]);

/** Only for a reconciler that needs nothing but what the manager has: any other field would be left nil. */
export function writeControllerSetup(writer: GroupWriter): void {
  const { kind, registry } = writer;
  const file = mainFile(writer);
  const name = reconcilerOf(kind, registry) ?? giveUp('its controller is not a type named after it');
  const site =
    registry.sites(controllers, kind).find(({ receiver }) => receiver === name) ?? giveUp('it has no controller');
  const goPackage = registry.project.packageOf(site.file);
  const setup = site.file.go.sectionAt(site.span.start);
  const [method] = setup?.parsed.declarations ?? [];
  const type = goPackage.type(name) ?? giveUp(`${name} is not declared`);
  const [made] = matchesIn(file, /^\t(\w+), \w+ :?= (?:\w+\.NewManager|manager\.New)\(/dgm);
  const [marked] = matchesIn(file, /^\t(\/\/ ?\+kubebuilder:scaffold:builder)/dgm);
  const [started] = matchesIn(file, new RegExp(String.raw`^\t(?!\t).*\b(${made?.value}\.Start)\(`, 'dgm'));
  const before = marked ?? started;
  if (!made || !before)
    expected('`mgr, err := ctrl.NewManager(` and `mgr.Start(` in main', {
      file,
      span: file.go.declared('main') ?? { start: 0, end: 0 },
    });
  if (method?.kind !== 'func' || method.parameters.length !== 1)
    expected('a set-up method that takes only the manager', site);

  const fields = fieldsOf(type.declaration).map(({ name: { name: field } }) => {
    const getter = FROM_MANAGER.get(field) ?? giveUp(`the value for the ${field} of ${name} cannot be worked out`);
    return `\t\t${field}: ${made.value}.${getter}(),\n`;
  });
  const folder = posix.basename(goPackage.directory);
  const alias = /^controllers?$/.test(folder) ? goPackage.name : `${folder.replace(/\W/g, '')}controller`;
  const qualifier = writer.qualifierIn(file, importPathOf(writer, goPackage.directory), alias);
  const failure = file.includes('setupLog.Error(')
    ? `setupLog.Error(err, "Failed to create controller", "controller", "${kind.name}")\n\t\t${writer.qualifierIn(file, 'os')}.Exit(1)`
    : 'panic(err)';
  const literal = fields.length > 0 ? `\n${fields.join('')}\t` : '';
  const line = lineAround(file.text, before.span.start).start;
  const start = marked ? line : (/\t\w+\.Info\(.*\s*\n$/.exec(file.text.slice(0, line))?.index ?? line);
  writer.replace(
    { file, span: { start, end: start } },
    `\tif err := (&${qualifier}.${name}{${literal}}).${setup?.name}(${made.value}); err != nil {\n\t\t${failure}\n\t}\n`,
  );
}
