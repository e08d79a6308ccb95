import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readModelFile } from '@knowtrace/core/node';
import { registerModel } from '@knowtrace/models';
import { type ServerOptions, startServer } from '@knowtrace/server';
import { Tracker, type TrackerOptions } from '@knowtrace/tracker';
import type { Command } from 'commander';
import { stopSignal } from '../jobs.js';
import { openModel } from '../open-model.js';
import { printNote, printResult } from '../output.js';
import { readCatalogue } from '../read-catalogue.js';
import { DEFAULT_DB, type StoreFlags } from '../with-store.js';

interface ServeFlags extends StoreFlags, Pick<ServerOptions, 'host' | 'port'> {
  readonly model?: string;
  readonly risk?: string[];
  readonly catalog?: string;
  readonly demo?: boolean;
  readonly rate?: number;
  readonly cache?: number;
  readonly log?: ServerOptions['logLevel'];
  readonly modelModule?: string;
}

type Sources = Pick<TrackerOptions, 'model' | 'riskModels' | 'catalogue'>;

async function readSources({
  model,
  risk = [],
  catalog,
  modelModule,
}: ServeFlags): Promise<Sources> {
  // The tracker checks the model too, but cannot name its file.
  if (model !== undefined) await openModel(model, { modelModule, threads: 1 });
  else if (modelModule) await registerModel(modelModule);
  return {
    model: model === undefined ? undefined : await readModelFile(model),
    riskModels: await Promise.all(risk.map((path) => readModelFile(path))),
    catalogue: catalog === undefined ? undefined : await readCatalogue(catalog),
  };
}

async function serve(db: string, flags: ServeFlags): Promise<void> {
  const sources = flags.demo
    ? await (await import('../simulated-class.js')).prepareSimulatedClass(db)
    : await readSources(flags);
  const tracker = await Tracker.open({ ...sources, db, cachedLearners: flags.cache });
  try {
    const { id, name, given } = await tracker.modelInService();
    if (sources.model && !given) {
      printNote(`The model ${id} was switched to since this file was first served, and stays.`);
    }
    const stopped = once(stopSignal(), 'abort');
    const { url, madeKey, close } = await startServer(tracker, {
      host: flags.host,
      port: flags.port,
      key: process.env.KNOWTRACE_API_KEY || undefined,
      requestsPerSecond: flags.rate,
      logLevel: flags.log,
    });
    const page = flags.demo && madeKey ? `${url}/#key=${madeKey}` : `${url}/`;
    printResult(flags, { url, page, model: id, key: madeKey }, [
      `Serving ${name} (${id})${flags.demo ? ' on a simulated cohort' : ''} at ${url}`,
      `The tutor's page: ${page}`,
      ...(madeKey ? [`Your admin key, shown only this once: ${madeKey}`] : []),
    ]);
    await stopped;
    await close();
  } finally {
    await tracker.close();
  }
}

export async function run(flags: ServeFlags, command: Command): Promise<void> {
  // KNOWTRACE_DB names a real database, which is no place for the demo.
  if (!flags.demo || command.getOptionValueSource('db') === 'cli')
    return serve(flags.db ?? DEFAULT_DB, flags);
  const folder = await mkdtemp(join(tmpdir(), 'knowtrace-demo-'));
  try {
    await serve(join(folder, 'demo.db'), flags);
  } finally {
    await rm(folder, { recursive: true, force: true }).catch(() => undefined);
  }
}
