import { pluralWords } from '../../server/src/catalog/plural-words.js';
import { clientPlural, crdPlural } from '../../server/src/catalog/plurals.js';
import { assertAgreement } from './support/agreement.js';
import { controllerToolsOracle, gengoOracle } from './support/go.js';
import { Random } from './support/random.js';
import { CONTROLLER_GEN_VERSIONS } from './support/versions.js';

const REAL_KINDS = `APIService BGPConfiguration BGPFilter BGPPeer BlockAffinity CSIDriver CSIStorageCapacity
  CalicoNodeStatus ClusterClass ClusterInformation ComponentStatus ConfigMap CronJob DaemonSet DeviceClass
  EndpointSlice Endpoints FelixConfiguration FlowSchema Gateway GatewayAPI GlobalNetworkPolicy GlobalNetworkSet
  HostEndpoint IPAMBlock IPAMConfig IPAMHandle IPAddress IPPool IPReservation Ingress KubeControllersConfiguration
  Lease LimitRange MachineHealthCheck NetworkPolicy Node PodDisruptionBudget Prometheus Redis ResourceQuota
  ServiceCIDR TigeraStatus Tier WorkloadEndpoint`.split(/\s+/);

const LETTERS = [...'aeiouybcdfhlmnrstxzAIDSPY2_é'];

function capitalised(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/** Every word that our tables hold, in each position and case, and random letters for what the tables might lack. */
function kinds() {
  const random = new Random();
  const { words, plurals, endings, acronyms } = pluralWords();
  const parts = [...words.keys(), ...plurals, ...acronyms, ...endings.flatMap(Object.values)];
  const spellings = parts.flatMap((part) => [part, capitalised(part.toLowerCase()), part.toUpperCase(), `${part}s`]);
  const placed = spellings.flatMap((part) => [capitalised(part), `Widget${part}`, `IP${part}`, `X${part}`]);
  const invented = random.distinct(10000, () => `K${random.several(0, 6, () => random.pick(LETTERS)).join('')}`);
  return [...new Set([...REAL_KINDS, ...placed, ...invented])];
}

describe('default plurals', () => {
  for (const version of CONTROLLER_GEN_VERSIONS) {
    it(`are those of controller-gen ${version}`, () => {
      const names = kinds();
      const answers = controllerToolsOracle(version)(names.map((kind) => ({ kind })));
      assertAgreement(names, answers, (kind) => ({ plural: crdPlural(kind) }));
    });
  }

  it('are those of gengo', () => {
    const names = kinds();
    const answers = gengoOracle()(names.map((text) => ({ reader: 'plural', text })));
    assertAgreement(names, answers, (kind) => ({ plural: clientPlural(kind) }));
  });
});
