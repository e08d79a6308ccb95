import {
  gather,
  InputError,
  type Log,
  type ModelData,
  type RunOptions,
  range,
} from '@knowtrace/core';
import { openRuntime, type Runtime, type Weights } from '@knowtrace/nn';
import { Cohort } from '../features/cohort.js';
import type { Topic } from '../features/names.js';
import { View } from '../features/view.js';
import { measureVisits } from '../features/visits.js';
import { buildGraphs, type LearnerGraph } from '../graph/build.js';
import { infer } from '../network/infer.js';
import { calibrated } from '../training/calibrate.js';
import { observe, stepsReached } from '../window/observe.js';
import { layWindow } from '../window/plan.js';
import { notesOn } from './notes.js';
import type { CourseStep, Ranking, RankOptions } from './ranking.js';
import { findReasons } from './reasons.js';
import { fromData, type Header, toData } from './stored.js';

const FLAG_FROM = 0.5;

/** A trained learner-graph model. It scores any cohort on its concept, down to one learner. */
export class RiskModel {
  constructor(
    private readonly header: Header,
    private readonly members: readonly Weights<string>[],
    private readonly runtime: Runtime,
  ) {}

  get concept(): string {
    return this.header.frame.concept;
  }

  /** The learners by their calibrated risk of needing help. */
  rank(log: Log, options: RankOptions = {}): Ranking {
    const { frame, settings, passMark, norms, encoding, labelRule, ownGraphs } = this.header;
    const { top, explain = 100, follow = 30, graphs } = options;
    if (ownGraphs && !graphs) {
      throw new InputError('This model was trained on graphs of your own. Pass `graphs` here too.');
    }
    const observed = observe(log, layWindow(log, frame, options));
    const [window, steps] = [observed.window, stepsReached(observed)];
    const cohort = new Cohort(observed, { ...settings, passMark, norms, graphs });
    const snapshot = cohort.snapshot(steps);
    const view = new View(cohort, snapshot, encoding);

    const everyone = range(observed.learners.length);
    const [risks] = this.risks(view, everyone);
    const order = everyone.sort((a, b) => risks[b] - risks[a] || a - b);
    const explained = order.slice(0, explain);
    const reasons = findReasons(view, snapshot.summary, explained, (topics) =>
      this.risks(view, explained, topics),
    );
    const courses = this.courses(view, order.slice(0, follow), gather(risks, order));
    const learners = Array.from(order, (l, place) => ({
      learner: observed.learners[l],
      risk: risks[l],
      flagged: top === undefined ? risks[l] >= FLAG_FROM : place < top,
      answers: observed.offsets[l + 1] - observed.offsets[l],
      reasons: reasons[place] ?? [],
      course: courses[place] ?? [],
    }));
    const notes = learners.length > 0 ? notesOn(cohort, this.header) : [];
    return { concept: this.concept, steps, window, labelRule, notes, learners };
  }

  /** The graphs that `rank` builds for this log, one at a time. */
  graphs(log: Log, options: RankOptions = {}): Iterable<LearnerGraph> {
    const { frame, passMark, settings } = this.header;
    const observed = observe(log, layWindow(log, frame, options));
    return buildGraphs(observed, measureVisits(observed, passMark), settings.links);
  }

  toData(): ModelData {
    return toData(this.header, this.members);
  }

  private risks(view: View, learners: Int32Array, without?: readonly Topic[]): Float64Array[] {
    const { header, members, runtime } = this;
    const ensemble = { shape: { ...header.settings, graph: true }, members, runtime };
    return infer(ensemble, view, learners, without).map((logits) =>
      logits.map((logit) => calibrated(header.calibrator, logit)),
    );
  }

  /** Scores the learners again as of each earlier step's end. */
  private courses({ cohort, encoding }: View, learners: Int32Array, latest: Float64Array) {
    const { observed, measured } = cohort;
    const steps = learners.length > 0 ? stepsReached(observed) : 0;
    const courses = Array.from(learners, (): CourseStep[] => []);
    for (let step = 1; step <= steps; step++) {
      const view = new View(cohort, cohort.snapshot(step), encoding);
      const begun = learners.filter((l) => view.visitCount(l) > 0);
      const risks = step < steps ? this.risks(view, begun)[0] : latest;
      let scored = 0;
      learners.forEach((l, i) => {
        const visit = view.ends[l] - 1;
        const active = view.visitCount(l) > 0 && observed.visitStep[visit] === step - 1;
        courses[i].push({
          step,
          answers: active ? measured.answers[visit] : 0,
          grade: active ? measured.grade[visit] : null,
          risk: view.visitCount(l) > 0 ? risks[scored++] : null,
        });
      });
    }
    return courses;
  }
}

export async function loadRiskModel(data: ModelData, options?: RunOptions): Promise<RiskModel> {
  const { header, members } = fromData(data);
  return new RiskModel(header, members, await openRuntime(options));
}
