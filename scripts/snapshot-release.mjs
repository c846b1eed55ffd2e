// Writes test/releases/VERSION: what this release exports, serves and stores, which every later one must still honour.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildClientSchema, getIntrospectionQuery, printSchema } from 'graphql';
import sharp from 'sharp';
import { TercetClient } from 'tercet/client';
import { ScriptedModel } from 'tercet/testing';
import WebSocket from 'ws';
import { setTimeout as sleep } from 'node:timers/promises';
import { startLocalServer } from './local-server.mjs';
import { publicExports } from './public-exports.mjs';

/** @type {typeof import('../src/platform/private-postgres/index.js')} */
const { startThrowawayPostgres } = await import(
  new URL('../dist/platform/private-postgres/index.js', import.meta.url).href
);

const CONFIG = `export default {
  limits: { approvalLifeMs: 100 * 365 * 86_400_000, inlineResultBytes: 2048, eventPackingMs: 1 },
  memory: true,
  agents: { default: { delegates: ['clerk'] }, clerk: {} },
  tools: [{
    name: 'export_report', description: 'A long report.', input: { type: 'object' }, effect: 'read',
    execute: () => 'One line of the report.\\n'.repeat(200),
  }, {
    name: 'refund', description: 'Refunds.', input: { type: 'object' }, effect: 'external', execute: (input) => input,
    approval: ({ cents }) => (cents > 100 ? { roles: ['manager'] } : { standing: true, amount: cents }),
  }],
}`;

/** Its answer is kept beside the dump, and later releases must give the same one. */
const QUERY = `{
  calendarEvents(from: "2027-01-01T00:00:00Z", to: "2027-02-01T00:00:00Z") { id title startAt endAt timeZone recurrence }
  sessions(first: 1) { nodes { id title eventCursor messages { nodes {
    id role text createdAt attachments { id mimeType size }
    toolCalls { id name args status card { type data text actions { key } } payload { payloadSha256 size } }
    run { id status todos { key title status } usage { stage modelCalls } approvals { id status decidedBy preview { data } } }
  } } } }
  all: sessions(first: 3) { nodes { title messages(last: 20) { nodes { text run { status rating toolCalls {
    name status card { text } childRun { agent status toolCalls { name status } approvals { status approvers { roles } } }
  } } } } } }
  standingApprovals { toolName maxAmount amountUsed }
  schedules { id text at status nextAt }
  memories { id fact }
  searchKnowledge(query: "warranty") { text document { key title } }
  usage(to: "2126-01-01T00:00:00Z", groupBy: [AGENT]) { agent requests inputTokens outputTokens }
  auditLog { nodes { at actor action toolName } }
}`;

const folder = join('test/releases', JSON.parse(readFileSync('package.json', 'utf8')).version);
if (existsSync(folder)) throw new Error(`${folder} exists, and a release's snapshot never changes. Raise the version.`);

const [model, postgres] = await Promise.all([ScriptedModel.start(), startThrowawayPostgres()]);
const server = await startLocalServer(CONFIG, { ...model.env, DATABASE_URL: postgres.url });
const client = new TercetClient({ url: server.url, webSocket: WebSocket });
try {
  await useTheRest();
  await converse();
  // Workers pack events, index documents and add up spend in the background.
  await until(
    'SELECT FROM tercet.event_pack WHERE NOT EXISTS (SELECT FROM tercet.new_spend) AND EXISTS (SELECT FROM tercet.posting)',
  );
  mkdirSync(folder, { recursive: true });
  /** @type {(name: string, text: string) => void} */
  const write = (name, text) => writeFileSync(join(folder, name), `${text.trim()}\n`);
  write('exports.txt', publicExports().join('\n'));
  write('schema.graphql', printSchema(buildClientSchema(await ask(getIntrospectionQuery()))));
  write('reading.json', JSON.stringify({ query: QUERY, data: await ask(QUERY) }, null, 2));
  const options = ['--schema=tercet', '--inserts', '--no-owner', '--no-privileges', '--no-comments'];
  // Its rows are of running processes, and name their machine.
  options.push('--exclude-table-data=tercet.agent_host');
  const dump = execFileSync('pg_dump', [...options, postgres.url], { encoding: 'utf8' });
  write('database.sql', dump.replace(/^(?:--.*|\\(?:un)?restrict .*|)\n/gm, ''));
  cpSync(join(server.dataDir, 'blobs'), join(folder, 'blobs'), { recursive: true });
} finally {
  await server.stop();
  await Promise.all([model.stop(), postgres.close()]);
}

