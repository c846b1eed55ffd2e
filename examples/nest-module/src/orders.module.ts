import { Module, type OnModuleInit } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DataSource } from 'typeorm';
import { CatalogService } from './catalog.service.js';
import { Order } from './order.entity.js';
import { PlaceOrderTool } from './place-order.tool.js';

@Module({ imports: [TypeOrmModule.forFeature([Order])], providers: [CatalogService, PlaceOrderTool] })
export class OrdersModule implements OnModuleInit {
  constructor(private readonly dataSource: DataSource) {}

  // Tercet never creates or changes your tables. In a real app, your own migrations do this.
  async onModuleInit(): Promise<void> {
    await this.dataSource.query(`
      CREATE TABLE IF NOT EXISTS shop_order (
        id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
        "customerId" text NOT NULL,
        product text NOT NULL,
        cents integer NOT NULL,
        status text NOT NULL
      )`);
  }
}
