// The smallest agent graph, with the Postgres checkpointer. With the argument "fastest" it checkpoints only when the
// graph exits, and stores only new messages.
import { AIMessage, HumanMessage, SystemMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import {
  Command,
  END,
  INTERRUPT,
  interrupt,
  isInterrupted,
  MessagesDeltaValue,
  MessagesValue,
  START,
  StateGraph,
  StateSchema,
} from '@langchain/langgraph';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import pg from 'pg';
import { z } from 'zod';
import { bookTable, INSTRUCTIONS, MODEL, OUTSIDE_URL, TOOL } from '../workload.ts';
import { POOL_SIZE, serve, type Thread } from './thin-server.ts';

const fastest = process.argv[2] === 'fastest';

const booking = tool(
  async (input) => (interrupt<object, boolean>(input) ? JSON.stringify(await bookTable(input)) : 'Rejected.'),
  { ...TOOL, schema: z.object({ reference: z.string() }) },
);
const configuration = { baseURL: process.env.OPENAI_BASE_URL };
const model = new ChatOpenAI({ model: MODEL, useResponsesApi: false, configuration }).bindTools([booking]);
const system = new SystemMessage(INSTRUCTIONS);

const checkpointer = new PostgresSaver(new pg.Pool({ connectionString: process.env.DATABASE_URL, max: POOL_SIZE }));
await checkpointer.setup();

const graph = new StateGraph(new StateSchema({ messages: fastest ? MessagesDeltaValue : MessagesValue }))
  .addNode('model', async ({ messages }, config) => ({ messages: [await model.invoke([system, ...messages], config)] }))
  .addNode('tools', new ToolNode([booking]))
  .addEdge(START, 'model')
  .addConditionalEdges('model', toolsCondition, ['tools', END])
  .addEdge('tools', 'model')
  .compile({ checkpointer });

async function run({ threadId, onText }: Thread, input: Parameters<typeof graph.stream>[0]) {
  const stream = await graph.stream(input, {
    configurable: { thread_id: threadId },
    streamMode: ['messages', 'updates'],
    durability: OUTSIDE_URL ? 'sync' : fastest ? 'exit' : 'async',
  });
  let interruptId: string | undefined;
  for await (const [mode, chunk] of stream) {
    if (mode === 'messages' && AIMessage.isInstance(chunk[0])) onText(chunk[0].text);
    if (mode === 'updates' && isInterrupted(chunk)) interruptId = chunk[INTERRUPT][0]?.id;
  }
  return interruptId;
}

serve({
  send: (thread, text) => run(thread, { messages: [new HumanMessage(text)] }),
  approve: (thread) => run(thread, new Command({ resume: true })),
  // With no input, the graph goes on from its last checkpoint. Only LangGraph's server can join a stream.
  async recover(thread) {
    const state = await graph.getState({ configurable: { thread_id: thread.threadId } });
    if (state.next.length > 0) return run(thread, null);
    return thread.onText((state.values as { messages?: AIMessage[] }).messages?.at(-1)?.text ?? '');
  },
});
