// Starts the product on this machine, with both companies onboarded and a token for each of their people.
import { once } from 'node:events';
import { createTercet } from 'tercet';
import { TercetClient } from 'tercet/client';
import { COMPANIES } from '../companies.js';
import { expensesConfig } from '../config.js';
import { createMailer } from '../mailer.js';
import { publishHelp, scheduleWeeklyReport } from '../onboarding.js';
import { loadSecrets } from './secrets.js';
import { type Person, PEOPLE, rolesOf, tokenFor } from './sign-in.js';

const { jwtSecret, webhookSecret: secret } = loadSecrets();
const mailerPort = Number(process.env.MAILER_PORT ?? 4001);

const tercet = await createTercet(
  expensesConfig({ mailer: { url: `http://127.0.0.1:${mailerPort}`, secret }, rolesOf }),
);
const mailer = createMailer({
  secret,
  linkTo: (approvalId) => `${tercet.url}/#/approvals/${approvalId}`,
  send: ({ tenantId, toRoles, text }) => console.log(`Mail to each ${toRoles.join(' and ')} of ${tenantId}: ${text}`),
});
const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);

try {
  await once(mailer.listen(mailerPort, '127.0.0.1'), 'listening');
  await tercet.listen();
  for (const [tenantId, company] of COMPANIES) {
    const signedInAs = (person: Person): TercetClient =>
      new TercetClient({ url: tercet.url, token: () => tokenFor(person, tenantId, jwtSecret) });
    await publishHelp(signedInAs('admin'), tenantId);
    await scheduleWeeklyReport(signedInAs('accountant'), company);
    for (const person of PEOPLE)
      console.log(`\n${company.name}'s ${person}:\n${await tokenFor(person, tenantId, jwtSecret)}`);
  }
  console.log(`\nOpen ${tercet.url} and paste one of these tokens. Each tab can have another.`);
  await stopped;
} finally {
  await tercet.close();
  mailer.close();
}
