import { describe, expect, it } from '@jest/globals';
import { buildClientSchema, buildSchema, findBreakingChanges, getIntrospectionQuery } from 'graphql';
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publicExports } from '../scripts/public-exports.mjs';
import { listEvents, repoRoot, tempDir, useTercet } from './support/index.js';
import { download } from './support/media.js';

const root = join(repoRoot, 'test/releases');
const releases = readdirSync(root).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));

describe.each(releases)('release %s', (release) => {
  const read = (name) => readFileSync(join(root, release, name), 'utf8');
  const tercet = useTercet(async ({ sql }) => {
    await sql(`${read('database.sql')}; RESET ALL`);
    const cwd = tempDir();
    cpSync(join(root, release, 'blobs'), join(cwd, '.tercet/blobs'), { recursive: true });
    return { cwd, config: 'export default { limits: { eventRetentionMs: 100 * 365 * 86_400_000 } }' };
  });
  const owner = () => tercet.user({ userId: 'local', admin: true });

  it('has lost none of its exports', () => {
    expect(publicExports()).toEqual(expect.arrayContaining(read('exports.txt').trim().split('\n')));
  });

  it('has had no breaking change to its schema', async () => {
    const served = buildClientSchema(await owner().gql(getIntrospectionQuery()));

    expect(findBreakingChanges(buildSchema(read('schema.graphql')), served)).toEqual([]);
  });

  it('reads back what it stored, and its paused run can be approved', async () => {
    const { query, data } = JSON.parse(read('reading.json'));
    expect(await owner().gql(query)).toEqual(data);

    const { sessions } = await owner().gql(
      '{ sessions { nodes { messages { nodes { toolCalls { payload { url payloadSha256 } } } } } } }',
    );
    const { url, payloadSha256 } = sessions.nodes[0].messages.nodes.flatMap(({ toolCalls }) => toolCalls)[0].payload;
    expect(
      createHash('sha256')
        .update(await download(url))
        .digest('hex'),
    ).toBe(payloadSha256);

    const approvals = await owner().pendingApprovals();
    const paused = { id: approvals[0].runId, approvals };
    await owner().approve(paused);

    expect((await owner().events(paused)).at(-1)).toMatchObject({ outcome: 'SUCCESS' });
    const calendar = await owner().calendar('2027-01-01T00:00:00Z', '2027-02-01T00:00:00Z');
    expect(calendar.map(({ title }) => title)).toEqual(['Standup', 'Standup', 'Lunch with Bo']);
    expect(tercet.model.requests.at(-1).images).toHaveLength(1);
  });

  it.each(['responses', 'anthropic'])('has a session that goes on over %s', async (api) => {
    await tercet.server.restart({ env: { TERCET_MODEL_API: api } });
    const { sessions } = await owner().gql('{ sessions { nodes { id } } }');
    tercet.model.when('Once more', { calls: [listEvents] });

    const run = await owner().sendUntilEnd('Once more', { sessionId: sessions.nodes[0].id });

    expect([run.status, tercet.model.requests.at(-1).api, tercet.model.refusals]).toEqual(['COMPLETED', api, []]);
  });
});
