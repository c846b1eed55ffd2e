import type { MigrationInterface, QueryRunner } from 'typeorm';

// Only the rare rows that an admin looks for, so that a run which goes well adds nothing to either.
export class Admin1798000000009 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX run_failed ON tercet.run (id) WHERE status = 'FAILED';
      CREATE INDEX tool_call_unknown ON tercet.tool_call (id) WHERE status = 'OUTCOME_UNKNOWN';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX tercet.tool_call_unknown, tercet.run_failed');
  }
}
