import type {
  AnswerInput,
  AtRisk,
  Concepts,
  Course,
  HeatMap,
  KeyInfo,
  LivePrediction,
  Mastery,
  ModelInfo,
  NewKey,
  Receipt,
  RetrainOptions,
  StoredAnswer,
} from '@knowtrace/tracker';
import type * as z from 'zod';
import type { listQuery } from './routes/concepts.js';
import type { recommendationsSchema } from './routes/learners.js';

export type Recommendations = z.output<typeof recommendationsSchema>;
export type ListQuery = z.output<typeof listQuery>;

export class ServiceError extends Error {
  override readonly name = 'ServiceError';

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface ClientOptions {
  /** Such as http://127.0.0.1:3000. */
  readonly url: string;
  readonly key: string;
  /** How often a request that is safe to repeat is sent again, if the service is away. The default is 4. */
  readonly retries?: number;
}

type Query = Readonly<Record<string, string | number | undefined>>;

/** Writes a path with each value as one escaped segment. */
const path = (parts: TemplateStringsArray, ...values: string[]) =>
  String.raw({ raw: parts }, ...values.map(encodeURIComponent));

const isPassing = (error: unknown) =>
  !(error instanceof ServiceError) || [429, 502, 503, 504].includes(error.status);

/** A client for Node and browsers. Its types come from the schemas that the server checks with. */
export function createClient({ url, key, retries = 4 }: ClientOptions) {
  async function send(method: string, route: string, body?: unknown): Promise<Response> {
    const response = await fetch(`${url.replace(/\/$/, '')}/v1/${route}`, {
      method,
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (response.ok) return response;
    const { error = response.statusText } = await response.json().catch(() => ({}));
    throw new ServiceError(response.status, error);
  }

  const once = async <Result>(method: string, route: string, body?: unknown): Promise<Result> =>
    (await send(method, route, body)).json();

  async function persist<Result>(method: string, route: string, body?: unknown): Promise<Result> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await once(method, route, body);
      } catch (error) {
        if (attempt >= retries || !isPassing(error)) throw error;
        await new Promise((resolve) => setTimeout(resolve, 250 * 2 ** attempt));
      }
    }
  }

  function get<Result>(route: string, query: Query = {}): Promise<Result> {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    return persist('GET', `${route}?${search}`);
  }

  return {
    /** An answer without an id gets one, so that no retry counts it twice. */
    record: (answers: AnswerInput | readonly AnswerInput[]) =>
      persist<Receipt>(
        'POST',
        'answers',
        [answers].flat().map((answer) => ({ ...answer, id: answer.id ?? crypto.randomUUID() })),
      ),
    regrade: (id: string, score: Pick<AnswerInput, 'score' | 'max_score'>) =>
      persist<StoredAnswer>('PATCH', path`answers/${id}`, score),
    recordStatements: (statements: object | readonly object[]) =>
      once<Receipt & { skipped: number }>('POST', 'xapi/statements', statements),

    answers: (learner: string, page?: Pick<ListQuery, 'offset' | 'limit'>) =>
      get<{ answers: StoredAnswer[]; total: number }>(path`learners/${learner}/answers`, page),
    predict: (learner: string, question: { item?: string; concept?: string }) =>
      get<LivePrediction>(path`learners/${learner}/prediction`, question),
    mastery: (learner: string, query?: { concept?: string }) =>
      get<Mastery>(path`learners/${learner}/mastery`, query),
    recommend: (learner: string, query?: { concept?: string; count?: number }) =>
      get<Recommendations>(path`learners/${learner}/recommendations`, query),
    course: (learner: string, concept: string) =>
      get<Course>(path`learners/${learner}/course`, { concept }),
    erase: (learner: string) => persist<{ erased: number }>('DELETE', path`learners/${learner}`),

    concepts: (query?: Pick<ListQuery, 'max_age'>) => get<Concepts>('concepts', query),
    atRisk: (concept: string, query?: ListQuery) =>
      get<AtRisk>(path`concepts/${concept}/at-risk`, query),
    atRiskCsv: async (concept: string) =>
      (await send('GET', path`concepts/${concept}/at-risk.csv`)).blob(),
    heatMap: (concept: string, query?: ListQuery) =>
      get<HeatMap>(path`concepts/${concept}/heat-map`, query),

    models: () => get<{ models: ModelInfo[] }>('models'),
    model: (id: string) => get<ModelInfo>(path`models/${id}`),
    retrain: (options: RetrainOptions = {}) => once<ModelInfo>('POST', 'models', options),
    activate: (id: string) => persist<ModelInfo>('POST', path`models/${id}/activate`),
    rollBack: () => once<ModelInfo>('POST', 'models/rollback'),
    deleteModel: (id: string) => once<ModelInfo>('DELETE', path`models/${id}`),

    keys: () => get<{ keys: KeyInfo[] }>('keys'),
    createKey: (wanted: NewKey) => once<KeyInfo & { key: string }>('POST', 'keys', wanted),
    revokeKey: (id: string) => persist<KeyInfo>('DELETE', path`keys/${id}`),
  };
}

export type Client = ReturnType<typeof createClient>;
