import { describe, expect, it } from '@jest/globals';
import { unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { fitting } from './support/card-schemas.js';
import { useTercet } from './support/index.js';
import {
  answerOf,
  attachFile,
  documentOf,
  knowledgeConfig,
  put,
  putUntilReady,
  sample,
  uploadFile,
} from './support/knowledge.js';
import { pdfOf } from './support/pdf.js';

const tercet = useTercet({
  config: knowledgeConfig('limits: { documentPages: 100, documentChars: 1_000_000, documentBytes: 2_000_000 }'),
});

async function read(name, content?) {
  const user = tercet.user();
  const document = await putUntilReady(user, { key: name, attachmentId: await attachFile(user, name, content) });
  return (await documentOf(user, document)).passages;
}
const textOf = async (name, content?) => (await read(name, content)).map(({ text }) => text).join('\n');
const sent = (text, index = 0) => JSON.stringify(tercet.model.requestsFor(text).at(index).body.messages);

/** A sample, with changes to its parts. */
function changed(changes: Record<string, (xml: string) => string>, name = 'invoices.xlsx') {
  const parts = unzipSync(sample(name));
  for (const [path, change] of Object.entries(changes))
    parts[path] = Buffer.from(change(Buffer.from(parts[path]).toString()));
  return Buffer.from(zipSync(parts));
}

describe('the text of a document', () => {
  it("keeps a PDF's pages apart", async () => {
    expect(await read('handbook.pdf')).toMatchObject([
      { page: 1, text: 'Travel\nBook trains at the café’s desk & keep the ticket.' },
      { page: 2, text: expect.stringContaining('Lisbon 140\n서울 180') },
      { page: 3, text: '收据须在三十天内提交。' },
    ]);
  });

  it('keeps the headings and tables of a DOCX', async () => {
    expect(await textOf('handbook.docx')).toBe(
      '# Travel\n\nBook trains at the café’s desk & keep the ticket.\n\nHotels may cost this much a night:\n\n' +
        '| City | Limit |\n| Lisbon | 140 |\n| 서울 | 180 |\n\n收据须在三十天内提交。',
    );
  });

  it('has the visible sheets of an XLSX, with dates and numbers as they show', async () => {
    expect(await read('invoices.xlsx')).toEqual([
      {
        page: 1,
        sheet: 'Open',
        text:
          'Open invoices\n| Customer | Due | Amount | Tax | Postcode |\n| Müller, Söhne | 04.03.2027 | 1,234.50 € | 19.0% | 01067 |\n' +
          '| Acme |  | 0.10 € | 7.5% | 80331 |\n| Total |  | 1,234.60 € |  |  |',
      },
      { page: 2, sheet: 'Paid', text: '| Customer | Number |\n| Globex | 4006381333931 |' },
    ]);
  });

  it('follows the dates of 1904, prefixed elements, inline strings and formulas with no value', async () => {
    const cells =
      '<x:c t="inlineStr"><x:is><x:t>a_x000A_b</x:t><x:rPh><x:t>no</x:t></x:rPh></x:is></x:c><x:c t="b"><x:v>1</x:v></x:c><x:c r="XFD1"><x:f>A1+1</x:f><x:v/></x:c>';
    const text = await textOf(
      'a.xlsx',
      changed({
        'xl/workbook.xml': (xml) => xml.replace('<workbookPr ', '<workbookPr date1904="1" '),
        'xl/worksheets/sheet3.xml': () =>
          `<x:worksheet><x:sheetData><x:row>${cells}</x:row></x:sheetData></x:worksheet>`,
      }),
    );
    expect(text).toMatch(/05\.03\.2031.*\| a b \| TRUE \| =A1\+1 \|$/s);
  });

  it("has a DOCX's own numbering, fields, footnotes and margins", async () => {
    const field = '<w:p><w:fldSimple w:instr="REF a"><w:r><w:t>Acme</w:t></w:r></w:fldSimple></w:p><w:sectPr';
    expect(
      await textOf(
        'a.docx',
        changed({ 'word/document.xml': (xml) => xml.replace('<w:sectPr', field) }, 'contract.docx'),
      ),
    ).toMatch(
      /^Contract 77\s+4\. Pay\s+4\.a\) Early\s+4\.b\) Late\s+An aside\^1 on 10\^2\s+5\. End\s+Acme.*A note.*IBAN XX00$/s,
    );
  });

  it('leaves out hidden columns and slides', async () => {
    const sheet = changed({
      'xl/worksheets/sheet3.xml': (xml) =>
        xml.replace(/(?:<cols>.*<\/cols>)?<sheetData>/s, '<cols><col min="2" max="2" hidden="1"/></cols><sheetData>'),
    });
    const deck = changed(
      { 'ppt/slides/slide1.xml': (xml) => xml.replace('<p:sld ', '<p:sld show="0" ') },
      'review.pptx',
    );
    expect([(await read('a.xlsx', sheet))[1].text, await read('a.pptx', deck)]).toMatchObject([
      '| Customer |\n| Globex |',
      [{ page: 2 }],
    ]);
  });

  it("keeps the hyphen at the end of a PDF's line, unless the word is whole elsewhere", async () => {
    const lineEndingIn = (word) => `${'word '.repeat(19)}${word} `;
    const text = await textOf(
      'a.pdf',
      pdfOf([`${lineEndingIn('third-')}party ${lineEndingIn('exam-').slice(5)}ple, an example`]),
    );
    expect(text).toMatch(/third-party.*word example, an example/s);
  });

  it('has the slides of a PPTX, with their tables and notes', async () => {
    expect(await read('review.pptx')).toMatchObject([
      { page: 1, text: 'Yearly review\n\nNotes: Thank the team.' },
      { page: 2, text: 'Sales\n\n| Region | Units |\n| North | 12 |' },
    ]);
  });

  it.each([
    ['commas', 'PK,Sum\n"Müller; A","1,5"\nB,2\n'],
    ['semicolons and a byte order mark', '\uFEFFPK;Sum\r\n"Müller; A";1,5\r\n;\r\nB;2'],
    ['tabs in UTF-16', Buffer.from('\uFEFFPK\tSum\r\nMüller; A\t1,5\r\nB\t2\r\n', 'utf16le')],
    ['padding', 'PK,Sum\n"Müller; A","1,5"\n\n\n\n\n\n\n\nB\0\0,2\n'],
    ["Excel's hint", 'sep=|\rPK|Sum\rMüller; A|1,5\rB|2'],
  ])('is the same for a CSV with %s', async (_, content) => {
    expect(await textOf('a.csv', content)).toBe('| PK | Sum |\n| Müller; A | 1,5 |\n| B | 2 |');
  });

  it('is read from Markdown that begins with a comment and holds an SVG', async () => {
    expect(await textOf('a.md', '<!-- draft -->\n# Logo\n<svg></svg>')).toContain('# Logo');
  });

  it('is what a page of HTML shows, with spanning cells in their columns', async () => {
    const table = '<table><tr><th colspan=2>A<th>B<tr><td rowspan=2>1<td>2<td>3<tr><td>4<td>5</table>';
    const page = `<!DOCTYPE html><title>T</title><style>p{}</style><nav>Menu</nav><h2>Fees</h2><script>x()</script><p>A &lt; B${table}`;
    expect(await textOf('page', page)).toBe('## Fees\n\nA < B\n\n| A |  | B |\n| 1 | 2 | 3 |\n| 1 | 4 | 5 |');
  });
});

