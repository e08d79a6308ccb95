import { workerData } from 'piscina';
import { type Outcome, outcomeOf } from './jobs/outcome.js';
import { JOBS, type JobName } from './jobs/table.js';

export default function runJob({ job, input }: { job: JobName; input: never }): Promise<Outcome> {
  return outcomeOf(() => JOBS[job](workerData, input));
}
