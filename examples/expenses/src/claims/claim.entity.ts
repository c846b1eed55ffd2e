import { Column, CreateDateColumn, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('expense_claim')
export class Claim {
  @PrimaryGeneratedColumn() id!: number;
  @Column('text') tenantId!: string;
  @Column('text') userId!: string;
  @Column('text') purpose!: string;
  @Column('integer') cents!: number;
  @Column('text') status!: 'unpaid' | 'paid' | 'withdrawn';
  /** Null if an allowance covered it. */
  @Column('text', { nullable: true }) approvedBy!: string | null;
  @CreateDateColumn({ type: 'timestamptz' }) createdAt!: Date;
}
