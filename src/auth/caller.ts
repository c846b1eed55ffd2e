/** Who is calling: what `identify` returned. It is stored with each run, so it never holds the token. */
export interface Caller {
  userId: string;
  tenantId?: string | undefined;
  admin: boolean;
  roles: string[];
  attributes: Record<string, unknown>;
}

/** The two columns by which every row is owned. No tenant is the empty string, so that unique indexes hold. */
export interface Owner {
  tenantId: string;
  userId: string;
}

export function ownerOf(caller: Caller): Owner {
  return { tenantId: caller.tenantId ?? '', userId: caller.userId };
}

/** Fills in the defaults. Rows from 1.0.0 have no roles. */
export function callerOf(fields: Pick<Caller, 'userId'> & Partial<Caller>): Caller {
  const { admin = false, roles = [], attributes = {} } = fields;
  return { ...fields, admin, roles, attributes };
}
