import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('shop_order')
export class Order {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('text') customerId!: string;
  @Column('text') product!: string;
  @Column('integer') cents!: number;
  @Column('text') status!: 'placed' | 'cancelled';
}
