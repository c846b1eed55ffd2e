import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { beginningOf, Database, storableText } from '../../platform/index.js';
import {
  appendProgress,
  type CallRef,
  callsAbove,
  EventHub,
  Run,
  type StoredProgress,
  ToolCall,
} from '../../sessions/index.js';
import type { Progress, ToolContext } from '../../tools/index.js';

const INTERVAL_MS = 1000;
const TEXT_CHARS = 500;

export interface ProgressFeed {
  report: ToolContext['progress'];
  stop(): void;
}

/** Shows a tool's progress on its call, and on each call above it. It is only news: what cannot be written is dropped. */
@Injectable()
export class ProgressReporter {
  constructor(
    private readonly database: Database,
    private readonly hub: EventHub,
  ) {}

  /** The first report goes at once. Of those that come in the next second, the last is sent. */
  feedFor(run: Run, call: ToolCall): ProgressFeed {
    let [newest, sent]: (StoredProgress | undefined)[] = [];
    let above: CallRef[] | undefined;
    let [isBusy, isStopped] = [false, false];

    const send = async () => {
      isBusy = true;
      while (!isStopped && newest && !isDeepStrictEqual(newest, sent)) {
        const progress = (sent = newest);
        try {
          above ??= run.parentId ? await callsAbove(this.database, run.id) : [];
          for (const each of [call, ...above]) {
            this.hub.announce(each.sessionId, await appendProgress(this.database, each, progress));
          }
        } catch {
          sent = undefined;
        }
        await sleep(INTERVAL_MS, undefined, { ref: false });
      }
      isBusy = false;
    };
    return {
      report(progress) {
        newest = storable(progress);
        if (!isBusy) void send();
      },
      stop: () => void (isStopped = true),
    };
  }
}

/** It may come from plain JavaScript, and `done / total` is NaN for an empty job. */
function storable(progress: Progress | undefined): StoredProgress {
  const { text, fraction } = progress ?? {};
  return {
    text: typeof text === 'string' ? storableText(beginningOf(text, TEXT_CHARS)) : null,
    fraction: Number.isFinite(fraction) ? Math.min(Math.max(fraction!, 0), 1) : null,
  };
}
