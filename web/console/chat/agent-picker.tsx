import type { Agent } from 'tercet/client';
import { client } from '../../kit/connection.js';
import { useLoad } from '../../kit/use-load.js';

const loadAgents = () => client.agents();

/** The agents to choose from, and the one that the next message goes to. */
export function useAgents(wanted: string | undefined): { agents: Agent[]; chosen: string | undefined } {
  const agents = useLoad(loadAgents).data ?? [];
  const names = agents.map(({ name }) => name);
  return { agents, chosen: [wanted, 'default', names[0]].find((name) => name && names.includes(name)) };
}

interface Props {
  agents: Agent[];
  chosen: string | undefined;
  onChoose: (name: string) => void;
}

export function AgentPicker({ agents, chosen, onChoose }: Props) {
  if (agents.length < 2) return null;
  const description = agents.find(({ name }) => name === chosen)?.description ?? undefined;
  return (
    <select
      className="agent"
      aria-label="Agent"
      title={description}
      value={chosen}
      onChange={({ target }) => onChoose(target.value)}
    >
      {agents.map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
