export { type AuditAction, type AuditEntry, auditEntry, insertAudit, writeAudit } from './audit.js';
export { LedgerModule } from './ledger.module.js';
export { Ledger } from './ledger.js';
export { insertSpend, type Spend, type SpendEntry } from './spend.js';
export { SpendTotals, type Totals } from './spend-totals.js';
