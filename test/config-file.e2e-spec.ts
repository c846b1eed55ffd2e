import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { repoRoot, runCli, tempDir, useTercet } from './support/index.js';

/** A user's project that has installed Tercet and Nest. */
function project(files: Record<string, string>): string {
  const folder = tempDir(files);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(repoRoot, join(folder, 'node_modules/tercet'));
  for (const name of ['@nestjs', 'typeorm', 'zod', 'picomatch']) {
    symlinkSync(join(repoRoot, 'node_modules', name), join(folder, 'node_modules', name));
  }
  return folder;
}

/** Written as Nest projects are: imports with and without extensions, a path alias, a cycle, and types among values. */
const NEST_PROJECT = {
  'tsconfig.json': '{ /* comment */ "compilerOptions": { "paths": { "@shop/*": ["./src/*"] } } }',
  'tercet.config.ts': `
    import { defineConfig, defineTool, ToolError, TercetConfig } from 'tercet';
    import picomatch, { isMatch } from 'picomatch';
    import { z } from 'zod';
    import { ShopModule } from './src/shop.module';
    import facts from './src/facts.json';

    const refuse = defineTool({
      name: 'refuse', description: 'Refuses.', input: z.object({}), effect: 'read',
      execute() { throw new ToolError(picomatch('*.ts')('a.ts') && isMatch(import.meta.url.slice(-9), '*.ts') ? facts.refusal : '?'); },
    });
    const config = { modules: [ShopModule], tools: [refuse] } satisfies TercetConfig;
    export default defineConfig({ ...config, identify: ({ sub }) => ({ userId: sub!, tenantId: 'acme' }) });`,
  'src/facts.json': '{ "refusal": "Not today." }',
  'src/shop.module.ts': `
    import { Controller, Get, Inject, Module } from '@nestjs/common';
    import { TypeOrmModule } from '@nestjs/typeorm';
    import { DataSource } from 'typeorm';
    import { Caller, CurrentCaller, Tool, ToolContext, ToolHandler } from 'tercet';
    import { Customer } from './entities/customer';
    import { Order } from './entities/order';
    import { Currency, Prices } from '@shop/prices';
    import { Prices as SamePrices } from './prices.js';

    @Tool({ name: 'quote', description: 'Quotes.', input: { type: 'object' }, effect: 'read' })
    class Quote implements ToolHandler {
      constructor(private readonly prices: Prices, @Inject('MARKUP') private markup: number) {}
      execute(_: unknown, { caller }: ToolContext) {
        return { cents: this.prices.tea + this.markup, currency: Currency.Euro, tenant: caller.tenantId };
      }
    }

    @Controller('shop')
    class ShopController {
      @Inject() private readonly prices: SamePrices;
      @Inject(DataSource) private readonly database!: DataSource;
      @Get() show(@CurrentCaller() caller: Caller) {
        const columns = this.database.getMetadata(Order).columns.map((column) => column.propertyName);
        return { tenant: caller.tenantId, tea: this.prices.tea, columns, fields: Object.keys(new Order()) };
      }
    }

    @Module({
      imports: [TypeOrmModule.forFeature([Order, Customer])],
      controllers: [ShopController],
      providers: [Quote, Prices, { provide: 'MARKUP', useValue: 50 }],
    })
    export class ShopModule {}`,
  'src/prices.ts': `
    import { Injectable } from '@nestjs/common';
    export enum Currency { Euro = 'EUR' }
    @Injectable() export class Prices { readonly tea: number = 300; }`,
  'src/entities/order.ts': `
    import { Column, Entity, ManyToOne, PrimaryGeneratedColumn } from 'typeorm';
    import { Customer } from './customer';
    @Entity() export class Order {
      @PrimaryGeneratedColumn() id: number;
      @Column() product!: string;
      @Column() paid: boolean = false;
      @ManyToOne(() => Customer, (customer) => customer.orders) customer: Customer;
    }`,
  'src/entities/customer.ts': `
    import { Entity, OneToMany, PrimaryGeneratedColumn } from 'typeorm';
    import { Order } from './order';
    @Entity() export class Customer {
      @PrimaryGeneratedColumn() id: number;
      @OneToMany(() => Order, (order) => order.customer) orders: Order[];
    }`,
};

