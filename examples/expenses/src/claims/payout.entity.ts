import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** An order to the payroll system, which reads this table. */
@Entity('expense_payout')
export class Payout {
  @PrimaryGeneratedColumn() id!: number;
  @Column('integer') claimId!: number;
  @Column('text') tenantId!: string;
  @Column('integer') cents!: number;
  @Column('text') currency!: string;
  @Column('text') orderedBy!: string;
}
