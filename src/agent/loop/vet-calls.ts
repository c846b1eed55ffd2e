import type { ReplyCall } from '../../llm/index.js';
import { newId } from '../../platform/index.js';
import type { ControlCall } from '../../sessions/index.js';
import { clientToolInput } from '../../tools/index.js';
import { PLAN } from '../stages/controls.js';
import { searchResult } from '../stages/many-tools.js';
import { functionsOf, type Offer } from '../stages/offer.js';
import type { Stage } from '../stages/stage.js';
import { failed, invalid, repeated } from '../transitions/call-endings.js';
import type { VettedCall, VettedReply } from '../transitions/replies.js';
import type { HeldRun } from '../worker/held-run.js';
import { explainFailure } from './explain-failure.js';
import { isSameCall, isWrite } from './repeats.js';
import { toolContextOf } from './tool-context-of.js';

type PlacedCall = ReplyCall & { index: number };

/** Sorts a reply's calls before they are stored. A wrong one goes back to the model and never reaches the user. */
export async function vetCalls(
  held: HeldRun,
  stage: Stage,
  offer: Offer,
  all: ReplyCall[],
): Promise<Pick<VettedReply, 'calls' | 'controls'> & Partial<Pick<VettedReply, 'replay'>>> {
  const tools = held.agent.tools.forStage(stage.name);
  const isControl = ({ name }: ReplyCall) => name === stage.control?.name || name === offer.search?.name;
  // Intent is told of execution's tools. To call one is to ask for execution, as a plan with no todos does.
  const handsOver = (call: ReplyCall) =>
    stage.control === PLAN && !isControl(call) && !tools.some(({ name }) => name === call.name);
  const placed = all.map((call, index) => ({ ...(handsOver(call) ? { name: PLAN.name, args: {} } : call), index }));

  const controls = placed.filter(isControl).map(({ index, name, args }): ControlCall => {
    const result = name === offer.search?.name ? searchResult(tools, args) : null;
    return { id: newId(), index, name, args, result };
  });
  const calls = await Promise.all(
    placed.filter((call) => !isControl(call)).map((call) => vet(held, stage, offer, call)),
  );
  return { controls, calls: withoutDoubles(held, calls), ...(all.some(handsOver) && { replay: null }) };
}

/** Of two like writes with no other between, only the first is run or asked about. */
function withoutDoubles({ agent }: HeldRun, calls: VettedCall[]): VettedCall[] {
  return calls.map((call, index) => {
    const previous = calls.slice(0, index).findLast(isWrite);
    const isDouble = isWrite(call) && previous && isSameCall(previous, call);
    return isDouble && !agent.tools.find(call.name)?.repeatable ? { ...call, ending: repeated(undefined) } : call;
  });
}

async function vet(
  held: HeldRun,
  stage: Stage,
  offer: Offer,
  { problem, ...proposed }: PlacedCall,
): Promise<VettedCall> {
  const call = { ...proposed, id: newId(), effect: null, idempotent: false, needsApproval: false };
  const signIn = await held.agent.tools.signInCardFor(call.name);
  if (signIn) return { ...call, ending: { status: 'FAILED', card: signIn } };
  // The stage's list is the permission. The offer may be only a part of it.
  const tool = held.agent.tools.forStage(stage.name).find(({ name }) => name === call.name);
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
