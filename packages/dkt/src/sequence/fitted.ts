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
  sigmoid,
  type Update,
} from '@knowtrace/core';
import { compute, constantRows, tensorsOf } from '@knowtrace/nn';
import type { Tensor2D } from '@tensorflow/tfjs-core';
import { probesByConcept } from './probes.js';
import { type Ensemble, type LearnerState, replay, startState } from './replay.js';
import { rowsOfAnswers, rowsOfLog } from './rows.js';
import type { NetworkHeader } from './stored.js';

/** Bounds the memory of one batch of questions. */
const QUERIES_AT_ONCE = 2048;

export class FittedNetwork implements FittedModel<LearnerState> {
  readonly name: string;
  readonly passMark: number;
  readonly questions: readonly Question[];
  readonly summary: FittedModel['summary'];
  private probes?: Map<string, Question[]>;
  /** For the model's own questions, which recommendations and mastery ask again and again. */
  private codes?: Map<Question, unknown>;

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
    const [expected, pPass] = [0, 1].map(() => new Float64Array(log.grade.length));
    const source = rowsOfLog(this.ensemble.network, log);
    const sequences = { offsets: log.offsets, source, stateOf: () => this.start() };
    replay(this.ensemble, sequences, (rows, logits) =>
      this.shares(logits, (at, grade, pass) => {
        expected[rows[at]] += grade;
        pPass[rows[at]] += pass;
      }),
    );
    return { expected, pPass };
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
    const predictions = queries.map(() => ({ expected: 0, pPass: 0 }));
    for (let first = 0; first < queries.length; first += QUERIES_AT_ONCE) {
      const some = queries.slice(first, first + QUERIES_AT_ONCE);
      const batch = network.batch(some.length);
      for (const { state, question } of some) batch.ask(state.track, this.codeOf(question));
      const forward = batch.finish();
      members.forEach((member, m) => {
        compute(runtime, () => {
          const outputs = constantRows(
            some.map(({ state }) => state.cells[m]),
            network.hidden,
          );
          const logits = forward.logits(tensorsOf(member, forward.used), outputs);
          this.shares(logits, (at, grade, pass) => {
            predictions[first + at].expected += grade;
            predictions[first + at].pPass += pass;
          });
        });
      });
    }
    return predictions;
  }

  /** The grade that the learner can expect on a spread of the concept's questions, were each to come next. */
  mastery(state: LearnerState, concepts: readonly string[]): number[] {
    this.probes ??= probesByConcept(this.questions);
    const probes = concepts.map(
      (name) => this.probes?.get(name) ?? [{ item: '', concepts: [name] }],
    );
    const queries: Query<LearnerState>[] = [];
    for (const own of probes) for (const question of own) queries.push({ state, question });
    const predictions = this.ask(queries);
    let at = 0;
    return probes.map(
      (own) => own.reduce((total) => total + predictions[at++].expected, 0) / own.length,
    );
  }

  toData(): ModelData {
    return this.data;
  }

  private codeOf(question: Question): unknown {
    this.codes ??= new Map(this.questions.map((own) => [own, null]));
    const known = this.codes.get(question);
    const code = known ?? this.ensemble.network.encode(question);
    if (known === null) this.codes.set(question, code);
    return code;
  }

  /** What one member's logits add to each row's mean prediction. */
  private shares(logits: Tensor2D, add: (at: number, expected: number, pPass: number) => void) {
    const { network, members } = this.ensemble;
    const [values, [rows, columns]] = [logits.dataSync(), logits.shape];
    for (let at = 0; at < rows; at++) {
      const [grade, pass] = [
        values[at * columns],
        values[(at + 1) * columns - 1] + network.passShift,
      ];
      const expected = sigmoid(grade) / members.length;
      add(at, expected, pass === grade ? expected : sigmoid(pass) / members.length);
    }
  }
}
