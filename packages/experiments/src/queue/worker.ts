import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import type { JobName } from '../jobs/table.js';
import { openThreads, type ThreadPool } from '../jobs/threads.js';
import { readLog, removeBatches } from './batches.js';
import { connect, QUEUE, type Queue, SCHEMA } from './connect.js';

const POLL_MS = 500;
const HEARTBEAT_MS = 1000;

export type WorkerEvent =
  | { readonly kind: 'ready'; readonly threads: number }
  | { readonly kind: 'started' | 'finished'; readonly job: JobName; readonly id: string }
  | { readonly kind: 'trouble'; readonly message: string };

export interface WorkerOptions {
  /** A PostgreSQL URL. */
  readonly db: string;
  /** The jobs to run at once. The default is every core. */
  readonly threads?: number;
  /** Stops the worker. Its running jobs go back in the queue. */
  readonly signal: AbortSignal;
  readonly onEvent?: (event: WorkerEvent) => void;
}

/** Takes jobs from the database until it is stopped, and gives the number that it finished. */
export async function runWorker(options: WorkerOptions): Promise<number> {
  const { db, threads = availableParallelism(), signal, onEvent } = options;
  const queue = await connect(db);
  const worker = new Worker(queue, threads, options);
  onEvent?.({ kind: 'ready', threads });

  /** Repeats a step, with a pause after one that found no work or lost the database. */
  const repeat = async (step: () => Promise<unknown>, pause: number) => {
    while (!signal.aborted) {
      const worked = await step().catch(({ message, code }: NodeJS.ErrnoException) => {
        if (!signal.aborted) onEvent?.({ kind: 'trouble', message: message || String(code) });
      });
      if (!worked) await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
  };
  await Promise.all([
    repeat(() => worker.beat(), HEARTBEAT_MS).then(() => worker.closePools()),
    ...Array.from({ length: threads }, () => repeat(() => worker.takeJob(), POLL_MS)),
  ]);
  await worker.closePools();
  await queue.close();
  return worker.finished;
}

class Worker {
  finished = 0;
  private readonly running = new Set<string>();
  /** By batch, so that a log is fetched once. */
  private readonly pools = new Map<string, Promise<ThreadPool>>();

  constructor(
    private readonly queue: Queue,
    private readonly threads: number,
    private readonly options: WorkerOptions,
  ) {}

  /** Runs the next job, and says whether there was one. */
  async takeJob(): Promise<boolean> {
    const [job] = await this.queue.boss.fetch(QUEUE);
    if (!job) return false;
    this.running.add(job.id);
    try {
      await this.runTask(job.id);
      await this.queue.boss.complete(QUEUE, job.id);
    } catch (error) {
      await this.queue.boss.fail(QUEUE, job.id);
      throw error;
    } finally {
      this.running.delete(job.id);
    }
    return true;
  }

  private async runTask(id: string): Promise<void> {
    const [task] = await this.queue.query<{ batch: string; job: JobName; input: Buffer }>(
      `SELECT batch, job, input FROM ${SCHEMA}.task JOIN ${SCHEMA}.batch ON batch = batch.id
       WHERE task.id = $1 AND outcome IS NULL`,
      [id],
    );
    if (!task) return;
    this.options.onEvent?.({ kind: 'started', job: task.job, id });
    const pool = await this.poolOf(task.batch);
    this.options.signal.throwIfAborted();
    const outcome = serialize(await pool.run(task.job, deserialize(task.input)));
    await this.queue.query(`UPDATE ${SCHEMA}.task SET outcome = $2 WHERE id = $1`, [id, outcome]);
    this.finished++;
    this.options.onEvent?.({ kind: 'finished', job: task.job, id });
  }

  private poolOf(batch: string): Promise<ThreadPool> {
    let pool = this.pools.get(batch);
    if (!pool) {
      pool = readLog(this.queue, batch).then((log) => openThreads(log, this.threads));
      pool.catch(() => this.pools.delete(batch));
      this.pools.set(batch, pool);
    }
    return pool;
  }

  /** Shows that the running jobs are alive, and lets go of batches that are over. */
  async beat(): Promise<void> {
    const { queue } = this;
    await queue.query(`UPDATE ${SCHEMA}.task SET seen_at = now() WHERE id = ANY ($1)`, [
      [...this.running],
    ]);
    await removeBatches(queue);
    const held = [...this.pools.keys()];
    const live = await queue.query<{ id: string }>(`SELECT id FROM ${SCHEMA}.batch`);
    await this.closePools(held.filter((batch) => !live.some(({ id }) => id === batch)));
  }

  async closePools(batches = [...this.pools.keys()]): Promise<void> {
    for (const batch of batches) {
      const pool = this.pools.get(batch);
      this.pools.delete(batch);
      await pool?.then((open) => open.close()).catch(() => undefined);
    }
  }
}
