import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { until } from './until.js';
import type { User } from './user.js';

export const PASSAGE = 'mark text page sheet document { key title url attached }';

/** The source of a config with tenants, knowledge and memory. */
export const knowledgeConfig = (more = '') => `export default {
  identify: ({ sub, tenant, scope }) => ({ userId: sub, tenantId: tenant, admin: Boolean(scope) }),
  knowledge: true, memory: true, calendar: false, ${more} }`;

/** LibreOffice saved the readable ones but `scan.pdf`, whose six pages are plain pictures: five red, then a blue. */
export const sample = (name: string) => readFileSync(new URL(`../fixtures/documents/${name}`, import.meta.url));

export function tenantOn(server: { user(options: object): User }) {
  const id = `tenant-${randomUUID()}`;
  const person = (admin = false) => server.user({ claims: { tenant: id }, admin });
  return { id, alice: person(), bob: person(), admin: person(true) };
}

export function uploadFile(user: User, filename: string, content: Buffer | string = sample(filename)) {
  return user.post('/v1/agent/attachments').attach('file', Buffer.from(content), { filename });
}

export async function attachFile(user: User, filename: string, content?: Buffer | string): Promise<string> {
  const { status, body } = await uploadFile(user, filename, content);
  if (status !== 201) throw new Error(`${status} ${body.detail}`);
  return body.id;
}

export async function put(user: User, input: object) {
  const mutation = 'mutation ($input: PutDocumentInput!) { putDocument(input: $input) { id status error title } }';
  return (await user.gql(mutation, { input })).putDocument;
}

export async function documentOf(user: User, { id }: { id: string }) {
  return (
    await user.gql('query ($id: ID!) { document(id: $id) { status passages(first: 200) { page sheet text } } }', { id })
  ).document;
}

export async function putUntilReady(user: User, input: object) {
  const document = await put(user, input);
  await until(async () => (await documentOf(user, document)).status === 'READY');
  return document;
}

export async function search(user: User, query: string, first = 5) {
  const operation = `query ($query: String!, $first: Int!) { searchKnowledge(query: $query, first: $first) { ${PASSAGE} } }`;
  return (await user.gql(operation, { query, first })).searchKnowledge;
}

export async function keysFound(user: User, query: string, first?: number): Promise<string[]> {
  return (await search(user, query, first)).map(({ document }: { document: { key: string } }) => document.key);
}

export async function answerOf(user: User, { id }: { id: string }) {
  return (await user.gql(`query ($id: ID!) { run(id: $id) { answer { text sources { ${PASSAGE} } } } }`, { id })).run
    .answer;
}

/** Each is a passage of its own. */
export const paragraphs = (count: number, textOf: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${textOf(index)} ${'- '.repeat(400)}`).join('\n\n');
