import type { ReplyCall } from '../../llm/index.js';
import { newId } from '../../platform/index.js';
import { clientToolInput } from '../../tools/index.js';
import { functionsOf, type Offer } from '../stages/offer.js';
import { failed, invalid } from '../transitions/call-endings.js';
import type { VettedCall, VettedReply } from '../transitions/replies.js';
import type { HeldRun } from '../worker/held-run.js';
import { explainFailure } from './explain-failure.js';
import { toolContextOf } from './tool-context-of.js';

/** Sorts a reply's calls before they are stored. A wrong one goes back to the model and never reaches the user. */
export async function vetCalls(
  held: HeldRun,
  offer: Offer,
  all: ReplyCall[],
): Promise<Pick<VettedReply, 'calls' | 'controls'>> {
  const placed = all.map((call, index) => ({ ...call, index }));
  const isControl = ({ name }: ReplyCall) => name === offer.control?.name;
  return {
    controls: placed
      .filter(isControl)
      .map(({ index, name, args }) => ({ id: newId(), index, name, args, result: null })),
    calls: await Promise.all(placed.filter((call) => !isControl(call)).map((call) => vet(held, offer, call))),
  };
}

async function vet(
  held: HeldRun,
  offer: Offer,
  { problem, ...proposed }: ReplyCall & { index: number },
): Promise<VettedCall> {
  const call = { ...proposed, id: newId(), effect: null, idempotent: false, needsApproval: false };
  const tool = offer.tools.find(({ name }) => name === call.name);
  if (!tool && !offer.clientTools.some(({ name }) => name === call.name)) {
    const offered = functionsOf(offer).map(({ name }) => name);
    return {
      ...call,
      ending: failed(`"${call.name}" is not on offer here. On offer: ${offered.join(', ') || 'nothing'}.`),
    };
  }
  if (problem) return { ...call, ending: invalid(problem) };
  if (!tool) {
    const { parameters = {} } = offer.clientTools.find(({ name }) => name === call.name) ?? {};
    const parsed = await clientToolInput(parameters).parse(call.args);
    return parsed.ok ? { ...call, args: parsed.args, effect: 'client' } : { ...call, ending: invalid(parsed.problem) };
  }

  try {
    const parsed = await tool.parse(call.args);
    if (!parsed.ok) return { ...call, ending: invalid(parsed.problem) };
    const needsApproval = await tool.needsApproval(
      parsed.input,
      toolContextOf(held.record.run, call.id, held.interrupted),
    );
    return { ...call, args: parsed.args, effect: tool.effect, idempotent: tool.idempotent, needsApproval };
  } catch (error) {
    held.interrupted.throwIfAborted();
    return { ...call, ending: failed(explainFailure(tool, error)) };
  }
}
