// Prints fresh secrets for docker-compose.yml, as lines for .env.
import { randomBytes } from 'node:crypto';

/** @param {number} bytes */
const hex = (bytes) => randomBytes(bytes).toString('hex');

console.log(`
TERCET_JWT_SECRET=${hex(32)}
POSTGRES_PASSWORD=${hex(24)}
VALKEY_PASSWORD=${hex(24)}
GARAGE_RPC_SECRET=${hex(32)}
GARAGE_ADMIN_TOKEN=${hex(32)}
S3_KEY_ID=GK${hex(12)}
S3_SECRET_KEY=${hex(32)}`);