describe('an upload', () => {
  it('has its name and the type of its bytes, and is never served as a page', async () => {
    const user = tercet.user();
    const { body } = await uploadFile(user, '청구서 März.html', '<p>Hi<script>alert(1)</script>');
    const { headers } = await fetch(body.url);

    expect(body).toMatchObject({ name: '청구서 März.html', mimeType: 'text/html' });
    expect(headers.get('content-disposition')).toMatch(/^attachment; .*UTF-8''%EC%B2%AD/);
    expect((await uploadFile(user, 'a.txt', sample('handbook.pdf'))).body.mimeType).toBe('application/pdf');
  });

  const cut = (name) => sample(name).subarray(0, sample(name).length / 2);
  it.each([
    ['encrypted.pdf', undefined, 400, /encrypted/],
    ['encrypted.docx', undefined, 400, /encrypted/],
    ['old.doc', () => Buffer.from('d0cf11e0a1b11ae10000', 'hex'), 415, /old Office format/],
    ['cut.pdf', () => cut('handbook.pdf'), 400, /damaged/],
    ['cut.xlsx', () => cut('invoices.xlsx'), 400, /damaged/],
    [
      'cut-sheet.xlsx',
      () => changed({ 'xl/worksheets/sheet1.xml': (xml) => xml.slice(0, xml.indexOf('</row>')) }),
      400,
      /damaged/,
    ],
    ['blank.pdf', () => pdfOf(['']), 400, /no text/],
    ['blank.csv', () => ',,\n,,\n', 400, /no text/],
    ['latin1.csv', () => Buffer.from('Müller;1', 'latin1'), 400, /CSV UTF-8/],
    ['quote.csv', () => 'a,b\n"c,d\ne,f', 400, /quote in row 2/],
    ['stray.csv', () => 'a,b\n"Big" box,1\n"c",2', 400, /quote in row 2/],
    ['photos.zip', () => Buffer.from(zipSync({ 'a.txt': Buffer.from('a') })), 415, /no DOCX/],
    [
      'bomb.docx',
      () => Buffer.from(zipSync({ 'a.xml': new Uint8Array(270e6) }, { level: 1 })),
      413,
      /documentExpandedBytes/,
    ],
    ['pages.pdf', () => pdfOf(Array(101).fill('a')), 413, /101 pages.*documentPages/],
    ['long.txt', () => 'a'.repeat(1_000_001), 413, /documentChars/],
    ['large.txt', () => 'a'.repeat(2_000_001), 413, /documentBytes/],
  ])('of %s is refused with its cause', async (name, content, status, why) => {
    expect((await uploadFile(tercet.user(), name, content?.())).body).toMatchObject({
      status,
      detail: expect.stringMatching(why),
    });
  });

  it.each([
    ['documentReadMs', 1],
    ['documentMemoryBytes', 1_000_000],
  ])('is refused past limits.%s', async (limit, value) => {
    const server = await tercet.startServer({ role: 'api', config: knowledgeConfig(`limits: { ${limit}: ${value} }`) });
    const { body } = await uploadFile(server.user(), 'a.pdf', pdfOf(Array(1000).fill('word '.repeat(500))));
    expect(body).toMatchObject({ status: 413, detail: expect.stringContaining(limit) });
    await server.stop();
  });
});

