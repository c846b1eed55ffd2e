import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Knowledge1798000000016 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE tercet.blob ADD COLUMN name text;
      ALTER TABLE tercet.attachment ADD COLUMN pages json;
      ALTER TABLE tercet.session ADD COLUMN marks integer NOT NULL DEFAULT 0;
      ALTER TABLE tercet.message ADD COLUMN documents json, ADD COLUMN sources json;

      CREATE TABLE tercet.collection (
        id uuid PRIMARY KEY,
        "dueAt" timestamptz,
        "leaseUntil" timestamptz NOT NULL DEFAULT '-infinity',
        chars bigint NOT NULL DEFAULT 0,
        terms bigint NOT NULL DEFAULT 0,
        passages integer NOT NULL DEFAULT 0,
        revision integer NOT NULL DEFAULT 0,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        "embeddedWith" text NOT NULL DEFAULT ''
      );
      CREATE INDEX collection_due ON tercet.collection ("dueAt") WHERE "dueAt" IS NOT NULL;

      CREATE TABLE tercet.document (
        id uuid PRIMARY KEY,
        "collectionId" uuid NOT NULL REFERENCES tercet.collection,
        "updatedAt" timestamptz NOT NULL,
        chars integer NOT NULL,
        scope text NOT NULL,
        key text NOT NULL,
        title text NOT NULL,
        url text,
        status text NOT NULL,
        error text,
        fingerprint text NOT NULL,
        UNIQUE ("collectionId", key)
      );
      CREATE INDEX document_in_order ON tercet.document ("collectionId", id);

      CREATE TABLE tercet.document_version (
        id uuid PRIMARY KEY,
        "collectionId" uuid NOT NULL REFERENCES tercet.collection,
        "documentId" uuid NOT NULL,
        terms integer NOT NULL DEFAULT 0,
        passages integer NOT NULL DEFAULT 0,
        state text NOT NULL,
        title text NOT NULL,
        url text
      );
      CREATE INDEX version_of_document ON tercet.document_version ("documentId");
      CREATE INDEX version_by_state ON tercet.document_version ("collectionId", state, id);

      CREATE TABLE tercet.passage (
        id bigint PRIMARY KEY,
        "collectionId" uuid NOT NULL,
        "versionId" uuid NOT NULL REFERENCES tercet.document_version,
        position integer NOT NULL,
        page integer,
        length smallint,
        "embeddedWith" text NOT NULL DEFAULT '',
        sheet text,
        text text NOT NULL,
        terms bigint[],
        counts smallint[],
        UNIQUE ("versionId", position)
      );
      CREATE INDEX passage_to_index ON tercet.passage ("collectionId", "versionId", position) WHERE length IS NULL;
      CREATE INDEX passage_by_model ON tercet.passage ("collectionId", "embeddedWith");

      CREATE TABLE tercet.posting (
        term bigint NOT NULL,
        "passageId" bigint NOT NULL,
        count smallint NOT NULL,
        length smallint NOT NULL,
        PRIMARY KEY (term, "passageId") INCLUDE (count, length)
      ) WITH (autovacuum_vacuum_insert_scale_factor = 0.02);

      CREATE TABLE tercet.embedding (
        "passageId" bigint PRIMARY KEY REFERENCES tercet.passage ON DELETE CASCADE,
        vector real[] NOT NULL
      );
      CREATE TABLE tercet.embedding_signs (
        "passageId" bigint PRIMARY KEY REFERENCES tercet.passage ON DELETE CASCADE,
        space bigint NOT NULL,
        signs bit varying NOT NULL
      );
      CREATE INDEX signs_in_space ON tercet.embedding_signs (space);

      CREATE TABLE tercet.memory (
        id uuid PRIMARY KEY,
        "createdAt" timestamptz NOT NULL,
        "tenantId" text NOT NULL,
        "userId" text NOT NULL,
        fact text NOT NULL
      );
      CREATE INDEX memory_of_user ON tercet.memory ("tenantId", "userId", id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP TABLE tercet.memory, tercet.embedding_signs, tercet.embedding, tercet.posting, tercet.passage,
        tercet.document_version, tercet.document, tercet.collection;
      ALTER TABLE tercet.message DROP COLUMN documents, DROP COLUMN sources;
      ALTER TABLE tercet.session DROP COLUMN marks;
      ALTER TABLE tercet.attachment DROP COLUMN pages;
      ALTER TABLE tercet.blob DROP COLUMN name;
    `);
  }
}
