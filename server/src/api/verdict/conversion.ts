// What the API server asks of `spec.conversion`.
import { listOf, recordAt, type JsonRecord } from '../../base/json.js';
import { labelRefusals } from './names.js';
import { below, isNonZero, isSet, refusal, textOf, type Refusal } from './refusal.js';
import { choiceRefusals } from './versions.js';

export function* conversionRefusals(conversion: JsonRecord): Generator<Refusal> {
  const strategy = conversion['strategy'] ?? '';
  const webhook = recordAt(conversion, 'webhook') ?? {};
  yield* choiceRefusals('strategy', 'conversion strategy', strategy, ['None', 'Webhook']);
  if (strategy === 'Webhook') yield* below(['webhook'], webhookRefusals(webhook));
  else if (strategy === 'None' && (isSet(webhook['clientConfig']) || isNonZero(webhook['conversionReviewVersions'])))
    yield refusal(
      ['webhook'],
      'There is a webhook, but the strategy is None',
      'Write strategy: Webhook, or remove it.',
    );
}

function* webhookRefusals(webhook: JsonRecord): Generator<Refusal> {
  const key = 'conversionReviewVersions';
  const versions = listOf(webhook[key]).map(textOf);
  if (!versions.includes('v1') && !versions.includes('v1beta1'))
    yield refusal([key], `${key} has neither v1 nor v1beta1`, `Write ${key}: [v1].`);
  for (const [index, version] of versions.entries()) {
    yield* labelRefusals([key, index], 'review version', version);
    if (versions.indexOf(version) < index) yield refusal([key, index], `${version} is there twice`, 'Remove one.');
  }
  yield* below(['clientConfig'], clientRefusals(recordAt(webhook, 'clientConfig') ?? {}));
}

function* clientRefusals(config: JsonRecord): Generator<Refusal> {
  const [url, service] = [config['url'], recordAt(config, 'service')];
  if (isSet(url) === !!service)
    yield refusal([], 'The webhook does not have exactly one of url and service', 'Give its clientConfig one.');
  if (isSet(url) && !/^https:\/\/[^/?#@]+(\/[^?#]*)?\??#?$/i.test(textOf(url)))
    yield refusal(
      ['url'],
      'The URL is not of the form https://host/path',
      'Use https, with no user, query or fragment.',
    );
  if (!service) return;
  for (const key of ['name', 'namespace'].filter((each) => !service[each]))
    yield refusal(['service', key], `The service has no ${key}`, 'Add it.');
  const { port, path } = service;
  if (typeof port === 'number' && (port < 1 || port > 65_535))
    yield refusal(['service', 'port'], `${port} is not a port`, 'Use one from 1 to 65535.');
  if (!/^(\/[a-z\d]([-.a-z\d]*[a-z\d])?)*\/?$/.test(textOf(path)))
    yield refusal(['service', 'path'], 'The path is malformed', 'Use lower-case names, each after a "/".');
}