describe('an attached document', () => {
  it('goes whole if it is small, and can be cited by its page in that turn and later ones', async () => {
    const user = tercet.user();
    tercet.model.when('Hotel limit?', { answer: { text: ['It is 140 [', '2', '] [', '9]', '.'] } });
    tercet.model.when('And receipts?', { answer: 'Thirty days [3].' });

    const run = await user.sendUntilEnd('Hotel limit?', { attachmentIds: [await attachFile(user, 'handbook.pdf')] });
    const next = await user.sendUntilEnd('And receipts?', { sessionId: run.sessionId });

    const { text, sources } = await answerOf(user, run);
    expect([text, sources]).toMatchObject([
      'It is 140 [2].',
      [{ mark: 2, page: 2, document: { title: 'handbook.pdf', attached: true } }],
    ]);
    expect(Buffer.from(await (await fetch(sources[0].document.url)).arrayBuffer())).toEqual(sample('handbook.pdf'));
    expect((await answerOf(user, next)).sources).toMatchObject([{ page: 3 }]);
    expect(sent('And receipts?')).toContain(sent('Hotel limit?').slice(0, -1));
    expect((await user.get(`/v1/agent/runs/${run.id}`)).body.answer.sources).toMatchObject([{ page: 2 }]);
  });

  it('is searched and read in parts if it is large, and only in its own session', async () => {
    const user = tercet.user();
    const pages = Array.from(
      { length: 60 },
      (_, at) =>
        `Chapter ${at + 1}. ${at === 41 ? 'The valve opens at 7 bar. ' : ''}${'Plain words go on. '.repeat(70)}`,
    );
    const calls = [{ query: 'valves' }, { page: 59 }, { from: 0 }, { page: 61 }].map((args) => [
      { name: 'read_attachment', args },
    ]);
    tercet.model.when('Which pressure?', { calls, answer: '7 bar [1].' });

    const run = await user.sendUntilEnd('Which pressure?', {
      attachmentIds: [await attachFile(user, 'pump.pdf', pdfOf(pages))],
    });
    const elsewhere = await user.sendUntilEnd('Which pressure?');

    expect(sent('Which pressure?')).not.toContain('Plain words');
    const [found, last, first] = run.toolCalls.slice(0, 3).map(({ card }) => fitting(card).data);
    expect([found.sources, last.sources].map((sources) => sources.map(({ page }) => page))).toEqual([[42], [59, 60]]);
    expect([last.nextFrom, first.nextFrom, run.toolCalls[3].status]).toEqual([null, first.sources.length, 'FAILED']);
    expect((await answerOf(user, run)).sources).toMatchObject([{ page: 42 }]);
    expect(elsewhere.toolCalls[0].card.text).toMatch(/not on offer/);
  });

  it('goes as images where it is scanned, and has no text to index', async () => {
    const user = tercet.user();
    const id = await attachFile(user, 'scan.pdf');
    tercet.model.when('Read the scan', { calls: [{ name: 'read_attachment', args: { page: 6 } }] });

    const run = await user.sendUntilEnd('Read the scan', { attachmentIds: [id] });

    const [first, execution] = [0, 2].map((at) => tercet.model.requestsFor('Read the scan')[at].images);
    const colourOf = async (url) => (await sharp(Buffer.from(url.split(',')[1], 'base64')).stats()).dominant;
    expect(first).toHaveLength(4);
    expect([await colourOf(first[0]), await colourOf(execution.at(-1))]).toMatchObject([
      { r: 248, b: 8 },
      { r: 8, b: 248 },
    ]);
    expect(await put(user, { key: 'scan', attachmentId: id })).toMatchObject({
      status: 'FAILED',
      error: expect.stringMatching(/pictures/),
    });
    await user.deleteSession(run.sessionId);
    expect(await tercet.sql(`SELECT FROM tercet.blob WHERE "mimeType" = 'image/jpeg' OR id = $1`, [id])).toEqual([]);
  });

  it('comes over AG-UI too, and is in the snapshot', async () => {
    const user = tercet.user();
    const source = { type: 'data', value: Buffer.from('a;b\n1;2').toString('base64'), mimeType: 'text/csv' };
    const content = [
      { type: 'text', text: 'Sum it' },
      { type: 'document', source, metadata: { filename: 'sums' } },
    ];
    tercet.model.when('Sum it', { answer: '3 [1]' });
    const send = (messages) => user.post('/v1/agent/ag-ui').send({ threadId: 't', runId: 'r', messages });

    const { text } = await send([{ id: 'm', role: 'user', content }]);

    expect(sent('Sum it')).toContain('| 1 | 2 |');
    expect(text).toMatch(/"TEXT_MESSAGE_END".*"sources":\[\{.*"title":"sums"/);
    expect((await send([])).text).toMatch(/"type":"document".*"filename":"sums".*"sources"/);
  });
});
