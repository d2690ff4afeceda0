import { markersIn, named } from '../../api/markers.js';
import { ruleOf } from '../../api/rbac-markers.js';
import { stringsIn } from '../../api/type-markers.js';
import type { GoPackage } from '../../go/package.js';
import type { Index } from '../../layers/index.js';
import { nameOf } from '../../syntax/go/ast.js';
import { needsOfWebhooksIn, webhookMarkerFiles } from '../manifests/rules-in-go.js';
import { isRead, rewriting } from '../markers/marker-rule.js';
import type { Rule } from '../rule.js';
import { objectTypeOf } from './requests.js';

const BUILDER = 'NewWebhookManagedBy';

interface Served {
  readonly plural: string;
  /** What follows `/mutate` or `/validate`. */
  readonly suffix: string;
}

export const webhookPath: Rule = {
  code: 'webhook-path',
  summary: 'A webhook marker names another path than the one that controller-runtime serves.',
  check: webhookMarkerFiles.forEach(function* (file, index) {
    const { project } = index;
    const goPackage = project.packageOf(file);
    if (['CustomPath(', 'GetWebhookServer('].some((needle) => goPackage.filesWith(needle).length > 0)) return;
    const served = servedBy(index, goPackage);
    const markers = markersIn(file);
    for (const marker of named(markers.all, 'kubebuilder:webhook')) {
      const [path] = stringsIn(marker, 'path');
      const mutating = marker.args.get('mutating')?.value;
      if (!path || mutating?.type !== 'boolean' || !isRead(marker) || marker.errors.length > 0) continue;
      const prefix = mutating.value ? '/mutate' : '/validate';
      const candidates = served.filter(({ plural }) => ruleOf(marker).resources.some(({ value }) => value === plural));
      if (!candidates[0] || served.some(({ suffix }) => prefix + suffix === path.value)) continue;
      // A handler may be registered by hand, anywhere.
      if (project.snapshot.search('', `"${path.value}"`, (each) => each.isGo && !each.isTest).length > 0) continue;
      const text = prefix + candidates[0].suffix;
      const isOtherHandler = served.some(({ suffix }) => path.value.replace(/^\/(?:mutate|validate)/, '') === suffix);
      const outcome = isOtherHandler
        ? 'so the wrong handler is called, or none'
        : 'so every call to this path gets a 404';
      yield {
        file,
        span: path,
        needs: needsOfWebhooksIn(project, file),
        severity: 'warning',
        message: `${BUILDER} serves this webhook at ${text}, ${outcome}. Write that path.`,
        fix: rewriting(marker, markers, `Change to ${text}`, { start: path.start, end: path.end, text }),
      };
    }
  }),
};

function servedBy(index: Index, goPackage: GoPackage): Served[] {
  return goPackage.filesWith(BUILDER).flatMap((file) =>
    file.go.sections
      .filter(({ text }) => text.includes(BUILDER))
      .flatMap((section) => file.go.find('call', section))
      .flatMap(({ callee, args }) => {
        const subject = nameOf(callee) === 'For' ? args[0] : nameOf(callee) === BUILDER ? args[1] : undefined;
        const { resource, kind = '', importPath = '' } = (subject && objectTypeOf(index, file, subject)) ?? {};
        if (!resource) return [];
        const version = importPath.replace(/.*\//, '');
        return {
          plural: resource.plural,
          suffix: `-${resource.group.replaceAll('.', '-')}-${version}-${kind.toLowerCase()}`,
        };
      }),
  );
}
