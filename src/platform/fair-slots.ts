/** Whose turn it is to be counted against. A user with no tenant is a tenant of their own. */
export interface Claimant {
  tenantId: string;
  userId: string;
  /** How much of the capacity the work takes. By default 1. */
  size?: number;
}

interface Share {
  held: number;
  /** When it was last served, by a counter. Of two that hold as much, the one that has waited longer goes first. */
  servedAt: number;
}
type User = Share & { waiting: Set<() => void> };
type Tenant = Share & { users: Map<string, User> };

/**
 * Limits how much work goes on at once, and shares that between tenants and then between each one's users. One may use all
 * of `capacity`. Work is never taken back, so there is a `reserve` on top, for those who have less than their share.
 */
export class FairSlots {
  private readonly tenants = new Map<string, Tenant>();
  private held = 0;
  private served = 0;

  constructor(
    private readonly capacity: number,
    private readonly reserve = 0,
  ) {}

  /** Whether work would begin at once with ease: half of the capacity is free, or one other tenant has it and this one has none. */
  hasSpareFor(claimant: Claimant): boolean {
    const isHalf = (held: number) => held * 2 >= this.capacity;
    if (!isHalf(this.held)) return true;
    if (this.held >= this.capacity + this.reserve || this.tenants.has(keyOf(claimant))) return false;
    return [...this.tenants.values()].some(({ held }) => isHalf(held));
  }

  /** `work` begins before this returns if there is room. The signal ends the wait, not the work. */
  run<T>(claimant: Claimant, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const { size = 1 } = claimant;
      const { tenant, user, forgetIfIdle } = this.sharesOf(claimant);
      const giveUp = () => {
        user.waiting.delete(start);
        forgetIfIdle();
        reject(signal?.reason);
      };
      const count = (change: number) => {
        for (const share of [tenant, user]) share.held += change;
        this.held += change;
      };
      const start = () => {
        signal?.removeEventListener('abort', giveUp);
        count(size);
        tenant.servedAt = user.servedAt = ++this.served;
        void (async () => work())()
          .finally(() => {
            count(-size);
            forgetIfIdle();
            this.startWhatFits();
          })
          .then(resolve, reject);
      };
      signal?.addEventListener('abort', giveUp);
      user.waiting.add(start);
      this.startWhatFits();
    });
  }

  private sharesOf(claimant: Claimant) {
    const [key, { userId }] = [keyOf(claimant), claimant];
    const tenant: Tenant = this.tenants.get(key) ?? { held: 0, servedAt: 0, users: new Map() };
    const user = tenant.users.get(userId) ?? { held: 0, servedAt: 0, waiting: new Set() };
    this.tenants.set(key, tenant);
    tenant.users.set(userId, user);
    const forgetIfIdle = () => {
      if (user.held === 0 && user.waiting.size === 0) tenant.users.delete(userId);
      if (tenant.users.size === 0) this.tenants.delete(key);
    };
    return { tenant, user, forgetIfIdle };
  }

  private startWhatFits(): void {
    for (let user = this.next(); user; user = this.next()) {
      const [start] = user.waiting;
      user.waiting.delete(start!);
      start!();
    }
  }

  private next(): User | undefined {
    if (this.held >= this.capacity + this.reserve) return undefined;
    let best: { tenant: Tenant; user: User } | undefined;
    for (const tenant of this.tenants.values()) {
      if (best && !goesBefore(tenant, best.tenant)) continue;
      let first: User | undefined;
      for (const user of tenant.users.values())
        if (user.waiting.size > 0 && (!first || goesBefore(user, first))) first = user;
      if (first && this.fits(tenant, first)) best = { tenant, user: first };
    }
    return best?.user;
  }

  /** A busy tenant's other users get only half of the reserve, so that the tenant cannot take it all through them. */
  private fits(tenant: Tenant, user: User): boolean {
    if (this.held < this.capacity) return true;
    if (tenant.held < Math.max(1, Math.floor(this.capacity / this.tenants.size))) return true;
    return user.held === 0 && this.held < this.capacity + Math.floor(this.reserve / 2);
  }
}

function keyOf({ tenantId, userId }: Claimant): string {
  return tenantId ? `tenant ${tenantId}` : `user ${userId}`;
}

function goesBefore(a: Share, b: Share): boolean {
  return a.held === b.held ? a.servedAt < b.servedAt : a.held < b.held;
}
