import type { Contender } from '../harness/contenders.ts';
import type { Sizes } from '../harness/sizes.ts';
import type { Subject } from '../harness/subject.ts';
import type { Figure } from './figures.ts';

export type Figures = Partial<Record<Figure, number>>;

/** Calls `timed` around the part that counts, which is what a profile then shows. */
export type Method = (subject: Subject, sizes: Sizes, timed: Timed) => Promise<Figures>;
export type Timed = <T>(work: () => Promise<T>) => Promise<T>;

export interface Measure {
  method: Method;
  contenders: Contender[];
  /** It takes long or fills the database, so it runs once, after the repetitions, in a process of its own. */
  apart?: boolean;
}
