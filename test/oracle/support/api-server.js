import { spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { installFromConda } from '../../support/conda.js';

const LOOPBACK = '127.0.0.1';
const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
const STARTUP_MILLISECONDS = 120_000;

/** A real Kubernetes API server with its etcd, both on loopback and with scratch data. */
export class ApiServer {
  #folder = mkdtempSync(join(tmpdir(), 'calico-lsp-api-server-'));
  #token = randomUUID();
  #children = [];
  #log = '';
  #port;
  #killAll = () => this.#children.forEach((child) => child.kill('SIGKILL'));

  /** Set ORACLE_KUBERNETES to try another minor release that conda-forge has. */
  static async start(version = process.env.ORACLE_KUBERNETES ?? '1.34') {
    const server = new ApiServer();
    try {
      await server.#launch(installFromConda(`kubernetes-${version}`, `kubernetes-server=${version}`, 'etcd'));
      await server.#ready();
    } catch (error) {
      await server.stop();
      throw error;
    }
    return server;
  }

  /** Whether the server would create the CRD, and if not, its message and each of its `{ field, message }` causes. */
  async judge(crd) {
    const { status, body } = await this.#request('POST', `${CRDS}?dryRun=All`, crd);
    if (status === 201) return { accepted: true, message: '', causes: [] };
    if (status !== 400 && status !== 422) throw new Error(`The API server answered ${status}: ${body.message}`);
    return { accepted: false, message: body.message, causes: body.details?.causes ?? [] };
  }

  /** Creates a CRD, and waits until it is served. */
  async install(crd) {
    const { status, body } = await this.#request('POST', CRDS, crd);
    if (status !== 201) throw new Error(`The API server refused the CRD: ${body.message}`);
    const deadline = Date.now() + STARTUP_MILLISECONDS;
    while (
      Date.now() < deadline &&
      (await this.#request('GET', collectionOf(crd)).catch(() => undefined))?.status !== 200
    )
      await sleep(100);
  }

  /** Whether the server would create an object of an installed CRD, which fields it would drop, and if not, why. */
  async admit(crd, yaml) {
    const path = `${collectionOf(crd)}?dryRun=All&fieldValidation=Warn`;
    const { status, body, warnings } = await this.#request('POST', path, yaml);
    if (![201, 400, 422].includes(status)) throw new Error(`The API server answered ${status}: ${body.message}`);
    const dropped = [...warnings.matchAll(/unknown field \\"(.*?)\\"/g)].map(([, field]) => field);
    return { accepted: status === 201, dropped: dropped.sort(), causes: body.details?.causes ?? [] };
  }

  async stop() {
    const exits = this.#children.filter(isRunning).map((child) => once(child, 'exit'));
    this.#killAll();
    await Promise.all(exits);
    process.off('exit', this.#killAll);
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async #launch(binaries) {
    const [client, peer, secure] = await freePorts(3);
    const [clientUrl, peerUrl] = [client, peer].map((port) => `http://${LOOPBACK}:${port}`);
    const [key, tokens] = ['service-account.key', 'tokens.csv'].map((name) => join(this.#folder, name));
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    writeFileSync(key, privateKey.export({ type: 'sec1', format: 'pem' }));
    writeFileSync(tokens, `${this.#token},oracle,oracle,system:masters\n`);
    this.#port = secure;
    process.on('exit', this.#killAll);
    this.#spawn(join(binaries, 'etcd'), {
      'data-dir': join(this.#folder, 'etcd'),
      'listen-client-urls': clientUrl,
      'advertise-client-urls': clientUrl,
      'listen-peer-urls': peerUrl,
      'initial-advertise-peer-urls': peerUrl,
      'initial-cluster': `default=${peerUrl}`,
      'unsafe-no-fsync': true,
    });
    this.#spawn(join(binaries, 'kube-apiserver'), {
      'etcd-servers': clientUrl,
      'bind-address': LOOPBACK,
      'advertise-address': LOOPBACK,
      'secure-port': secure,
      'endpoint-reconciler-type': 'none',
      'cert-dir': this.#folder,
      'token-auth-file': tokens,
      'service-account-issuer': `https://${LOOPBACK}:${secure}`,
      'service-account-key-file': key,
      'service-account-signing-key-file': key,
      'service-cluster-ip-range': '10.0.0.0/24',
    });
  }

  #spawn(binary, flags) {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(binary, args, { stdio: ['ignore', 'ignore', 'pipe'] });
    const log = (text) => (this.#log = `${this.#log}${text}`.slice(-4000));
    child.on('error', log).stderr.on('data', log);
    this.#children.push(child);
  }

  async #ready() {
    const deadline = Date.now() + STARTUP_MILLISECONDS;
    while (Date.now() < deadline && this.#children.every(isRunning)) {
      const answer = await this.#request('GET', CRDS).catch(() => undefined);
      if (answer?.status === 200) return;
      await sleep(200);
    }
    throw new Error(`The API server did not start:\n${this.#log}`);
  }

  async #request(method, path, body) {
    const ca = readFileSync(join(this.#folder, 'apiserver.crt'));
    const [type, text] = typeof body === 'string' ? ['yaml', body] : ['json', JSON.stringify(body)];
    const headers = { authorization: `Bearer ${this.#token}`, 'content-type': `application/${type}` };
    const sent = request({ host: LOOPBACK, port: this.#port, method, path, headers, ca }).end(text);
    const [response] = await once(sent, 'response');
    return { status: response.statusCode, body: await json(response), warnings: response.headers.warning ?? '' };
  }
}

/** Returns the folder of the binaries. */
/** All are held at once, so that they differ. */
async function freePorts(count) {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, LOOPBACK));
  await Promise.all(listeners.map((listener) => once(listener, 'listening')));
  const ports = listeners.map((listener) => listener.address().port);
  await Promise.all(listeners.map((listener) => once(listener.close(), 'close')));
  return ports;
}

function collectionOf({ spec }) {
  const namespace = spec.scope === 'Namespaced' ? '/namespaces/default' : '';
  return `/apis/${spec.group}/${spec.versions[0].name}${namespace}/${spec.names.plural}`;
}

function isRunning(child) {
  return child.exitCode === null && child.signalCode === null;
}
