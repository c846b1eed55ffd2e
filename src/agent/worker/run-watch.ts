import { Injectable } from '@nestjs/common';
import { EventEmitter } from 'node:events';
import type { Committed, RunState } from '../../sessions/index.js';

/** Tells onlookers what this process has done to runs. A listener must be quick, and must not throw. */
@Injectable()
export class RunWatch extends EventEmitter<{ taken: [state: RunState]; committed: [committed: Committed] }> {}
