import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { init } from '@embedpdf/pdfium';
import type { Limits } from '../../../platform/index.js';
import type { DocumentPage, DocumentText } from '../document.js';
import { checkPageCount, tooMuchText, Unreadable } from './job.js';

// PDFium's own constants.
const WRONG_PASSWORD = 4;
const UNKNOWN_ENCRYPTION = 5;
const PICTURE_OBJECTS = [3, 5];
const ANNOTATIONS_IN_RGB = 0x11;
const LINE_END_HYPHEN = '\uFFFE';

/** A scanner's stamp or a page number is no text of the page's own. */
const FEWEST_CHARS = 80;
const LONG_SIDE = 2000;

const wasmBinary = await readFile(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
const pdf = await init({ wasmBinary: new Uint8Array(wasmBinary).buffer });
pdf.PDFiumExt_Init();
const { malloc, free } = pdf.pdfium.wasmExports;
/** It is replaced whenever the memory grows. */
const heap = () => (pdf.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8;

export function readPdf(bytes: Uint8Array, limits: Limits): DocumentText {
  const document = open(bytes);
  const count = pdf.FPDF_GetPageCount(document);
  checkPageCount(count, limits);
  let chars = 0;
  const pages = Array.from({ length: count }, (_, index): DocumentPage => {
    const page = load(document, index + 1);
    const text = textOf(page);
    if ((chars += text.length) > limits.documentChars) throw tooMuchText(limits);
    const scanned = text.trim().length < FEWEST_CHARS && hasPicture(page, text);
    pdf.FPDF_ClosePage(page);
    return { number: index + 1, text, ...(scanned && { scanned }) };
  });
  return { format: 'pdf', pages: withHyphensMended(pages) };
}

export async function drawPdf(bytes: Uint8Array, numbers: number[], file: string): Promise<string[]> {
  const { default: sharp } = await import('sharp');
  const document = open(bytes);
  const files: string[] = [];
  for (const number of numbers) {
    const page = load(document, number);
    const size = [pdf.FPDF_GetPageWidthF(page), pdf.FPDF_GetPageHeightF(page)];
    const [width = 1, height = 1] = size.map((side) => Math.ceil((side / Math.max(...size)) * LONG_SIDE));
    const bitmap = pdf.FPDFBitmap_Create(width, height, 0);
    pdf.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
    pdf.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, ANNOTATIONS_IN_RGB);
    const start = pdf.FPDFBitmap_GetBuffer(bitmap);
    const pixels = heap().slice(start, start + 4 * width * height);
    pdf.FPDFBitmap_Destroy(bitmap);
    pdf.FPDF_ClosePage(page);
    files.push(`${file}.${number}.jpg`);
    await sharp(pixels, { raw: { width, height, channels: 4 } })
      .removeAlpha()
      .jpeg({ quality: 80 })
      .toFile(files.at(-1)!);
  }
  return files;
}

function open(bytes: Uint8Array): number {
  const start = malloc(bytes.length);
  heap().set(bytes, start);
  const document = pdf.FPDF_LoadMemDocument(start, bytes.length, '');
  if (document) return document;
  if (![WRONG_PASSWORD, UNKNOWN_ENCRYPTION].includes(pdf.FPDF_GetLastError())) throw new Error('It cannot be opened.');
  throw new Unreadable('The document is encrypted. Save a copy without its password.');
}

/** What was filled in on a form is not part of its page until that is flattened. */
function load(document: number, number: number): number {
  const page = pdf.FPDF_LoadPage(document, number - 1);
  if (!page) throw new Error(`Page ${number} cannot be loaded.`);
  if (pdf.FPDFPage_GetAnnotCount(page) === 0 || pdf.FPDFPage_Flatten(page, 0) !== 1) return page;
  pdf.FPDF_ClosePage(page);
  return pdf.FPDF_LoadPage(document, number - 1);
}

function textOf(page: number): string {
  const textPage = pdf.FPDFText_LoadPage(page);
  const count = Math.max(pdf.FPDFText_CountChars(textPage), 0);
  const buffer = malloc(4 * count + 2);
  const units = Math.max(pdf.FPDFText_GetText(textPage, 0, count, buffer) - 1, 0);
  const text = Buffer.from(heap().subarray(buffer, buffer + 2 * units)).toString('utf16le');
  free(buffer);
  pdf.FPDFText_ClosePage(textPage);
  return text.replaceAll('\u0002', LINE_END_HYPHEN);
}

/** A hyphen at the end of a line is taken to be meant, as in "third-party", unless the word is whole somewhere else. */
function withHyphensMended(pages: DocumentPage[]): DocumentPage[] {
  const words = new Set(pages.flatMap(({ text }) => text.toLowerCase().match(/\p{L}+/gu) ?? []));
  const mend = (word: string) =>
    word.replaceAll(LINE_END_HYPHEN, words.has(word.replaceAll(LINE_END_HYPHEN, '').toLowerCase()) ? '' : '-');
  return pages.map((page) =>
    page.text.includes(LINE_END_HYPHEN) ? { ...page, text: page.text.replace(/[\p{L}\uFFFE]+/gu, mend) } : page,
  );
}

/** With no text at all, any drawing counts: letters may have been turned into outlines. */
function hasPicture(page: number, text: string): boolean {
  const count = pdf.FPDFPage_CountObjects(page);
  if (text.trim() === '') return count > 1 || (count === 1 && typeAt(page, 0) > 2);
  return Array.from({ length: count }).some((_, index) => PICTURE_OBJECTS.includes(typeAt(page, index)));
}

function typeAt(page: number, index: number): number {
  return pdf.FPDFPageObj_GetType(pdf.FPDFPage_GetObject(page, index));
}