describe.each(['module', 'commonjs'])('tercet.config.ts in a project of type %s', (type) => {
  const tercet = useTercet(() => ({ cwd: project({ ...NEST_PROJECT, 'package.json': JSON.stringify({ type }) }) }));

  it('serves its controllers, with injection by type and its entities', async () => {
    const { body } = await tercet.user().get('/shop').expect(200);

    expect(body).toEqual({
      tenant: 'acme',
      tea: 300,
      columns: ['id', 'product', 'paid', 'customer'],
      fields: ['paid'],
    });
  });

  it("runs its tools, whose ToolError is the server's own class", async () => {
    tercet.model.when('Tea', {
      calls: [
        { name: 'quote', args: {} },
        { name: 'refuse', args: {} },
      ],
      answer: 'Done.',
    });

    const { toolCalls } = await tercet.user().sendUntilEnd('Tea');

    expect(toolCalls[0].card.data).toEqual({ cents: 350, currency: 'EUR', tenant: 'acme' });
    expect(JSON.stringify(toolCalls[1].card.data)).toContain('Not today.');
  });
});

describe('a config file is never passed over in silence', () => {
  /** A key that is not known stops the start, and so shows which file was read. */
  const marked = (key: string) => `export default { ${key}: 1 }`;

  it.each<[string, Record<string, string>, RegExp, string?]>([
    ['.mts', { 'tercet.config.mts': marked('mts') }, /mts is not a known key/],
    ['.cts', { 'tercet.config.cts': marked('cts') }, /cts is not a known key/],
    ['CommonJS', { 'tercet.config.js': 'module.exports = { cjs: 1 }' }, /cjs is not a known key/],
    [
      'one that tsc compiled to CommonJS',
      { 'dist/c.js': 'Object.defineProperty(exports, "__esModule", { value: true }); exports.default = { tsc: 1 }' },
      /tsc is not a known key/,
      'dist/c.js',
    ],
    [
      'the one that TERCET_CONFIG names',
      { 'a.ts': marked('a'), 'tercet.config.ts': marked('b') },
      /, a is not a known key/,
      'a.ts',
    ],
    ['data', { 'tercet.config.json': '{}' }, /tercet.config.json would not be loaded.*tercet.config.ts/],
    ['a name that is nearly right', { 'tercet-config.ts': marked('a') }, /tercet-config.ts would not be loaded/],
    ['two', { 'tercet.config.ts': marked('a'), 'tercet.config.js': '' }, /several config files.*TERCET_CONFIG/],
    [
      'one beside a .mjs file',
      { 'tercet.config.ts': marked('ts'), 'tercet.config.mjs': marked('mjs'), 'tercet.config.ts.bak': '' },
      /^tercet.config.ts is not loaded, because tercet.config.mjs is[^]*mjs is not a known key/,
    ],
    [
      'no default export',
      { 'tercet.config.ts': 'const config: object = {};' },
      /must have an object as its default export/,
    ],
    [
      'a syntax error',
      { 'tercet.config.ts': 'import "./b"', 'b.ts': '\nconst a: = 1' },
      /could not be loaded: .*b.ts:2:10: Type expected/,
    ],
    ['a missing import', { 'tercet.config.ts': 'import "./gone"; export default {}' }, /could not be loaded.*gone/],
    ['a throw', { 'tercet.config.ts': 'await 0; throw new Error("No vault")' }, /could not be loaded: No vault\./],
  ])('%s', async (_, files, said, ...[TERCET_CONFIG]) => {
    // With this port, a server that passed over the file stops too, instead of serving for ever.
    const { code, stderr } = await runCli(['serve'], { cwd: project(files), env: { TERCET_CONFIG, PORT: 'none' } });

    expect(stderr).toMatch(said);
    expect(code).not.toBe(0);
    // The settings are read, and the port refused, only once a config file has been loaded.
    expect(stderr.includes('PORT must be')).toBe(said.source.includes('known key'));
  });
});
