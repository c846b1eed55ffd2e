import { Module } from '@nestjs/common';
import { Ledger } from './ledger.js';
import { LedgerResolver } from './ledger.resolver.js';
import { ReportsController } from './reports.controller.js';
import { Reports } from './reports.js';
import { SpendTotals } from './spend-totals.js';

@Module({
  controllers: [ReportsController],
  providers: [Ledger, SpendTotals, Reports, LedgerResolver],
  exports: [Ledger, SpendTotals],
})
export class LedgerModule {}
