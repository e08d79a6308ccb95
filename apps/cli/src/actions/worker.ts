import { runWorker, type WorkerEvent } from '@knowtrace/experiments';
import { stopSignal } from '../jobs.js';
import { type OutputFlags, printNote, printResult } from '../output.js';

interface Flags extends OutputFlags {
  readonly db: string;
  readonly threads?: number;
}

function describe(event: WorkerEvent): string {
  if (event.kind === 'ready')
    return `Waiting for jobs, ${event.threads} at a time. Stop with Ctrl-C.`;
  if (event.kind === 'trouble') return `Carrying on after: ${event.message}`;
  return `${event.kind === 'started' ? 'Started' : 'Finished'} ${event.job} job ${event.id}`;
}

export async function run(flags: Flags): Promise<void> {
  const finished = await runWorker({
    db: flags.db,
    threads: flags.threads,
    signal: stopSignal(),
    onEvent: (event) => printNote(describe(event)),
  });
  printResult(flags, { finished }, [`Stopped. Jobs finished: ${finished}.`]);
}
