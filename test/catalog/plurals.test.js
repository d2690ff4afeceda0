import assert from 'node:assert/strict';
import { clientPlural, crdPlural } from '../../server/src/catalog/plurals.js';

describe('default plurals', () => {
  for (const [kind, crd, client] of [
    ['Widget', 'widgets', 'Widgets'],
    ['RoutePolicy', 'routepolicies', 'RoutePolicies'],
    ['Gateway', 'gateways', 'Gateways'],
    ['WidgetStatus', 'widgetstatuses', 'WidgetStatuses'],
    ['Batch', 'batches', 'Batches'],
    ['SiteInformation', 'siteinformation', 'SiteInformations'],
    ['Settings', 'settings', 'Settingses'],
    ['Index', 'indices', 'Indexes'],
    ['SalesPerson', 'salespeople', 'SalesPersons'],
    ['Analysis', 'analyses', 'Analysises'],
    ['ServiceDNS', 'servicednses', 'ServiceDNSs'],
    ['Proof', 'proofs', 'Prooves'],
    ['Knife', 'knives', 'Knives'],
    ['X', 'xs', 'X'],
    ['', '', ''],
  ]) {
    it(`of "${kind}"`, () => assert.deepEqual([crdPlural(kind), clientPlural(kind)], [crd, client]));
  }
});
