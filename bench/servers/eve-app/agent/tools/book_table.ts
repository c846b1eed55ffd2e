import { defineTool } from 'eve/tools';
import { always } from 'eve/tools/approval';
import { z } from 'zod';
import { bookTable, TOOL } from '../../../../workload.ts';

export default defineTool({
  description: TOOL.description,
  inputSchema: z.object({ reference: z.string() }),
  approval: always(),
  execute: (input) => bookTable(input),
});
