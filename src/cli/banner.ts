import { DEMO_MODEL, HOW_TO_NAME_A_MODEL, type Settings, STAGE_NAMES } from '../platform/config/index.js';

export function bannerOf(settings: Settings): string {
  const { publicUrl, role, auth } = settings;
  const places =
    role === 'worker'
      ? { Health: `${publicUrl}/readyz` }
      : { Console: `${publicUrl}/`, Playground: `${publicUrl}/graphql` };
  const rows = Object.entries({
    ...places,
    Model: modelsOf(settings),
    Users: auth.mode === 'local' ? 'local mode: one user, no token, this machine only' : 'by JWT',
  });
  return ['', '  Tercet is ready.', '', ...rows.map(([name, value]) => `  ${name.padEnd(12)}${value}`), '', ''].join(
    '\n',
  );
}

function modelsOf({ stages }: Settings): string {
  const enabled = STAGE_NAMES.filter((name) => stages[name].enabled);
  const { model } = stages.execution;
  if (enabled.some((name) => stages[name].model !== model)) {
    return enabled.map((name) => `${name}: ${stages[name].model}`).join(', ');
  }
  if (model !== DEMO_MODEL) return model;
  return `demo, a rule-based stand-in. It knows the calendar, and calls any tool that you name.\n${' '.repeat(14)}${HOW_TO_NAME_A_MODEL}`;
}