/** A document, a schedule, a memory, an allowance, a child run, a task that waits for a manager, a hidden turn and a rating. */
async function useTheRest() {
  await client.putDocument({ key: 'warranty', title: 'Warranty', text: 'The warranty lasts five years.' });
  await client.createSchedule({ text: 'A century has passed.', at: '2126-01-01T00:00:00Z' });
  model.when('Remember', { calls: [{ name: 'remember', args: { fact: 'The user rides a tandem.' } }] });
  model.when('Delegate', { calls: [{ name: 'ask_clerk', args: { task: 'Refund 20' } }] });
  for (const cents of [10, 20, 500]) model.when(`Refund ${cents}`, { calls: [{ name: 'refund', args: { cents } }] });

  /** @param {import('tercet/client').SendInput} message */
  async function say(message) {
    const run = await client.send(message);
    for await (const event of client.follow(run.id)) {
      for (const { id } of event.__typename === 'RunFinished' ? event.approvals : []) {
        await client.decideApproval({ approvalId: id, approve: true, standing: { maxAmount: 100 } });
      }
    }
    return run;
  }
  const { sessionId } = await say({ text: 'Remember my bike' });
  for (const text of ['Refund 10', 'Delegate it', 'Refund 500']) await say({ text, sessionId });
  const edited = await say({ text: 'Thanks', replaceRunId: (await say({ text: 'Thnaks', sessionId })).id });
  await client.rate(edited.id, 'UP');
}

/** An image, a stored result, an approved call, and at the end a run that waits for its approval. */
async function converse() {
  /** @param {object} args */
  const create = (args) => ({ calls: [{ name: 'create_calendar_event', args }] });
  model.when('report', { calls: [{ name: 'export_report' }] });
  model.when('Standup', create({ title: 'Standup', start: '2027-01-04T09:00', recurrence: 'FREQ=WEEKLY;COUNT=2' }));
  model.when('Lunch', create({ title: 'Lunch with Bo', start: '2027-01-15T12:00' }));
  const square = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  const { id } = await client.upload(new Blob([square]));

  const first = await client.send({
    text: 'What is this? 안녕 😀',
    attachmentIds: [id],
    timeZone: 'Europe/Berlin',
    locale: 'en',
  });
  for (const text of ['Export the report', 'Standup for two weeks', 'Lunch with Bo']) {
    const run = await client.send({ text, sessionId: first.sessionId, timeZone: 'Europe/Berlin', locale: 'en' });
    for await (const event of client.follow(run.id)) {
      if (event.__typename !== 'RunFinished' || event.outcome !== 'INTERRUPT') continue;
      if (text.startsWith('Lunch')) return;
      await client.decide(
        run.id,
        event.approvals.map((approval) => ({ approvalId: approval.id, approve: true })),
      );
    }
  }
}

/** @param {string} select Resolves once this finds a row. */
async function until(select) {
  const sql = ['--no-psqlrc', '-tAc', `SELECT EXISTS (${select})`, postgres.url];
  while (execFileSync('psql', sql, { encoding: 'utf8' }).trim() !== 't') await sleep(200);
}

/** @param {string} query */
async function ask(query) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`${server.url}/graphql`, { method: 'POST', headers, body: JSON.stringify({ query }) });
  const { data, errors } = JSON.parse(await response.text());
  if (errors) throw new Error(JSON.stringify(errors));
  return data;
}
