import { Injectable } from '@nestjs/common';
import { type Caller, ownerOf } from '../../auth/index.js';
import { Database, storableText } from '../../platform/index.js';
import type { Passage } from '../../sessions/index.js';
import { collectionIdsOf } from '../documents/collection.js';
import { Embeddings, signsOf } from '../indexing/embeddings.js';
import { B, K1, queryTermsOf } from '../passages/bm25.js';
import { PASSAGE_COLUMNS, WITH_DOCUMENT } from './passage-columns.js';
import { planTerms, type Totals } from './plan-terms.js';

const CANDIDATES = 100;

const TOTALS = 'SELECT id, passages, terms::float8 FROM tercet.collection WHERE id = ANY ($1) AND passages > 0';

const bm25 = (count: string, length: string) =>
  `sum(weight * ${count} / (${count} + ${K1 * (1 - B)} + ${K1 * B} * ${length} / $4::float8))`;

// OFFSET 0 keeps the planner from turning the probes of a few rows into a join with whole tables.
const firstLive = (ranked: string) => `(
  SELECT id FROM (${ranked}) ranked WHERE (
    SELECT state FROM tercet.document_version WHERE id = (SELECT "versionId" FROM tercet.passage WHERE id = ranked.id)
  ) = 'live' LIMIT $6)`;

const BY_KEYWORD = firstLive(`
  SELECT "passageId" AS id FROM asked, LATERAL (
    SELECT "passageId", count, length FROM tercet.posting WHERE term = asked.term ORDER BY "passageId" LIMIT asked.reads
  ) posting GROUP BY "passageId" ORDER BY ${bm25('count::float8', 'length')} DESC OFFSET 0`);

const bySigns = (schema: string) =>
  firstLive(`
  SELECT "passageId" AS id FROM tercet.embedding_signs WHERE space = ANY ($8) AND length(signs) = length($9::varbit)
  ORDER BY ${schema}.hamming_distance(signs, $9::varbit) LIMIT 20 * $6`);

const cosine = (schema: string) => `(
  SELECT 1 - ${schema}.cosine_distance(vector::${schema}.vector, (SELECT $10::real[]::${schema}.vector))
  FROM tercet.embedding WHERE "passageId" = passage.id AND passage."embeddedWith" = $11 AND cardinality(vector) = length($9::varbit))`;

/** From 0 for the worst candidate to 1 for the best. */
const scaled = (score: string) =>
  `coalesce((${score} - min(${score}) OVER ()) / nullif(max(${score}) OVER () - min(${score}) OVER (), 0), 0)`;

// One statement, and so one snapshot: a document that is being replaced is found in exactly one version.
const statement = (vectorSchema: string | undefined) => `
  WITH asked AS MATERIALIZED (
    SELECT * FROM unnest($1::bigint[], $2::float8[], $3::integer[]) asked (term, weight, reads)
  ), scored AS MATERIALIZED (
    SELECT id, ${vectorSchema ? cosine(vectorSchema) : '0'} AS meaning, (
      SELECT coalesce(${bm25('counts[array_position(terms, term)]::float8', 'length')}, 0) FROM asked WHERE term = ANY (terms)
    ) AS words
    FROM tercet.passage
    WHERE id = ANY (ARRAY(${BY_KEYWORD}${vectorSchema ? ` UNION ${bySigns(vectorSchema)}` : ''})) AND ARRAY["collectionId"] <@ $5
  ), best AS MATERIALIZED (
    SELECT id, ${scaled('words')} + ${scaled('meaning')} AS score FROM scored ORDER BY score DESC, id LIMIT $7
  )
  SELECT found.* FROM best, LATERAL (SELECT ${PASSAGE_COLUMNS} FROM tercet.passage ${WITH_DOCUMENT} WHERE passage.id = best.id OFFSET 0) found
  ORDER BY best.score DESC, found.document ->> 'key', found.position`;

/** Gathers candidates by their rarest terms and by meaning, scores each in full both ways, and adds the two scores up. */
@Injectable()
export class KnowledgeSearch {
  constructor(
    private readonly database: Database,
    private readonly embeddings: Embeddings,
  ) {}

  async find(caller: Caller, written: string, most: number): Promise<Passage[]> {
    const query = storableText(written).trim();
    const collections = await this.database.query<Totals & { id: string }>(TOTALS, [collectionIdsOf(caller)]);
    if (collections.length === 0 || query === '') return [];
    const ids = collections.map(({ id }) => id);
    const sumOf = (total: keyof Totals) => collections.reduce((sum, collection) => sum + collection[total], 0);
    const totals = { passages: sumOf('passages'), terms: sumOf('terms') };

    const [terms, vector] = await Promise.all([
      planTerms(this.database, queryTermsOf(query), ids, totals),
      this.embeddings.ofQuery(query, ownerOf(caller)),
    ]);
    const forTerms = (['key', 'weight', 'reads'] as const).map((field) => terms.map((term) => term[field]));
    const forMeaning = vector
      ? [ids.map((id) => this.embeddings.spaceIn(id)), signsOf(vector), vector, this.embeddings.model]
      : [];
    const meanLength = Math.max(totals.terms / totals.passages, 1);
    const values = [...forTerms, meanLength, ids, Math.max(CANDIDATES, most), most, ...forMeaning];
    return this.database.query(statement(vector && this.embeddings.schema), values);
  }
}
