import { Module, type OnModuleInit } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DataSource } from 'typeorm';
import { Claim } from './claim.entity.js';
import { ListMyClaimsTool, ListUnpaidClaimsTool } from './list-claims.tools.js';
import { PayClaimTool } from './pay-claim.tool.js';
import { Payout } from './payout.entity.js';
import { SubmitClaimTool } from './submit-claim.tool.js';

// The lock lets several processes start at once.
const TABLES = `
  SELECT pg_advisory_xact_lock(hashtext('expense tables'));
  CREATE TABLE IF NOT EXISTS expense_claim (
    id serial PRIMARY KEY,
    "tenantId" text NOT NULL,
    "userId" text NOT NULL,
    purpose text NOT NULL,
    cents integer NOT NULL,
    status text NOT NULL,
    "approvedBy" text,
    "createdAt" timestamptz NOT NULL DEFAULT now()
  );
  CREATE INDEX IF NOT EXISTS expense_claim_by_tenant ON expense_claim ("tenantId", id);
  CREATE TABLE IF NOT EXISTS expense_payout (
    id serial PRIMARY KEY,
    "claimId" integer NOT NULL UNIQUE REFERENCES expense_claim,
    "tenantId" text NOT NULL,
    cents integer NOT NULL,
    currency text NOT NULL,
    "orderedBy" text NOT NULL
  )`;

@Module({
  imports: [TypeOrmModule.forFeature([Claim, Payout])],
  providers: [SubmitClaimTool, ListMyClaimsTool, ListUnpaidClaimsTool, PayClaimTool],
})
export class ClaimsModule implements OnModuleInit {
  constructor(private readonly dataSource: DataSource) {}

  // Tercet never creates or changes your tables. If your app has migrations, put this among them.
  async onModuleInit(): Promise<void> {
    await this.dataSource.transaction((db) => db.query(TABLES));
  }
}
