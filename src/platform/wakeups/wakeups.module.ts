import { Module } from '@nestjs/common';
import { Wakeups } from './wakeups.js';

@Module({ providers: [Wakeups], exports: [Wakeups] })
export class WakeupsModule {}
