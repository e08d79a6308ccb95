/** How far a long job has come. `total` is absent when the job decides its own end. */
export interface Progress {
  readonly label: string;
  readonly done: number;
  readonly total?: number;
  readonly detail?: string;
}

export type OnProgress = (progress: Progress) => void;
