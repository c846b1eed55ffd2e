import { SignJWT } from 'jose';

// In place of your identity provider, whose tokens would have the same three claims.

const ROLES = { employee: [], manager: ['manager'], accountant: ['finance'], admin: ['admin'] };

export type Person = keyof typeof ROLES;
export const PEOPLE = Object.keys(ROLES) as Person[];

export function rolesOf({ userId }: { userId: string }): string[] | undefined {
  return new Map<string, string[]>(Object.entries(ROLES)).get(userId);
}

export function tokenFor(person: Person, org: string, secret: string): Promise<string> {
  return new SignJWT({ sub: person, org, roles: ROLES[person] })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('12h')
    .sign(Buffer.from(secret));
}
