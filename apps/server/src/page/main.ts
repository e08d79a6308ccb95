import { type Client, createClient, ServiceError } from '../client.js';
import { atRiskList, heatMap, summary } from './class.js';
import { byId, h, latestOnly } from './dom.js';
import { learnerPanel } from './learner.js';
import { paged } from './paged.js';

/** Paging and searching keep to one ranking for this many seconds, unless Refresh is pressed. */
const RANKING_AGE = 600;

const concept = byId<HTMLSelectElement>('concept');
const search = byId<HTMLInputElement>('search');
const dialog = byId<HTMLDialogElement>('learner');
const showLearner = latestOnly();
let client: Client;

function say(text: string): void {
  byId('status').textContent = text;
}

function signOut(): void {
  sessionStorage.removeItem('key');
  byId('controls').hidden = true;
  byId('class').hidden = true;
  byId('sign-in').hidden = false;
  byId('key').focus();
}

function fail(error: unknown): void {
  dialog.close();
  const refused = error instanceof ServiceError && [401, 403].includes(error.status);
  if (refused) signOut();
  if (refused) say('That key is not valid, or may not read.');
  else say(error instanceof ServiceError ? error.message : 'The service cannot be reached.');
}

function open(learner: string): void {
  const body = byId('learner-body');
  byId('learner-title').textContent = learner;
  body.replaceChildren(h('p', { class: 'muted' }, 'Loading…'));
  dialog.showModal();
  const panel = learnerPanel(client, learner, concept.value, body.clientWidth);
  showLearner(panel, (sections) => body.replaceChildren(...sections)).catch(fail);
}

const filter = () => ({ search: search.value, max_age: RANKING_AGE });
const lists = [
  paged({
    body: byId('at-risk-body'),
    length: 6,
    load: (page) => client.atRisk(concept.value, { ...page, ...filter() }),
    render: (result) => atRiskList(result, open),
    onError: fail,
  }),
  paged({
    body: byId('heat-map-body'),
    length: 20,
    load: (page) => client.heatMap(concept.value, { ...page, ...filter() }),
    render: (result) => heatMap(result, concept.value, open),
    onError: fail,
  }),
];
const showLists = () => Promise.all(lists.map((show) => show()));

async function showConcept(): Promise<void> {
  const chosen = concept.value;
  sessionStorage.setItem('concept', chosen);
  say('Ranking the class…');
  byId('class').ariaBusy = 'true';
  const ranking = await client.atRisk(chosen, { limit: 1 });
  if (chosen !== concept.value) return;
  byId('summary').replaceChildren(...summary(ranking));
  await showLists();
  byId('class').ariaBusy = 'false';
  byId('class').hidden = false;
  say('');
}

async function showClass(key: string): Promise<void> {
  client = createClient({ url: new URL('.', location.href).href, key, retries: 1 });
  say('Loading…');
  const { concepts } = await client.concepts();
  sessionStorage.setItem('key', key);
  byId('sign-in').hidden = true;
  byId('controls').hidden = false;
  concept.replaceChildren(...concepts.map(({ concept: name }) => new Option(name, name)));
  const chosen =
    concepts.find(({ concept: name }) => name === sessionStorage.getItem('concept')) ??
    concepts.find(({ risk_model }) => risk_model) ??
    concepts[0];
  byId<HTMLButtonElement>('download').disabled = !chosen;
  if (!chosen) {
    byId('class').hidden = true;
    return say('No stored answer names a concept yet. Post or import some, then press Refresh.');
  }
  concept.value = chosen.concept;
  await showConcept();
}

async function download(): Promise<void> {
  const name = `at-risk-${concept.value}.csv`;
  say('Preparing the list…');
  const href = URL.createObjectURL(await client.atRiskCsv(concept.value));
  h('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
  say('');
}

function start(): void {
  // A link may carry the key in its fragment, which is sent to no server.
  const key =
    new URLSearchParams(location.hash.slice(1)).get('key') ?? sessionStorage.getItem('key');
  history.replaceState(null, '', location.pathname);
  if (key) showClass(key).catch(fail);
  else signOut();
}

let typing: ReturnType<typeof setTimeout> | undefined;
search.addEventListener('input', () => {
  clearTimeout(typing);
  if (concept.value) typing = setTimeout(() => showLists().catch(fail), 150);
});
concept.addEventListener('change', () => showConcept().catch(fail));
byId('refresh').addEventListener('click', start);
byId('download').addEventListener('click', () => download().catch(fail));
byId('close').addEventListener('click', () => dialog.close());
byId('sign-out').addEventListener('click', () => {
  sessionStorage.clear();
  location.reload();
});
byId('sign-in').addEventListener('submit', (event) => {
  event.preventDefault();
  showClass(byId<HTMLInputElement>('key').value.trim()).catch(fail);
});
addEventListener('hashchange', start);
start();
