import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { parseLossless } from './lossless-json.js';

describe('lossless JSON', () => {
  it.each([
    '1234567890123456789',
    '1234567890123456768',
    '9007199254740993',
    '-9223372036854775808',
    '1.234567890123456789e18',
    '12345678901234567.89',
    '1.000000000000000001',
    '1e400',
    '1e-400',
  ])('keeps the digits of %s in a string', (digits) => {
    expect(parseLossless(digits)).toBe(digits);
    expect(parseLossless(`{"a": ${digits},"b":[\n${digits},${digits}]}`)).toEqual({ a: digits, b: [digits, digits] });
  });

  it.each(['9007199254740991', '1000000000000000000', '6.022E23', '19.990000000000000000', '0.10000000000000001'])(
    'leaves %s a number',
    (digits) => {
      expect(parseLossless(`[${digits}]`)).toEqual([Number(digits)]);
    },
  );

  it('leaves text alone, and refuses what is not JSON', () => {
    const texts = ['\\', 'a": 1234567890123456789, "', '[1e400]'];

    expect(parseLossless(JSON.stringify(texts))).toEqual(texts);
    expect(() => parseLossless('{ 1234567890123456789: 1}')).toThrow('JSON');
  });

  it('gives every integer back, beside any text', () => {
    const property = fc.property(fc.bigInt(-(10n ** 20n), 10n ** 20n), fc.string(), (integer, text) => {
      const [before, value] = parseLossless(`[${JSON.stringify(text)}, ${integer}]`);

      expect([before, BigInt(String(value))]).toEqual([text, integer]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
