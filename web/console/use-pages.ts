import { useCallback, useState } from 'react';
import { type Loaded, useLoad } from '../kit/use-load.js';

interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface Pages<Node> extends Loaded<Node[]> {
  /** Undefined when there are no more. */
  showMore: (() => void) | undefined;
}

/** A list that grows a page at a time. Every shown page is read again on a reload, since rows move between them. */
export function usePages<Node>(loadPage: (after?: string) => Promise<Page<Node>>, everyMs: number): Pages<Node> {
  const [count, setCount] = useState(1);
  const load = useCallback(async () => {
    let { nodes, pageInfo } = await loadPage();
    for (let loaded = 1; loaded < count && pageInfo.hasNextPage; loaded++) {
      const next = await loadPage(pageInfo.endCursor ?? undefined);
      nodes = [...nodes, ...next.nodes];
      pageInfo = next.pageInfo;
    }
    return { nodes, pageInfo };
  }, [loadPage, count]);
  const { data, ...loaded } = useLoad(load, everyMs);

  return { ...loaded, data: data?.nodes, showMore: data?.pageInfo.hasNextPage ? () => setCount(count + 1) : undefined };
}
