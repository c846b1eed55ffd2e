import { useCallback, useState } from 'react';
import { type Loaded, useLoad } from '../kit/use-load.js';
import { useChoices } from './route.js';

interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface Pages<Node> extends Loaded<Node[]> {
  /** Undefined when there are no more. */
  showMore: (() => void) | undefined;
}

type Count = [count: number, setCount: (count: number) => void];

const MOST_KEPT_PAGES = 100;

/** How many pages of a list are shown, as a part of the address. */
export function useKeptCount(name: string): Count {
  const [choices, choose] = useChoices({ [name]: '1' });
  return [Math.min(Number(choices[name]) || 1, MOST_KEPT_PAGES), (count) => choose({ [name]: String(count) })];
}

/** A list that grows a page at a time. Every shown page is read again on a reload, since rows move between them. */
export function usePages<Node>(
  loadPage: (after?: string) => Promise<Page<Node>>,
  everyMs: number,
  kept?: Count,
): Pages<Node> {
  const own = useState(1);
  const [count, setCount] = kept ?? own;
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
