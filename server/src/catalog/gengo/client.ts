import { define, optional, PACKAGE, required, TYPE, value } from '../define.js';
import type { GengoGenerator, MarkerDefinition } from '../types.js';

const VERBS = 'create update updateStatus delete deleteCollection get list watch patch apply applyStatus'.split(' ');

/** The verbs that `+genclient:method` refuses, and those with which it allows an input or a result type. */
export const METHOD_VERBS = {
  refused: ['updateStatus', 'delete', 'deleteCollection', 'watch'],
  input: ['create', 'update', 'apply'],
  result: ['create', 'update', 'apply', 'get', 'list', 'patch'],
};

const generators = ['client-gen', 'lister-gen', 'informer-gen', 'applyconfiguration-gen'] as const;
const VERB_LIST = value('string-list', 'Verbs, separated by commas with no spaces.', { values: VERBS });

function packageSwitch(generator: GengoGenerator, output: string): MarkerDefinition[] {
  return define({ generators: [generator], grammar: 'gengo-raw', targets: PACKAGE }, [
    {
      name: `k8s:${generator}`,
      arguments: value('boolean', 'Whether the generator runs on the package.', { optional: true }),
      summary: `Turns ${output} on or off for the whole package.`,
      example: `+k8s:${generator}=false`,
    },
  ]);
}

export const clientMarkers: readonly MarkerDefinition[] = [
  ...define({ generators, grammar: 'gengo-old', targets: TYPE }, [
    {
      name: 'genclient',
      summary: 'Generates a typed client, a lister and an informer for the Kind.',
      trap: 'Any value, or any text after it on the line, stops the generators.',
    },
    {
      name: 'genclient:nonNamespaced',
      summary: 'Makes the client and lister cluster-scoped, so that they take no namespace.',
      trap: "It does not set the CRD's scope, and `=false` still means cluster-scoped.",
    },
    {
      name: 'genclient:noStatus',
      summary: 'Leaves `UpdateStatus` and `ApplyStatus` out of the client, though the Kind has a `Status` field.',
    },
    {
      name: 'genclient:noVerbs',
      summary: 'Gives the client none of the usual methods, for a Kind that has only those added by hand or by tag.',
    },
    { name: 'genclient:readonly', summary: 'Gives the client only `Get`, `List` and `Watch`.' },
    {
      name: 'genclient:onlyVerbs',
      arguments: VERB_LIST,
      summary: 'Gives the client only the listed methods.',
      example: '+genclient:onlyVerbs=get,list,watch',
      trap: 'It overrides `skipVerbs`. A misspelt verb, or one after a space, is dropped without a word.',
    },
    {
      name: 'genclient:skipVerbs',
      arguments: VERB_LIST,
      summary: 'Leaves the listed methods out of the client.',
      example: '+genclient:skipVerbs=patch,deleteCollection',
      trap: 'A lister needs `get` and `list`, and an informer `list` and `watch`.',
    },
    {
      name: 'genclient:method',
      generators: ['client-gen'],
      arguments: value(
        'string',
        'The name of the Go method.',
        {},
        required('verb', 'string', 'The kind of request that it makes.', {
          values: VERBS.filter((verb) => !METHOD_VERBS.refused.includes(verb)),
        }),
        optional('subresource', 'string', 'The subresource that it calls.'),
        optional('input', 'string', 'The Go type that it sends, if that is not the Kind.'),
        optional('result', 'string', 'The Go type that it returns, if that is not the Kind.'),
      ),
      repeatable: true,
      summary: 'Adds a method to the client, usually for a subresource.',
      example: '+genclient:method=GetScale,verb=get,subresource=scale,result=k8s.io/api/autoscaling/v1.Scale',
    },
    {
      name: 'resourceName',
      generators: ['client-gen', 'informer-gen'],
      arguments: value('string', 'The lower-case plural.'),
      summary: 'Sets the plural that the client puts in its URLs.',
      example: '+resourceName=widgetdata',
      trap: "It does not change the CRD's plural, which `+kubebuilder:resource:path` sets.",
    },
    {
      name: 'groupGoName',
      generators: ['client-gen', 'informer-gen', 'applyconfiguration-gen'],
      grammar: 'gengo-raw',
      targets: PACKAGE,
      arguments: value('string', 'A Go identifier.'),
      summary: "Names the group in Go code, in place of the first part of the group's own name.",
      example: '+groupGoName=Example',
    },
  ]),
  ...packageSwitch('client-gen', 'typed clients'),
  ...packageSwitch('lister-gen', 'listers'),
  ...packageSwitch('informer-gen', 'informers'),
  ...packageSwitch('applyconfiguration-gen', 'builders for server-side apply'),
  ...packageSwitch('register-gen', 'the code that adds Kinds to a scheme'),
];
