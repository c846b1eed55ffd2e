import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';

const firstDotEnv = (): string => `# For a real model, change TERCET_MODEL and add OPENAI_API_KEY or OPENAI_BASE_URL.
TERCET_MODEL=demo
TERCET_LOG_LEVEL=warn
TERCET_JWT_SECRET=${randomBytes(32).toString('hex')}
WEBHOOK_SECRET=whsec_${randomBytes(32).toString('base64')}
`;

/** The first start writes new ones to `.env`. */
export function loadSecrets(): { jwtSecret: string; webhookSecret: string } {
  if (!existsSync('.env')) writeFileSync('.env', firstDotEnv(), { mode: 0o600 });
  process.loadEnvFile();
  const { TERCET_JWT_SECRET: jwtSecret, WEBHOOK_SECRET: webhookSecret } = process.env;
  if (jwtSecret && webhookSecret) return { jwtSecret, webhookSecret };
  throw new Error('.env needs TERCET_JWT_SECRET and WEBHOOK_SECRET. Add them, or move the file away to get new ones.');
}
