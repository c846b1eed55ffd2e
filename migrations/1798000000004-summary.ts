import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Summary1798000000004 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE tercet.summary (
        "sessionId" uuid PRIMARY KEY REFERENCES tercet.session ON DELETE CASCADE,
        through integer NOT NULL,
        text text NOT NULL
      )
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE tercet.summary');
  }
}
