/** A run's events as the lines that the docs show: no CUSTOM events, and a message's deltas as one. */
export function outline(events): string[] {
  return events
    .filter(({ type }) => type !== 'CUSTOM')
    .map(({ type, stage, outcome }) => [type, stage ?? outcome].filter(Boolean).join(' '))
    .filter((line, index, lines) => line !== 'TEXT_MESSAGE_CONTENT' || lines[index - 1] !== line);
}

/** The text of the messages that a client following these events ends up showing, by id. */
export function textsOf(events): Map<string, string> {
  const texts = new Map();
  for (const { type, messageId, delta, discarded } of events) {
    if (type === 'TEXT_MESSAGE_START') texts.set(messageId, '');
    if (type === 'TEXT_MESSAGE_CONTENT' && texts.has(messageId)) texts.set(messageId, texts.get(messageId) + delta);
    if (discarded) texts.delete(messageId);
  }
  return texts;
}
