import {
  type Answer,
  type FittedModel,
  type Log,
  type ModelData,
  mean,
  type Prediction,
  type Predictions,
  type Query,
  type Question,
  range,
  sigmoid,
  type Update,
} from '@knowtrace/core';
import { compute, constant, tensorsOf } from '@knowtrace/nn';
import type { Tensor2D } from '@tensorflow/tfjs-core';
import { type Ensemble, type LearnerState, replay, startState } from './replay.js';
import { rowsOfAnswers, rowsOfLog } from './rows.js';
import type { NetworkHeader } from './stored.js';

/** Bounds the memory of one batch of questions. */
const QUERIES_AT_ONCE = 2048;
/** Mastery is read from at most this many questions of a concept. */
const PROBES = 16;

export class FittedNetwork implements FittedModel<LearnerState> {
  readonly name: string;
  readonly passMark: number;
  readonly questions: readonly Question[];
  readonly summary: FittedModel['summary'];
  private byConcept?: Map<string, Question[]>;

  constructor(
    private readonly data: ModelData,
    header: NetworkHeader,
    private readonly ensemble: Ensemble,
  ) {
    this.name = data.model;
    this.passMark = header.passMark;
    this.questions = header.questions;
    const epochs = Number(mean(header.members.map((member) => member.epochs)).toFixed(1));
    this.summary = { ...header.summary, epochs, backend: ensemble.runtime.backend };
  }

  predict(log: Log): Predictions {
    const { predictions, add } = this.average(log.grade.length);
    const source = rowsOfLog(this.ensemble.network, log);
    replay(this.ensemble, { offsets: log.offsets, source, stateOf: () => this.start() }, add);
    return predictions;
  }

  start(): LearnerState {
    return startState(this.ensemble);
  }

  advance(updates: readonly Update<LearnerState>[]): void {
    const offsets = [0];
    const answers: Answer[] = [];
    for (const update of updates) {
      for (const answer of update.answers) answers.push(answer);
      offsets.push(answers.length);
    }
    const source = rowsOfAnswers(this.ensemble.network, answers);
    replay(this.ensemble, { offsets, source, stateOf: (i) => updates[i].state });
  }

  ask(queries: readonly Query<LearnerState>[]): Prediction[] {
    const { network, members, runtime } = this.ensemble;
    const { hidden } = network;
    const { predictions, add } = this.average(queries.length);
    const numbers = range(queries.length);
    for (let first = 0; first < queries.length; first += QUERIES_AT_ONCE) {
      const some = queries.slice(first, first + QUERIES_AT_ONCE);
      const batch = network.batch(some.length);
      for (const { state, question } of some) batch.ask(state.track, network.encode(question));
      const forward = batch.finish();
      const outputs = new Float32Array(some.length * hidden);
      members.forEach((member, m) => {
        some.forEach(({ state }, i) => {
          outputs.set(state.cells[m].subarray(0, hidden), i * hidden);
        });
        compute(runtime, () => {
          const logits = forward.logits(tensorsOf(member, forward.used), constant(outputs, hidden));
          add(numbers.subarray(first, first + some.length), logits);
        });
      });
    }
    return queries.map((_, i) => ({
      expected: predictions.expected[i],
      pPass: predictions.pPass[i],
    }));
  }

  /** The grade that the learner can expect on a spread of the concept's questions, were each to come next. */
  mastery(state: LearnerState, concepts: readonly string[]): number[] {
    const probes = concepts.map((concept) => this.probesOf(concept));
    const predictions = this.ask(probes.flat().map((question) => ({ state, question })));
    let at = 0;
    return probes.map(
      (own) => own.reduce((total) => total + predictions[at++].expected, 0) / own.length,
    );
  }

  toData(): ModelData {
    return this.data;
  }

  private probesOf(concept: string): Question[] {
    if (!this.byConcept) {
      this.byConcept = new Map();
      for (const question of this.questions) {
        for (const name of question.concepts) {
          if (!this.byConcept.get(name)?.push(question)) this.byConcept.set(name, [question]);
        }
      }
    }
    const all = this.byConcept.get(concept) ?? [{ item: '', concepts: [concept] }];
    const count = Math.min(PROBES, all.length);
    return Array.from({ length: count }, (_, i) => all[Math.floor((i * all.length) / count)]);
  }

  /** Predictions that the members' logits are averaged into. */
  private average(length: number) {
    const { network, members } = this.ensemble;
    const predictions = { expected: new Float64Array(length), pPass: new Float64Array(length) };
    const add = (rows: Int32Array, logits: Tensor2D) => {
      const [values, columns] = [logits.dataSync(), logits.shape[1]];
      for (let at = 0; at < rows.length; at++) {
        predictions.expected[rows[at]] += sigmoid(values[at * columns]) / members.length;
        predictions.pPass[rows[at]] +=
          sigmoid(values[(at + 1) * columns - 1] + network.passShift) / members.length;
      }
    };
    return { predictions, add };
  }
}
